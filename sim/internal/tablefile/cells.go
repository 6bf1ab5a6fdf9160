package tablefile

// This file turns the cells of CSV into values.

import (
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// A csvColumn collects cells: as numbers while each is a plain number or a gap,
// and from the first that is not, as words.
type csvColumn struct {
	numbers column.Builder
	// hasPoint is set once a number has had a point that can only be a decimal
	// point. commaFile is set if the separator is a comma, where every point is.
	hasPoint, commaFile bool

	words  []word           // all different; nil while the column has numbers
	index  map[string]int32 // into words
	codes  []int32          // by row, an index into words
	unread int              // how many of the first codes are still to be filled in
}

// A word is the text of a cell, and the line where it first stands.
type word struct {
	text string
	line int
}

func newCSVColumn(capacity int, separator rune) *csvColumn {
	return &csvColumn{numbers: column.Builder{Capacity: capacity, Unify: true}, commaFile: separator == ','}
}

// appendDigit takes a cell of one digit into a column of such, and reports whether
// it did. Half of a sweep's cells come this way, which is inlined.
func (c *csvColumn) appendDigit(cell string) bool {
	return len(cell) == 1 && cell[0]-'0' <= 9 && c.numbers.AppendSmall(int8(cell[0]-'0'))
}

func (c *csvColumn) append(cell string, rows *rowReader) {
	if c.words == nil {
		if n, ok := parseInt(cell); ok {
			c.numbers.AppendInt(n)
			return
		}
		if c.appendNumber(cell) {
			return
		}
		c.unread, c.index = c.numbers.Len(), make(map[string]int32)
		c.codes = make([]int32, c.unread, max(c.unread, c.numbers.Capacity))
		c.numbers = column.Builder{}
	}
	c.codes = append(c.codes, c.code(cell, rows))
}

// appendNumber reports false if the cell is neither a plain number nor empty.
func (c *csvColumn) appendNumber(cell string) bool {
	if cell == "" {
		c.numbers.Append(nil)
		return true
	}
	if !c.hasPoint && strings.Contains(cell, ".") {
		_, mayBeThousands := decimalComma.parse(cell)
		if mayBeThousands && !c.commaFile {
			return false
		}
		c.hasPoint = true // If the cell is no number, nothing reads this again.
	}
	if f, ok := parseFloat(cell); ok {
		appendParsed(&c.numbers, f, cell)
		return true
	}
	v, ok := ParseNumber(cell)
	if ok {
		appendParsed(&c.numbers, v, cell)
	}
	return ok
}

func (c *csvColumn) code(cell string, rows *rowReader) int32 {
	if n := len(c.codes); n > c.unread && c.words[c.codes[n-1]].text == cell {
		return c.codes[n-1]
	}
	code, known := c.index[cell]
	if !known {
		cell = strings.Clone(cell) // or it would keep its whole line in memory
		code = int32(len(c.words))
		c.index[cell], c.words = code, append(c.words, word{cell, rows.line()})
	}
	return code
}

// finishColumns returns the values of the columns. Those that can be read in only
// one notation say what the file's is, for those that can be read in both.
func finishColumns(columns []*csvColumn, names []string, separator rune) ([]*column.Column, error) {
	readings := make([]reading, len(columns))
	var file evidence
	for i, c := range columns {
		if c.words == nil {
			file.point = file.point || c.hasPoint
			continue
		}
		readings[i] = readWords(c.words, separator)
		file.point = file.point || readings[i].point != nil && readings[i].comma == nil
		file.comma = file.comma || readings[i].comma != nil && readings[i].point == nil
	}
	finished := make([]*column.Column, len(columns))
	for i, c := range columns {
		if c.words == nil {
			finished[i] = c.numbers.Column()
			continue
		}
		values, err := readings[i].choose(names[i], file, separator)
		if err != nil {
			return nil, err
		}
		finished[i] = c.fromWords(values)
	}
	return finished, nil
}

// fromWords returns the column, given the number for each word, or nil if they
// are not all numbers.
func (c *csvColumn) fromWords(values []any) *column.Column {
	if values == nil {
		values = nonNumbers(c.words)
	}
	b := column.Builder{Capacity: len(values), Unify: true}
	for _, v := range values {
		b.Append(v)
	}
	rows := make([]int, len(c.codes))
	for row, code := range c.codes {
		rows[row] = int(code)
	}
	return b.Column().Take(rows)
}

// nonNumbers returns the words as booleans or durations if all are, or else as text.
func nonNumbers(words []word) []any {
	if values := parseAll(words, parseBool); values != nil {
		return values
	}
	if values := parseAll(words, parseDuration); values != nil {
		return values
	}
	if values := parseAll(words, func(s string) (any, bool) { return column.ParseDate(s, column.Evident) }); values != nil {
		return values
	}
	values := make([]any, len(words))
	for i, w := range words {
		if w.text != "" {
			values[i] = unguard(w.text)
		}
	}
	return values
}

// parseAll returns what parse makes of each word, and nil for a word that marks a
// gap. It returns no slice if parse refuses any word, or if all mark gaps.
func parseAll(words []word, parse func(string) (any, bool)) []any {
	var values []any
	for i, w := range words {
		if w.text == "" || isMissing(w.text) {
			continue
		}
		v, ok := parse(w.text)
		if !ok {
			return nil
		}
		if values == nil {
			values = make([]any, len(words))
		}
		values[i] = v
	}
	return values
}

func parseBool(s string) (any, bool) {
	isTrue := strings.EqualFold(s, "true")
	return isTrue, isTrue || strings.EqualFold(s, "false")
}

// parseDuration takes only what a time.Duration prints, so the text stays the same.
func parseDuration(s string) (any, bool) {
	s = unguard(s)
	d, err := time.ParseDuration(s)
	return column.Duration(d), err == nil && d.String() == s
}

// isMissing reports whether a word is how R, Python, a database or a spreadsheet
// writes a gap. It counts as one only in a column that has no other text.
func isMissing(s string) bool {
	return slices.ContainsFunc([]string{"NA", "N/A", "#N/A", "<NA>", "null", "None", `\N`}, func(mark string) bool {
		return strings.EqualFold(s, mark)
	})
}
