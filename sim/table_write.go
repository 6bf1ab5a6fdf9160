package sim

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// WriteCSV writes the whole table as CSV, under a line of column names.
// Integers keep every digit. Text that a spreadsheet would take for a formula
// gains a leading apostrophe.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	record := make([]string, len(t.columns))
	for c, name := range t.columns {
		record[c] = defuse(name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for _, row := range t.rows {
		for c, v := range row {
			record[c] = formatValue(v)
			switch v.(type) {
			case string, quantity:
				record[c] = defuse(record[c])
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// defuse keeps a spreadsheet from running text as a formula.
func defuse(s string) string {
	for _, r := range s {
		if strings.ContainsRune("=+-@＝＋－＠\t\r\n", r) {
			return "'" + s
		}
		if !unicode.IsSpace(r) {
			break
		}
	}
	return s
}

// WriteJSON writes the whole table as a JSON array with an object for each
// row. Integers are numbers with every digit. NaN and infinities, which JSON
// lacks, are null.
func (t *Table) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	keys := make([]string, len(t.columns))
	for c, name := range t.columns {
		keys[c] = jsonValue(name) + ": "
	}
	fmt.Fprint(out, "[")
	members := make([]string, len(keys))
	for r, row := range t.rows {
		if r > 0 {
			fmt.Fprint(out, ",")
		}
		for c, v := range row {
			members[c] = keys[c] + jsonValue(v)
		}
		fmt.Fprint(out, "\n  {"+strings.Join(members, ", ")+"}")
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}

func jsonValue(v any) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return "null"
		}
	case quantity:
		return jsonValue(v.text)
	case string:
		quoted, _ := json.Marshal(v) // cannot fail for a string
		return string(quoted)
	}
	return formatValue(v)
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
		if bytes.ContainsFunc(content.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
			return replaceFile(path, append([]byte("\ufeff"), content.Bytes()...))
		}
		return replaceFile(path, content.Bytes())
	}
	return errorf("cannot save a table as %q: the name must end in .csv or .json", path)
}

// replaceFile is [wholefile.Write] with its failure as an [*Error].
func replaceFile(path string, content []byte) error {
	if err := wholefile.Write(path, content); err != nil {
		return errorf("cannot save %s: %v", path, errors.Unwrap(err))
	}
	return nil
}
