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
//
// A table may have 10,000 columns. Values are parted by commas, semicolons, tabs or bars,
// or as a first line "sep=;" says. JSON is an array of objects, or one to a line.
//
// The first line is the header unless it is like the rows beneath: it has numbers or dates
// above their like, or a word or a code that comes again in its column. Numbers may still
// head a grid, as years do, or rising numbers beside sorted labels; unless they are several
// periods, a notice says so. A column with no name is column_1, by its place, and a name
// used twice becomes name_2.
//
// These are skipped: a title or comments above a line that is plainly the header; the
// header again, as between shards; and a line that is empty, or has only separators. But in
// a file of one column an empty line is a gap, and one word above lines with bars, or in
// small letters above semicolons or tabs, names a single column.
//
// A column holds numbers, dates, booleans or durations only if all its values do:
//
//   - "1,395" between commas, 1,5 between other separators, 1.234,5, and padded or
//     full-width digits are numbers. 1,234 between other separators, and 1.234 between
//     semicolons, need the file's other numbers or [DecimalMark] to settle them.
//   - $5, 1,200원 and 12% are 5, 1200 and 12, if the column has only one such sign.
//   - 007, (5), #DIV/0!, "1,5" between commas and a number of over 100,000 digits are text.
//   - -, $ -, NA, N/A, #N/A and None are gaps in a column with no other text, and so is
//     Python's NaN in JSON.
//   - A date with several readings or a short year is text, unless [AsDates] names it.
//   - A quote inside a value, as in 3/4", is itself. Spaces around a value without quotes
//     are dropped, except after one in a file that Save could have written.
//
// The spelling of a number counts in a key of GroupBy, Join, Pivot, Distinct or Where: 1.10
// is not 1.1, nor is 1E2 100. But 1,395 is 1395, a decimal comma becomes a point, and a
// join matches a column of 7.0 with one of 7.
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
