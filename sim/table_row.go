package sim

import (
	"math"
	"math/big"

	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// A Row is one row of a table, as Filter and WithColumn pass it. Its methods
// take the name of a column, and panic if the value there is not of their kind.
// Those that return numbers also read text that spells one, such as "12".
type Row struct {
	table *Table
	index int
	// picked is set if Table.Row gave it, to a caller who therefore knows its index.
	picked bool
}

// Row returns a row of the table.
func (t *Table) Row(row int) Row {
	if row < 0 || row >= t.len {
		panic(errorf("no row %d: the table has %d, counted from 0", row, t.len))
	}
	return Row{table: t, index: row, picked: true}
}

// Index returns the row's number in its table, from 0. It panics for a row that
// [Table.Row] took from a sweep's table after that was sorted or filtered: the sweep's
// Run would take the number for another row's. Give such a row to RunOf.
func (r Row) Index() int {
	if r.picked && r.table.sweepOrder == outOfSweepOrder {
		panic(errorf("Row(%d).Index() is not the row's number in its sweep, since the table was sorted, filtered or stacked; "+
			"for its run or its board, give the row itself to RunOf or BoardOf, as in results.RunOf(row)", r.index))
	}
	return r.index
}

// Columns returns the names of its table's columns.
func (r Row) Columns() []string {
	if r.table == nil {
		return nil
	}
	return r.table.Columns()
}

// Value returns the exact value, of one of the types that a [Table] holds.
func (r Row) Value(name string) any { return table.Export(r.column(name).At(r.index)) }

// IsGap reports whether the value is nil or NaN.
func (r Row) IsGap(name string) bool { return r.column(name).Kind(r.index) == column.Gap }

// Text returns any value as text. A number or a date is as it was written, and nil is "".
func (r Row) Text(name string) string { return r.column(name).Text(r.index) }

// Float returns the float64 nearest to a number, a date as the days since
// 1970-01-01, or NaN for a gap.
func (r Row) Float(name string) float64 {
	f, ok := r.column(name).Float(r.index)
	if ok {
		return f
	}
	if f, ok = column.ToFloat(r.number(name)); !ok {
		panic(tooLarge(r.index, name))
	}
	return f
}

// Int returns a whole number. It panics for a gap or a fraction.
func (r Row) Int(name string) int {
	n, ok := r.column(name).Int(r.index)
	if ok {
		return n
	}
	if n, ok = column.Integer(r.BigInt(name)).(int); !ok {
		panic(errorf("row %d of column %q is too large for an int; BigInt gives it exactly", r.index, name))
	}
	return n
}

// BigInt returns a whole number of any size. It panics for a gap or a fraction.
func (r Row) BigInt(name string) *big.Int {
	r.requireValue(name)
	v := r.number(name)
	switch v := v.(type) {
	case int:
		return big.NewInt(int64(v))
	case *big.Int:
		return new(big.Int).Set(v)
	}
	f, ok := column.ToFloat(v)
	if !ok || column.KindOf(v) == column.Date || math.Abs(f) >= column.ExactFloats || f != math.Trunc(f) {
		panic(errorf("row %d of column %q is not an exact whole number: %s; Float gives it", r.index, name, r.Text(name)))
	}
	return big.NewInt(int64(f))
}

// Bool returns a value that is true or false. It panics for a gap.
func (r Row) Bool(name string) bool {
	r.requireValue(name)
	b, ok := r.column(name).At(r.index).(bool)
	if !ok {
		panic(errorf("row %d of column %q is neither true nor false: %s", r.index, name, r.Text(name)))
	}
	return b
}

// String returns the row as in "size=4 time=60".
func (r Row) String() string {
	if r.table == nil {
		return ""
	}
	return r.table.data().RowString(r.index)
}

func (r Row) column(name string) *column.Column {
	if r.table == nil {
		panic(errorf("the row belongs to no table: get one from Table.Row, Filter or WithColumn"))
	}
	return r.table.column(name)
}

// number returns the value if it is a number, or else the number that it spells.
func (r Row) number(name string) any {
	c := r.column(name)
	if c.Kind(r.index) != column.Text {
		return c.At(r.index)
	}
	v, ok := tablefile.ParseWritten(c, c.Text(r.index))
	if !ok && c.Doubt != nil {
		panic(c.Doubt.Err)
	}
	if !ok {
		panic(errorf("row %d of column %q is not a number: %s; Text gives it", r.index, name, c.Text(r.index)))
	}
	return v
}

func (r Row) requireValue(name string) {
	if r.IsGap(name) {
		panic(errorf("row %d of column %q is a gap; test for one with IsGap", r.index, name))
	}
}
