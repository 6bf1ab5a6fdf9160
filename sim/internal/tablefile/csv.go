package tablefile

// This file splits CSV into rows, and checks their lengths.

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

func parseCSV(ctx context.Context, content string) (Table, error) {
	l, err := findLayout(content)
	if err != nil {
		return Table{}, err
	}
	rows, err := newRowReader(content, l)
	if err != nil {
		return Table{}, err
	}
	names, err := rows.names()
	if err != nil {
		return Table{}, err
	}
	capacity := min(strings.Count(content, "\n"), len(content)/len(names))
	columns := make([]*csvColumn, len(names))
	for i := range columns {
		columns[i] = newCSVColumn(capacity, l.separator)
	}
	err = rows.each(ctx, func(cells []string) bool {
		for i, c := range columns {
			if !c.appendDigit(cells[i]) {
				c.append(cells[i], rows)
			}
		}
		return true
	})
	if err == nil {
		err = rereadAsWords(ctx, content, l, columns)
	}
	if err != nil {
		return Table{}, err
	}
	values, err := finishColumns(columns, names, l.separator)
	if err != nil {
		return Table{}, err
	}
	var t Table
	for i, c := range values {
		// A column with no name counts only if it has values, as an index does.
		if rows.header[i] != "" || c.Holds(column.Number) || c.Holds(column.Text) {
			t.Names, t.Columns = append(t.Names, names[i]), append(t.Columns, c)
		}
	}
	return t, nil
}

// rereadAsWords gives the columns that turned to words the text of the cells that
// they had read as numbers before.
func rereadAsWords(ctx context.Context, content string, l layout, columns []*csvColumn) error {
	last := 0
	for _, c := range columns {
		last = max(last, c.unread)
	}
	if last == 0 {
		return nil
	}
	rows, err := newRowReader(content, l)
	if err != nil {
		return err
	}
	row := 0
	return rows.each(ctx, func(cells []string) bool {
		for i, c := range columns {
			if row < c.unread {
				c.codes[row] = c.code(cells[i], rows)
			}
		}
		row++
		return row < last
	})
}

// A rowReader reads the rows under a header.
type rowReader struct {
	layout
	csv         *csv.Reader
	text        string // from the header on
	linesBefore int    // above text
	start       int    // where in text the search for the current row began

	header       []string // up to the last name
	headerFields int      // counting the empty ones after that
	headerLine   int
	// keepsSpaces is set if we may have written the file. We do not quote text
	// that ends in a space, so there that space is part of the value.
	keepsSpaces bool
}

func newRowReader(content string, l layout) (*rowReader, error) {
	r := &rowReader{layout: l, text: content[l.offset:], linesBefore: strings.Count(content[:l.offset], "\n")}
	r.csv = newReader(r.text, l.separator, l.quotes)
	cells, err := r.read()
	if err != nil {
		return nil, err
	}
	r.headerLine, r.headerFields = r.line(), len(cells)
	r.keepsSpaces = l.separator == ',' && !slices.ContainsFunc(cells, isPadded)
	for _, cell := range cells {
		r.header = append(r.header, strings.TrimSpace(cell))
	}
	for len(r.header) > 1 && r.header[len(r.header)-1] == "" {
		r.header = r.header[:len(r.header)-1]
	}
	return r, nil
}

func (r *rowReader) names() ([]string, error) {
	names, seen := make([]string, len(r.header)), make(map[string]int)
	for i, cell := range r.header {
		if names[i] = unguard(cell); cell == "" {
			names[i] = fmt.Sprint("column_", i+1)
		}
		if first, taken := seen[names[i]]; taken {
			return nil, errorAt(r.headerLine, "columns %d and %d are both named %s; rename one", first+1, i+1, quote(names[i]))
		}
		seen[names[i]] = i
	}
	return names, nil
}

// each calls yield with the cells of each row, until it returns false.
func (r *rowReader) each(ctx context.Context, yield func(cells []string) bool) error {
	hasNumbers, lastLine := false, r.headerLine
	for row := 0; ; row++ {
		if row%pollEvery == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		cells, err := r.read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if row == 0 {
			hasNumbers = slices.ContainsFunc(cells, looksNumeric)
		}
		if hasNumbers && r.repeatsHeader(cells) {
			lastLine = r.line()
			continue // as where the shards of a sweep were joined
		}
		if err := r.checkLength(cells); err != nil {
			return err
		}
		r.trim(cells)
		if r.headerFields == 1 { // A gap in the only column is an empty line.
			for range r.line() - lastLine - 1 {
				if !yield([]string{""}) {
					return nil
				}
			}
			lastLine = r.line() + strings.Count(cells[0], "\n")
		}
		if !yield(cells) {
			return nil
		}
	}
}

// read returns the next record that is not empty.
func (r *rowReader) read() ([]string, error) {
	for {
		r.start = int(r.csv.InputOffset())
		cells, err := r.csv.Read()
		if err != nil {
			return nil, r.explain(err)
		}
		if slices.ContainsFunc(cells, isFilled) {
			return cells, nil
		}
	}
}

func (r *rowReader) explain(err error) error {
	fault, ok := errors.AsType[*csv.ParseError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, csv.ErrBareQuote):
		return errorAt(r.linesBefore+fault.Line, `a quote inside a value; put the value in quotes, and double that one, as in "5"" fish"`)
	}
	return errorAt(r.linesBefore+fault.StartLine, "a quoted value has no closing quote, or has text after it")
}

// line returns the line in the file on which the current row starts.
func (r *rowReader) line() int {
	line, _ := r.csv.FieldPos(0)
	return r.linesBefore + line
}

func (r *rowReader) repeatsHeader(cells []string) bool {
	for i, name := range r.header {
		if i == len(cells) || len(cells[i]) < len(name) || strings.TrimPrefix(strings.TrimSpace(cells[i]), "\ufeff") != name {
			return false
		}
	}
	return true
}

// checkLength allows empty cells past the last name, but only as many as the
// header or most rows have: one more may be a value that a separator split.
func (r *rowReader) checkLength(cells []string) error {
	n, want := len(cells), len(r.header)
	if n == want || n > want && (n == r.headerFields || n == r.width) && !slices.ContainsFunc(cells[want:], isFilled) {
		return nil
	}
	hint := "a gap needs its separator too"
	if n > want {
		hint = fmt.Sprintf("a value that holds %q needs quotes around it", r.separator)
	}
	return errorAt(r.line(), "%s, but the header on line %d names %s; %s", text.Count(n, "value"), r.headerLine, text.Count(want, "column"), hint)
}

// trim takes the spaces from around the cells that were not in quotes.
func (r *rowReader) trim(cells []string) {
	var lines []string // of the row, found when first needed
	for i, cell := range cells {
		if cell == "" || isVisible(cell[0]) && isVisible(cell[len(cell)-1]) || !isPadded(cell) {
			continue
		}
		if lines == nil {
			lines = strings.Split(strings.TrimLeft(r.text[r.start:r.csv.InputOffset()], "\n"), "\n")
		}
		line, column := r.csv.FieldPos(i)
		source := lines[r.linesBefore+line-r.line()]
		before, field := source[:column-1], source[column-1:]
		trimmed := strings.TrimSpace(cell)
		quoted := strings.HasPrefix(field, `"`)
		onlyAfter := strings.HasPrefix(cell, trimmed) && !strings.HasSuffix(before, " ")
		if !quoted && (!r.keepsSpaces || !onlyAfter || trimmed == "" || looksNumeric(trimmed)) {
			cells[i] = trimmed
		}
	}
}

// isPadded reports whether a cell has a space at either end.
func isPadded(cell string) bool { return cell != strings.TrimSpace(cell) }

// isVisible reports whether a byte is ASCII, and is sure not to be a space.
func isVisible(b byte) bool { return ' ' < b && b < utf8.RuneSelf }

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
