package sim

import (
	"cmp"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
)

// A Table is rows of values under named columns. It never changes: a method
// that sorts or cuts it returns a new one. Rows count from 0.
//
// A value is an int, a *big.Int, a float64, a bool, a string, or nil where
// there is none.
type Table struct {
	columns []string
	rows    [][]any
}

// A quantity is a value that reads as text, such as 20ms, and has a size.
type quantity struct {
	text string
	size *big.Rat
}

func (q quantity) String() string { return q.text }

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Columns returns the names of the columns.
func (t *Table) Columns() []string { return slices.Clone(t.columns) }

// Value returns the exact value in a row and a column.
func (t *Table) Value(row int, column string) any {
	if row < 0 || row >= len(t.rows) {
		panic(errorf("no row %d: the table has %d, counted from 0", row, len(t.rows)))
	}
	switch v := t.rows[row][t.index(column)].(type) {
	case *big.Int:
		return new(big.Int).Set(v)
	case quantity:
		return v.text
	default:
		return v
	}
}

// Column returns a column of numbers, ready for a chart. An integer is rounded
// to the nearest float64, and a missing value is NaN. Column panics if a value
// is not a number or is too large for a float64.
func (t *Table) Column(name string) []float64 {
	c := t.index(name)
	column := make([]float64, len(t.rows))
	for r, row := range t.rows {
		switch v := row[c].(type) {
		case nil:
			column[r] = math.NaN()
		case int:
			column[r] = float64(v)
		case float64:
			column[r] = v
		case *big.Int, quantity:
			if column[r], _ = exactly(v).Float64(); math.IsInf(column[r], 0) {
				panic(errorf("row %d of column %q is too large for a float64; Value gives it exactly", r, name))
			}
		default:
			panic(errorf("row %d of column %q is not a number: %v", r, name, v))
		}
	}
	return column
}

// Select returns the named columns, in that order.
func (t *Table) Select(columns ...string) *Table {
	selected := &Table{slices.Clone(columns), make([][]any, len(t.rows))}
	for _, name := range columns {
		c := t.index(name)
		for r, row := range t.rows {
			selected.rows[r] = append(selected.rows[r], row[c])
		}
	}
	return selected
}

// Where returns the rows in which a column has the given value. It panics if
// none could: when given text for a column of numbers, or the reverse.
func (t *Table) Where(column string, value any) *Table {
	c, want := t.index(column), tableValue(reflect.ValueOf(value))
	holds := func(kind int) bool {
		return slices.ContainsFunc(t.rows, func(row []any) bool { return rank(row[c]) == kind })
	}
	switch {
	case rank(want) == rankText && holds(rankNumber) && !holds(rankText):
		panic(errorf("column %q holds numbers, not text such as %q", column, formatValue(want)))
	case rank(want) == rankNumber && holds(rankText) && !holds(rankNumber):
		panic(errorf("column %q holds text, not numbers such as %v", column, want))
	}
	rows := slices.DeleteFunc(slices.Clone(t.rows), func(row []any) bool { return compareValues(row[c], want) != 0 })
	return &Table{t.columns, rows}
}

// SortBy returns the rows in rising order of a column. Equal rows keep their
// order, and missing values come first.
func (t *Table) SortBy(column string) *Table {
	c := t.index(column)
	rows := slices.Clone(t.rows)
	slices.SortStableFunc(rows, func(a, b []any) int { return compareValues(a[c], b[c]) })
	return &Table{t.columns, rows}
}

// Reverse returns the rows from last to first.
func (t *Table) Reverse() *Table {
	rows := slices.Clone(t.rows)
	slices.Reverse(rows)
	return &Table{t.columns, rows}
}

// Head returns the first n rows, or all if there are fewer.
func (t *Table) Head(n int) *Table { return &Table{t.columns, t.rows[:t.atMost(n)]} }

// Tail returns the last n rows, or all if there are fewer.
func (t *Table) Tail(n int) *Table { return &Table{t.columns, t.rows[len(t.rows)-t.atMost(n):]} }

func (t *Table) atMost(rows int) int {
	if rows < 0 {
		panic(errorf("the number of rows must be 0 or more, not %d", rows))
	}
	return min(rows, len(t.rows))
}

func (t *Table) index(column string) int {
	c := slices.Index(t.columns, column)
	if c < 0 {
		panic(errorf("no column %q: the columns are %s", column, strings.Join(t.columns, ", ")))
	}
	return c
}

// compareValues orders numbers by size, then all else by its text.
func compareValues(a, b any) int {
	if x, ok := a.(int); ok {
		if y, ok := b.(int); ok {
			return cmp.Compare(x, y)
		}
	}
	if order := cmp.Compare(rank(a), rank(b)); order != 0 || rank(a) == rankMissing {
		return order
	}
	if rank(a) == rankNumber {
		return exactly(a).Cmp(exactly(b))
	}
	return cmp.Compare(formatValue(a), formatValue(b))
}

// The kinds of value, in sorting order.
const (
	rankMissing = iota
	rankNumber
	rankText
)

func rank(v any) int {
	switch v := v.(type) {
	case nil:
		return rankMissing
	case float64:
		if math.IsNaN(v) {
			return rankMissing
		}
		return rankNumber
	case int, *big.Int, quantity:
		return rankNumber
	}
	return rankText
}

func exactly(number any) *big.Float {
	exact := new(big.Float)
	switch n := number.(type) {
	case int:
		exact.SetInt64(int64(n))
	case float64:
		exact.SetFloat64(n)
	case *big.Int:
		exact.SetInt(n)
	case quantity:
		exact.SetRat(n.size)
	}
	return exact
}
