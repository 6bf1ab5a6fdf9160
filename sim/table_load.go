package sim

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim/internal/tablefile"
)

// LoadTable reads a table from a CSV or JSON file of up to 256 MiB, as Save or a
// sweep wrote it, or as a spreadsheet saved it. Integers keep every digit, a value
// with a leading zero is text, and an empty cell or null is a gap. It panics with
// the line at fault if the file is ragged or has two readings.
func LoadTable(path string) *Table {
	t, err := LoadTableContext(context.Background(), path)
	if err != nil {
		panic(err)
	}
	return t
}

// LoadTableContext is LoadTable, but returns an error rather than panic, and
// stops when ctx is done.
func LoadTableContext(ctx context.Context, path string) (*Table, error) {
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(filepath.Ext(path))) {
		return nil, errorf("cannot load %s: save the sheet as CSV first", path)
	}
	text, err := textfile.Read(path, textfile.Encoding{})
	if err != nil {
		return nil, loadError(path, err)
	}
	content, err := tablefile.Parse(ctx, path, text)
	if err != nil {
		return nil, loadError(path, err)
	}
	t := &Table{names: content.Names, columns: content.Columns}
	if len(t.columns) > 0 {
		t.len = t.columns[0].Len()
	}
	return t.inspected(), nil
}

// loadError makes an [*Error] of a fault in a file, and leaves a context's as it is.
func loadError(path string, err error) error {
	if fault, ok := errors.AsType[*tablefile.Error](err); ok {
		return &Error{Line: fault.Line, Message: path + ": " + fault.Message}
	}
	if fault, ok := errors.AsType[*textfile.Error](err); ok {
		return &Error{Line: fault.Line, Message: path + ": " + fault.Message}
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return errorf("cannot load %s: %v", path, fault.Err)
	}
	return err
}
