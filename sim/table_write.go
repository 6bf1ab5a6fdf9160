package sim

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// WriteCSV writes the whole table as CSV, under a line of column names. Numbers keep
// every digit and their spelling. What a spreadsheet would take for a formula gains a
// leading apostrophe. A date that does not explain itself, such as 01/02/2024, is
// written as 2024-02-01.
func (t *Table) WriteCSV(w io.Writer) error { return t.writeCSV(w, !t.hasPlainHeader()) }

// hasPlainHeader reports whether LoadTable would find the names and the rows of the
// table's CSV with no help. Quotes around the names settle it where it would not, as for
// names such as 1 and 2, or for text that looks like a table of its own.
func (t *Table) hasPlainHeader() bool {
	const rowsLookedAt = 250 // more than LoadTable takes to find the header
	var text strings.Builder
	head := t.Head(rowsLookedAt)
	_ = head.writeCSV(&text, false) // A Builder takes everything.
	loaded, err := tablefile.Parse(context.Background(), "", text.String(), tablefile.Options{})
	return err == nil && loaded.Notices == nil && slices.Equal(loaded.Names, t.names) && !slices.ContainsFunc(t.names, tablefile.IsValue)
}

func (t *Table) writeCSV(w io.Writer, quoteNames bool) error {
	out := bufio.NewWriter(w)
	record := make([]string, len(t.columns))
	for i, name := range t.names {
		record[i] = tablefile.Guard(name)
	}
	if err := writeRecord(out, record, quoteNames); err != nil {
		return err
	}
	for row := range t.len {
		for i, c := range t.columns {
			record[i] = fileText(c, row)
			// To a spreadsheet, -1.10 is a number and - is text.
			if c.ReadsAsText(row) || c.Spelling(row) != "" && c.Kind(row) != column.Gap && !tablefile.IsBareJSON(record[i]) {
				record[i] = tablefile.Guard(record[i])
			}
		}
		if err := writeRecord(out, record, false); err != nil {
			return err
		}
	}
	return out.Flush()
}

// writeRecord writes a line of CSV. Unlike encoding/csv, it quotes text that ends in a
// space, and the first cell of a row of gaps, which would be taken for an empty line.
func writeRecord(out *bufio.Writer, cells []string, alwaysQuote bool) error {
	isEmpty := !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
	for i, cell := range cells {
		if i > 0 {
			_ = out.WriteByte(',') // out keeps its first error
		}
		if alwaysQuote || isEmpty && i == 0 || tablefile.NeedsQuotes(cell, ',') {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		_, _ = out.WriteString(cell)
	}
	return out.WriteByte('\n')
}

// fileText returns the text of a value in a form that LoadTable reads back.
func fileText(c *column.Column, row int) string {
	if date, ok := c.Time(row); ok {
		return date.Evident()
	}
	return c.Text(row)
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
	switch text := fileText(c, row); {
	case c.ReadsAsText(row):
		return jsonString(text)
	case c.Kind(row) == column.Gap || isInf(c, row):
		return "null"
	case tablefile.IsBareJSON(text):
		return text
	default: // such as $5
		return jsonString(text)
	}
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
