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
	"github.com/sharkbook-go/sharkbook/sim/internal/tablefile"
)

// LoadTable reads a table from a CSV or JSON file of up to 256 MiB, as Save or a
// sweep wrote it, or as a spreadsheet saved it. Integers keep every digit, a value
// with a leading zero is text, and an empty cell or null is a gap. It panics with
// the line at fault if the file is ragged or has two readings.
//
// A last row that is labelled as a total is kept, with a notice on standard error.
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
	if label, ok := t.totalLabel(); ok {
		fmt.Fprintf(os.Stderr, "%s: the last row, %q, looks like a total but is read as data; if it is one, delete it from the file\n", path, label)
	}
	return t, nil
}

// totalWords are what people and spreadsheets call a row that sums up those above.
var totalWords = []string{"total", "totals", "grand total", "subtotal", "sum", "average", "합계", "총계", "총합계", "소계", "평균"}

// totalLabel returns the first value of the last row, if that names a total.
func (t *Table) totalLabel() (label string, ok bool) {
	if t.len < 2 {
		return "", false
	}
	for _, c := range t.columns {
		if label = strings.TrimSpace(c.Text(t.len - 1)); label != "" {
			break
		}
	}
	return label, slices.Contains(totalWords, strings.ToLower(strings.TrimSuffix(label, ":")))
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
