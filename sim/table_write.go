package sim

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/sim/internal/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/tablefile"
)

// WriteCSV writes the whole table as CSV, under a line of column names.
// Integers keep every digit. Text that a spreadsheet would take for a formula
// gains a leading apostrophe.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	record := make([]string, len(t.columns))
	for c, name := range t.names {
		record[c] = tablefile.Guard(name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range t.len {
		for i, c := range t.columns {
			if record[i] = c.Text(row); c.ReadsAsText(row) {
				record[i] = tablefile.Guard(record[i])
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteJSON writes the whole table as a JSON array with an object for each
// row. Integers are numbers with every digit. NaN and infinities, which JSON
// lacks, are null.
func (t *Table) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	keys := make([]string, len(t.columns))
	for c, name := range t.names {
		keys[c] = jsonString(name) + ": "
	}
	fmt.Fprint(out, "[")
	members := make([]string, len(keys))
	for row := range t.len {
		if row > 0 {
			fmt.Fprint(out, ",")
		}
		for i, c := range t.columns {
			members[i] = keys[i] + jsonValue(c, row)
		}
		fmt.Fprint(out, "\n  {"+strings.Join(members, ", ")+"}")
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}

func jsonValue(c *column.Column, row int) string {
	switch {
	case c.Kind(row) == column.Gap || !c.ReadsAsText(row) && isInf(c, row):
		return "null"
	case c.ReadsAsText(row), c.Spelling(row) != "" && !json.Valid([]byte(c.Spelling(row))):
		return jsonString(c.Text(row))
	}
	return c.Text(row)
}

func jsonString(s string) string {
	quoted, _ := json.Marshal(s) // cannot fail for a string
	return string(quoted)
}

// Save writes the whole table to a file whose name ends in .csv or .json. The
// file is written whole or not at all. A CSV file that is not plain ASCII
// starts with a byte order mark, without which Excel garbles it.
func (t *Table) Save(path string) error {
	var content bytes.Buffer
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		if err := t.WriteJSON(&content); err != nil {
			return err
		}
		return replaceFile(path, content.Bytes())
	case ".csv":
		if err := t.WriteCSV(&content); err != nil {
			return err
		}
		return replaceFile(path, withByteOrderMark(content.Bytes()))
	}
	return errorf("cannot save a table as %q: the name must end in .csv or .json", path)
}

// withByteOrderMark adds the mark to text that is not plain ASCII.
func withByteOrderMark(text []byte) []byte {
	if bytes.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), text...)
	}
	return text
}

// replaceFile is [wholefile.Save] with its failure as an [*Error].
func replaceFile(path string, content []byte) error {
	if err := wholefile.Save(path, content); err != nil {
		return errorf("cannot save %s: %v", path, errors.Unwrap(err))
	}
	return nil
}
