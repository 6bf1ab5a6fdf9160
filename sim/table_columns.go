package sim

// This file holds the methods that add columns and rename them.

import (
	"math"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// WithColumn returns the table with a column that holds what compute returns for
// each row. It replaces the column of that name, or else comes last.
//
//	t.WithColumn("density", func(r sim.Row) float64 { return r.Float("fish") / 400 })
//
// compute is a function from a Row to a number, a string, or anything else that
// a field may be for [NewTable]. Both nil and NaN make a gap.
func (t *Table) WithColumn(name string, compute any) *Table {
	valueOf := rowFunc(compute)
	b := column.Builder{Capacity: t.len}
	b.UseExponents()
	for row := range t.len {
		if v := valueOf(Row{table: t, index: row}); column.KindOf(v) != column.Gap {
			b.Append(v)
		}
		b.PadTo(row + 1)
	}
	c := b.Column()
	with := t.with(name, c)
	if len(t.totals) == 0 && !t.isSweep() { // One may show only once text such as "10 kg" is numbers.
		with.totals = totals.FindNamed(t.columns, c)
	}
	return with
}

// rowFunc checks the argument of WithColumn, and makes it return a table's values.
func rowFunc(compute any) func(Row) any {
	f := reflect.ValueOf(compute)
	if !isFuncOf[Row](f) {
		panic(errorf("WithColumn needs a function such as func(r sim.Row) float64, not %s", describeArgument(f)))
	}
	switch compute := compute.(type) { // the usual ones, without the cost of reflection
	case func(Row) float64:
		return func(r Row) any { return compute(r) }
	case func(Row) int:
		return func(r Row) any { return compute(r) }
	case func(Row) string:
		return func(r Row) any { return compute(r) }
	}
	return func(r Row) any { return table.ValueOf(f.Call([]reflect.Value{reflect.ValueOf(r)})[0]) }
}

// isFuncOf reports whether f is a function from one In to one result.
func isFuncOf[In any](f reflect.Value) bool {
	return f.Kind() == reflect.Func && !f.IsNil() &&
		f.Type().NumIn() == 1 && f.Type().In(0) == reflect.TypeFor[In]() && f.Type().NumOut() == 1
}

func describeArgument(v reflect.Value) string {
	if !v.IsValid() || v.Kind() == reflect.Func && v.IsNil() {
		return "nil"
	}
	return v.Type().String()
}

// Log returns the natural logarithm of a number of any size, as math.Log would.
func (r Row) Log(name string) float64 { return r.logarithm(name, math.Log, math.Ln10) }

// Log10 is Log to the base 10.
func (r Row) Log10(name string) float64 { return r.logarithm(name, math.Log10, 1) }

// logarithm is log of a number that may be beyond the range of a float64.
func (r Row) logarithm(name string, log func(float64) float64, logOfTen float64) float64 {
	v := r.number(name)
	if f, ok := column.ToFloat(v); ok && (f != 0 || column.Exact(v).Sign() == 0) {
		return log(f)
	}
	return number.Log10(column.Exact(v)) * logOfTen
}

// Rename returns the table with a column under another name.
func (t *Table) Rename(from, to string) *Table {
	t.column(from)
	if requireName(to); to != from && slices.Contains(t.names, to) {
		panic(errorf("cannot rename %q to %q: the table has a column of that name", from, to))
	}
	renamed := *t
	renamed.names = slices.Clone(t.names)
	renamed.names[slices.Index(t.names, from)] = to
	return &renamed
}

// Shift returns the table with a column that holds the values of column from, so
// many rows further down, or up if rows is negative. Rows that get none have a gap.
// As in WithColumn, it replaces the column of that name, or else comes last.
//
//	t.Sort("month").Shift("previous", "revenue", 1)
func (t *Table) Shift(name, from string, rows int) *Table { return t.GroupBy().Shift(name, from, rows) }

// Shift is [Table.Shift] within each group. The table's rows keep their order.
func (g *Groups) Shift(name, from string, rows int) *Table {
	g.table.refuseTotals(from)
	source := slices.Repeat([]int{-1}, g.table.len)
	for _, group := range g.rows {
		for i, row := range group {
			if i-len(group) < rows && rows <= i {
				source[row] = group[i-rows]
			}
		}
	}
	return g.table.with(name, g.table.column(from).Take(source))
}

// RunningSum returns the table with a column that holds the sum of column from,
// from the first row to each, as exact as [Groups.Sum]. A gap adds nothing. As in
// WithColumn, it replaces the column of that name, or else comes last.
//
//	t.Sort("date").RunningSum("so_far", "revenue")
func (t *Table) RunningSum(name, from string) *Table { return t.GroupBy().RunningSum(name, from) }

// RunningSum is [Table.RunningSum] within each group. The table's rows keep their order.
func (g *Groups) RunningSum(name, from string) *Table {
	c, sums := g.table.addends(from), column.Builder{Capacity: g.table.len}
	sums.UseExponents()
	place := make([]int, g.table.len) // of each row in sums
	for _, group := range g.rows {
		var sum table.Sum
		for _, row := range group {
			add(&sum, from, c, row)
			place[row] = sums.Len()
			sums.Append(sum.Total())
		}
	}
	return g.table.with(name, sums.Column().Take(place))
}

// with returns the table with a column in place of the one of its name, or else last.
func (t *Table) with(name string, c *column.Column) *Table {
	with := *t
	with.columns = slices.Clone(t.columns)
	if i := slices.Index(t.names, name); i >= 0 {
		with.columns[i] = c
	} else {
		requireName(name)
		with.add(name, c)
	}
	return &with
}

func requireName(name string) {
	if name == "" {
		panic(errorf("a column needs a name"))
	}
}
