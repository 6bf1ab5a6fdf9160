package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// WriteCSV writes the table in a form that package tablefile reads back exactly.
func (d Data) WriteCSV(w io.Writer) error { return d.writeCSV(w, !d.hasPlainHeader()) }

// hasPlainHeader reports whether LoadTable would find the names and the rows of the
// table's CSV with no help. Quotes around the names settle it where it would not, as for
// names such as 1 and 2, or for text that looks like a table of its own.
func (d Data) hasPlainHeader() bool {
	const rowsLookedAt = 250 // more than LoadTable takes to find the header
	var text strings.Builder
	head := d
	head.Len = min(d.Len, rowsLookedAt)
	_ = head.writeCSV(&text, false) // A Builder takes everything.
	loaded, err := tablefile.Parse(context.Background(), "", text.String(), tablefile.Options{})
	return err == nil && loaded.Notices == nil && slices.Equal(loaded.Names, d.Names) && !slices.ContainsFunc(d.Names, tablefile.IsValue)
}

func (d Data) writeCSV(w io.Writer, quoteNames bool) error {
	out := bufio.NewWriter(w)
	record := lists.Map(d.Names, tablefile.Guard)
	if err := writeRecord(out, record, quoteNames); err != nil {
		return err
	}
	for row := range d.Len {
		for i, c := range d.Columns {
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

// WriteJSON writes the table as an array with an object for each row.
func (d Data) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	keys := lists.Map(d.Names, func(name string) string { return jsonString(name) + ": " })
	fmt.Fprint(out, "[")
	members := make([]string, len(keys))
	for row := range d.Len {
		if row > 0 {
			fmt.Fprint(out, ",")
		}
		for i, c := range d.Columns {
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
	case c.Kind(row) == column.Gap || IsInf(c, row):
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

// WithByteOrderMark adds the mark to text that is not plain ASCII.
func WithByteOrderMark(text []byte) []byte {
	if bytes.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), text...)
	}
	return text
}
