package sim

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// A Table is rows of values under named columns. It never changes: a method
// that sorts or cuts it returns a new one. Rows count from 0.
//
// A value is an int, a *big.Int, a float64, a bool, a string, a time.Time, or
// nil where there is none. A number that none of these can hold, such as 1.5e+400,
// is a *big.Float. Both nil and NaN are gaps, which statistics leave out.
type Table struct {
	len     int
	names   []string
	columns []*column.Column
	totals  []totals.Row // the rows that are totals of others, in rising order

	sweepOrder sweepOrder
	lang       i18n.Lang
}

// A sweepOrder says whether a table's rows are a sweep's, and still in their places.
type sweepOrder uint8

const (
	noSweep sweepOrder = iota
	inSweepOrder
	outOfSweepOrder
)

// In returns the table with its notes, such as how many rows are not shown, in a
// language: "en" or "ko". Names and values stay as they are. The tables, groups and
// fits that come from it keep the language.
func (t *Table) In(lang string) *Table {
	translated := *t
	translated.lang = language(lang)
	return &translated
}

func newTable(d table.Data) *Table { return &Table{len: d.Len, names: d.Names, columns: d.Columns} }

func (t *Table) data() table.Data {
	return table.Data{Len: t.len, Names: t.names, Columns: t.columns, Lang: t.lang}
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.len }

// Columns returns the names of the columns.
func (t *Table) Columns() []string { return slices.Clone(t.names) }

// Value returns the exact value in a row and a column.
func (t *Table) Value(row int, column string) any { return t.Row(row).Value(column) }

// Column returns a column of numbers, ready for a chart. An integer is rounded
// to the nearest float64, and a gap is NaN. Column panics if a value is text or a
// date, or is too large for a float64.
func (t *Table) Column(name string) []float64 {
	c := t.numbers(name)
	if holdsDates(c) {
		panic(errorf("column %q holds dates, not numbers; Times(%[1]q) gives them for a chart, and Row.Float counts their days", name))
	}
	floats := make([]float64, t.len)
	for row := range floats {
		var ok bool
		if floats[row], ok = c.Float(row); !ok {
			panic(tooLarge(row, name))
		}
	}
	return floats
}

// Texts returns any column as text, such as the labels of a chart. A number or a
// date is as it was written, with all its digits, and nil is "".
func (t *Table) Texts(name string) []string {
	c := t.column(name)
	return lists.Of(t.len, c.Text)
}

// Select returns the named columns, in that order.
func (t *Table) Select(columns ...string) *Table {
	return &Table{t.len, slices.Clone(columns), t.columnsNamed(columns), t.totals, t.sweepOrder, t.lang}
}

// column returns the named column, or panics with a list of the names.
func (t *Table) column(name string) *column.Column {
	for i, have := range t.names {
		// A Filter comes here for each row, and the first letter saves most comparisons.
		if len(have) == len(name) && (name == "" || have[0] == name[0]) && have == name {
			return t.columns[i]
		}
	}
	if len(t.names) == 0 {
		panic(errorf("no column %q: the table has none", name))
	}
	panic(errorf("no column %q: the columns are %s", name, strings.Join(t.names, ", ")))
}

func (t *Table) columnsNamed(names []string) []*column.Column {
	return lists.Map(names, t.column)
}

// numbers returns the named column, and panics if it holds any text.
func (t *Table) numbers(name string) *column.Column {
	c, blamed := t.column(name), -1
	if !c.Holds(column.Text) {
		return c
	}
	if c.Doubt != nil {
		panic(c.Doubt.Err)
	}
	signed := "" // the first number with a currency or percent sign
	for row := range t.len {
		if c.Kind(row) != column.Text {
			continue
		}
		// One word makes text of a whole column in a file, so blame that word.
		if _, isNumber := tablefile.ParseWritten(c, c.Text(row)); !isNumber {
			panic(notNumber(row, name, c))
		}
		if unit := table.UnitOf(c.Text(row)); signed == "" && unit != "" {
			signed = c.Text(row)
		} else if unit != "" && unit != table.UnitOf(signed) {
			panic(errorf("column %q has amounts in different units, such as %s and, in row %d, %s; WithColumn can convert them, by Row.Text and Row.Float",
				name, signed, row, c.Text(row)))
		}
		if blamed < 0 {
			blamed = row
		}
	}
	panic(errorf("row %d of column %q is not a number but the text %q; WithColumn and Row.Float make numbers of such text",
		blamed, name, c.Text(blamed)))
}

// settled returns the named column, and panics if it holds dates that were kept as
// text, since the file did not show which is the day and which the month.
func (t *Table) settled(name string) *column.Column {
	c := t.column(name)
	if c.Doubt != nil && c.Doubt.Dates {
		panic(c.Doubt.Err)
	}
	return c
}

func notNumber(row int, name string, c *column.Column) *Error {
	return errorf("row %d of column %q is not a number: %s; Texts(%[2]q) gives a column of text", row, name, c.Text(row))
}

func tooLarge(row int, name string) *Error {
	return errorf("row %d of column %q is too large for a float64; Value gives it exactly, and Row.Log its logarithm", row, name)
}

// add appends a column to a table that is still being made.
func (t *Table) add(name string, c *column.Column) {
	t.len, t.names, t.columns = c.Len(), append(slices.Clip(t.names), name), append(t.columns, c)
}

func holdsDates(c *column.Column) bool { return c.Holds(column.Date) }
