package sim

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// LoadTable reads a table from a CSV or JSON file of up to 256 MiB, as Save or a
// sweep wrote it, or as a spreadsheet saved it. Numbers and dates keep their spelling,
// a value with a leading zero is text, and an empty cell or null is a gap. A title
// that it skips is stated on standard error.
//
// It panics with the line at fault if the file is ragged or has two readings, and
// with the call that settles it, such as LoadTable("a.csv", sim.NoHeader()).
func LoadTable(path string, options ...LoadOption) *Table {
	t, err := LoadTableContext(context.Background(), path, options...)
	if err != nil {
		panic(err)
	}
	return t
}

// LoadTableContext is LoadTable, but returns an error rather than panic, and
// stops when ctx is done.
func LoadTableContext(ctx context.Context, path string, options ...LoadOption) (*Table, error) {
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(filepath.Ext(path))) {
		return nil, errorf("cannot load %s: save the sheet as CSV first", path)
	}
	l := loading{path: path}
	for _, option := range options {
		if err := l.apply(option); err != nil {
			return nil, err
		}
	}
	text, err := textfile.Read(path, l.encoding)
	if err != nil {
		return nil, l.explain(textfile.Advise(err, l.callWith(`Encoding("cp949")`)))
	}
	content, err := tablefile.Parse(ctx, path, text, l.Options)
	if err != nil {
		return nil, l.explain(err)
	}
	for _, notice := range content.Notices {
		fmt.Fprintf(os.Stderr, "%s: %s\n", path, notice)
	}
	t := new(Table)
	for i, c := range content.Columns {
		if c.Doubt != nil {
			c.Doubt.Err = l.explain(c.Doubt.Err)
		}
		t.names, t.columns, t.len = append(t.names, content.Names[i]), append(t.columns, c), c.Len()
	}
	return t.inspected(), nil
}

// A loading is a call of LoadTable.
type loading struct {
	tablefile.Options
	path     string
	encoding textfile.Encoding
	given    []string // the options, as they are written in Go without "sim."
}

func (l *loading) apply(option LoadOption) error {
	if option.set == nil {
		return nil
	}
	if err := option.set(l); err != nil {
		return errorf("cannot load %s with sim.%s: %v", l.path, option.call, err)
	}
	l.given = append(l.given, option.call)
	return nil
}

// callWith returns the call with one more option. That replaces one of the same
// name, unless it is about some columns.
func (l *loading) callWith(option string) string {
	name, _, _ := strings.Cut(option, "(")
	others := slices.DeleteFunc(slices.Clone(l.given), func(given string) bool {
		return strings.HasPrefix(given, name+"(") && !strings.HasPrefix(name, "As")
	})
	return fmt.Sprintf("sim.LoadTable(%q, sim.%s)", l.path, strings.Join(append(others, option), ", sim."))
}

// explain makes an [*Error] of a fault in the file, and leaves a context's as it is.
func (l *loading) explain(err error) error {
	if fault, ok := errors.AsType[*tablefile.Error](err); ok {
		lines := []string{l.path + ": " + fault.Message}
		for _, choice := range fault.Choices {
			lines = append(lines, fmt.Sprintf("  if %s: %s", choice.If, l.callWith(choice.Option)))
		}
		return &Error{Line: fault.Line, Message: strings.Join(lines, "\n")}
	}
	if fault, ok := errors.AsType[*textfile.Error](err); ok {
		return &Error{Line: fault.Line, Message: l.path + ": " + fault.Message}
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return errorf("cannot load %s: %v", l.path, fault.Err)
	}
	return err
}
