// Package column stores the columns of a table, compactly and by type, and
// orders their rows.
//
// A value is nil, an int, a *big.Int, a float64, a bool, a string, a [Quantity],
// a [Decimal] or a [Time]. Both nil and NaN are gaps. A number may also have a
// spelling, such as 1.10, which is its text and tells it from 1.1 as a key. Columns
// and their values are shared between tables, so nothing may change them.
package column

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// MaxCells bounds the tables that can be far larger than what they are made
// from, such as a join.
const MaxCells = 100_000_000

// A layout says which fields of a Column hold its values.
type layout uint8

const (
	onlyNils  layout = iota
	ints             // in Column.ints
	smallBigs        // *big.Int values that all fit in an int, in Column.ints
	bigs             // *big.Int values, in Column.bigs
	floats           // in Column.floats
	texts            // Column.ints holds indexes into Column.words
	dates            // Column.ints holds indexes into Column.times
	mixed            // in Column.values
)

// A Column is a list of values. A [Builder] makes one.
type Column struct {
	len    int
	layout layout
	nils   bitset // the rows that hold nil; the other fields hold a zero there
	ints   packed
	bigs   bigList
	floats []float64
	words  []string // all different
	times  []Time
	values []any

	spellings spellings
	exponents bool // see Builder.UseExponents

	// Pivot is set for a column of a pivot. It names the columns from which that
	// took its headings and its values.
	Pivot struct{ Across, Values string }
	// Rule is set for a sweep's column of the values of a rule.
	Rule *Rule
	// Doubt is set for a file's column that was kept as text since it has two readings.
	Doubt *Doubt
	// DecimalMark says how to read the numbers among a file's text: ',', [UnknownMark], or
	// else with a point.
	DecimalMark byte
}

// UnknownMark is the DecimalMark of a file that does not show its own.
const UnknownMark = '?'

// A Doubt is the error for using a column of text as the numbers or dates that it may be.
type Doubt struct {
	Err   error
	Dates bool
}

// Len returns the number of rows.
func (c *Column) Len() int { return c.len }

// Computed reports whether a table's own arithmetic made the column.
func (c *Column) Computed() bool { return c.exponents }

// At returns the value in a row.
func (c *Column) At(row int) any {
	if c.nils.has(row) {
		return nil
	}
	switch c.layout {
	case ints:
		return c.ints.at(row)
	case smallBigs:
		return big.NewInt(int64(c.ints.at(row)))
	case bigs:
		return c.bigs.at(row, new(big.Int))
	case floats:
		return c.floats[row]
	case texts:
		return c.words[c.ints.at(row)]
	case dates:
		return c.times[c.ints.at(row)]
	default:
		return c.values[row]
	}
}

// Kind returns the kind of the value in a row.
func (c *Column) Kind(row int) Kind {
	switch {
	case c.nils.has(row), c.layout == floats && math.IsNaN(c.floats[row]):
		return Gap
	case c.layout == mixed:
		return KindOf(c.values[row])
	case c.layout == texts:
		return Text
	case c.layout == dates:
		return Date
	}
	return Number
}

// ReadsAsText reports whether a file should have the value in a row as text:
// whether it is a string, a Quantity or a Time.
func (c *Column) ReadsAsText(row int) bool {
	if c.layout != mixed {
		return (c.layout == texts || c.layout == dates) && !c.nils.has(row)
	}
	switch c.values[row].(type) {
	case string, Quantity, Time:
		return true
	}
	return false
}

// Holds reports whether any row has a value of the given kind.
func (c *Column) Holds(kind Kind) bool {
	for row := range c.len {
		if k := c.Kind(row); k == kind {
			return true
		} else if k != Gap && kind != Gap && c.layout != mixed {
			return false // The other values are of this kind too.
		}
	}
	return false
}

// HoldsOnlyInts reports whether [Column.Int] gives every value that is not nil.
func (c *Column) HoldsOnlyInts() bool { return c.layout == ints || c.layout == onlyNils }

// Int returns the value in a row, if the column stores it as a machine integer.
func (c *Column) Int(row int) (n int, ok bool) {
	if c.layout != ints && c.layout != smallBigs || c.nils.has(row) {
		return 0, false
	}
	return c.ints.at(row), true
}

// Float is [ToFloat] for the value in a row.
func (c *Column) Float(row int) (f float64, ok bool) {
	if n, ok := c.Int(row); ok {
		return float64(n), true
	}
	if c.layout == floats && !c.nils.has(row) {
		return c.floats[row], true
	}
	return ToFloat(c.At(row))
}

// Text returns the whole text of the value in a row, as it was written.
func (c *Column) Text(row int) string {
	if spelling := c.Spelling(row); spelling != "" {
		return spelling
	}
	if n, ok := c.Int(row); ok {
		return strconv.Itoa(n)
	}
	if c.layout == texts && !c.nils.has(row) {
		return c.words[c.ints.at(row)]
	}
	v := c.At(row)
	if f, ok := v.(float64); ok && c.exponents && math.Abs(f) >= ExactFloats {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return Format(v)
}

// Take returns the given rows, in that order. Row -1 gives nil.
func (c *Column) Take(rows []int) *Column {
	taken := &Column{len: len(rows), layout: c.layout, words: c.words, times: c.times, spellings: c.spellings.take(rows), exponents: c.exponents, Pivot: c.Pivot, Rule: c.Rule, Doubt: c.Doubt, DecimalMark: c.DecimalMark}
	for i, row := range rows {
		if row < 0 || c.nils.has(row) {
			taken.nils.add(i)
		}
	}
	switch c.layout {
	case ints, smallBigs, texts, dates:
		taken.ints = c.ints.take(rows)
	case bigs:
		taken.bigs = c.bigs.take(rows)
	case floats:
		taken.floats = take(c.floats, rows)
	case mixed:
		taken.values = take(c.values, rows)
	}
	return taken
}

func take[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		if row >= 0 {
			taken[i] = values[row]
		}
	}
	return taken
}

// Nils returns a column of n nils.
func Nils(n int) *Column {
	var b Builder
	b.PadTo(n)
	return b.Column()
}

// Concat returns the rows of all the columns, one column after another.
func Concat(columns ...*Column) *Column {
	var b Builder
	for _, c := range columns {
		b.Capacity += c.len
		b.column.exponents = b.column.exponents || c.exponents
		b.column.Doubt = cmp.Or(b.column.Doubt, c.Doubt)
		if mark := &b.column.DecimalMark; c.DecimalMark != 0 && *mark != 0 && *mark != c.DecimalMark {
			*mark = UnknownMark
		} else {
			*mark = cmp.Or(*mark, c.DecimalMark)
		}
	}
	for _, c := range columns {
		b.appendColumn(c)
	}
	return b.Column()
}
