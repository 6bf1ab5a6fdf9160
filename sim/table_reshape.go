package sim

// This file holds the methods that add columns, and that combine tables.

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// WithColumn returns the table with a column that holds what compute returns for
// each row. It replaces the column of that name, or else comes last.
//
//	t.WithColumn("density", func(r sim.Row) float64 { return r.Float("fish") / 400 })
//
// compute is a function from a Row to a number, a string, or anything else that
// a field may be for [NewTable]. Both nil and NaN make a gap.
func (t *Table) WithColumn(name string, compute any) *Table {
	if name == "" {
		panic(errorf("a column needs a name"))
	}
	valueOf := rowFunc(compute)
	b := column.Builder{Capacity: t.len}
	b.UseExponents()
	for row := range t.len {
		if v := valueOf(Row{t, row}); column.KindOf(v) != column.Gap {
			b.Append(v)
		}
		b.PadTo(row + 1)
	}
	with := &Table{t.len, t.names, slices.Clone(t.columns)}
	if i := slices.Index(t.names, name); i >= 0 {
		with.columns[i] = b.Column()
	} else {
		with.add(name, b.Column())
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
	return func(r Row) any { return tableValue(f.Call([]reflect.Value{reflect.ValueOf(r)})[0]) }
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

// Stack returns the table's rows followed by those of the others. Columns are
// matched by name, and one that a table lacks has gaps in that table's rows.
func (t *Table) Stack(others ...*Table) *Table {
	if slices.Contains(others, nil) {
		panic(errorf("Stack needs tables, not nil"))
	}
	tables, stacked := append([]*Table{t}, others...), new(Table)
	for _, table := range tables {
		for _, name := range table.names {
			if !slices.Contains(stacked.names, name) {
				stacked.add(name, stackColumn(tables, name))
			}
		}
	}
	return stacked
}

func stackColumn(tables []*Table, name string) *column.Column {
	parts := make([]*column.Column, len(tables))
	for i, t := range tables {
		if slices.Contains(t.names, name) {
			parts[i] = t.column(name)
		} else {
			parts[i] = column.Nils(t.len)
		}
	}
	return column.Concat(parts...)
}

// Join returns a row for each pair of rows, one from each table, that are equal
// in the named columns. A gap equals nothing. Rows keep the order of t, and
// other's remaining columns follow t's, with "_2" added to a name that is taken.
func (t *Table) Join(other *Table, on ...string) *Table { return t.join(other, on, false) }

// LeftJoin is Join, but keeps the rows of t that have no match, with gaps in
// other's columns.
func (t *Table) LeftJoin(other *Table, on ...string) *Table { return t.join(other, on, true) }

func (t *Table) join(other *Table, on []string, keepUnmatched bool) *Table {
	if other == nil || len(on) == 0 {
		panic(errorf("a join needs another table and the columns to match, as in Join(other, \"board\"); this table has %s", strings.Join(t.names, ", ")))
	}
	matches := t.matches(other, on)
	total, limit := 0, column.MaxCells/(len(t.names)+len(other.names))
	for row := range matches {
		if len(matches[row]) == 0 && keepUnmatched {
			matches[row] = []int{-1}
		}
		if total += len(matches[row]); total > max(limit, t.len, other.len) {
			panic(errorf("the join would pass the limit of %d values, since many rows share their %s; match on more columns",
				column.MaxCells, strings.Join(on, " and ")))
		}
	}
	left, right := make([]int, 0, total), make([]int, 0, total)
	for row := range matches {
		for _, match := range matches[row] {
			left, right = append(left, row), append(right, match)
		}
	}
	joined := t.take(left)
	for i, name := range other.names {
		if slices.Contains(on, name) {
			continue
		}
		if slices.Contains(t.names, name) {
			name = unusedName(name, slices.Concat(joined.names, other.names))
		}
		joined.add(name, other.columns[i].Take(right))
	}
	return joined
}

// matches returns, for each row of t, the rows of other that equal it in the
// named columns.
func (t *Table) matches(other *Table, on []string) [][]int {
	keys := make([]*column.Column, len(on)) // t's rows, then other's
	for i, name := range on {
		left, right := t.column(name), other.column(name)
		if onlyHolds(left, column.Number) && onlyHolds(right, column.Text) || onlyHolds(left, column.Text) && onlyHolds(right, column.Number) {
			panic(errorf("column %q holds numbers in one table and text in the other, so no rows match; WithColumn can convert it", name))
		}
		keys[i] = column.JoinKeys(left, right)
	}
	matches := make([][]int, t.len)
	for _, rows := range column.Group(t.len+other.len, keys) {
		if slices.ContainsFunc(keys, func(c *column.Column) bool { return c.Kind(rows[0]) == column.Gap }) {
			continue
		}
		split, _ := slices.BinarySearch(rows, t.len)
		for i := split; i < len(rows); i++ {
			rows[i] -= t.len
		}
		for _, row := range rows[:split] {
			matches[row] = rows[split:]
		}
	}
	return matches
}

// onlyHolds reports whether a column has numbers and no text, or the reverse.
func onlyHolds(c *column.Column, kind column.Kind) bool {
	return c.Holds(kind) && c.Holds(column.Number) != c.Holds(column.Text)
}

// unusedName adds "_2" to a name, or a higher number if that is taken too.
func unusedName(name string, taken []string) string {
	for n := 2; ; n++ {
		if numbered := name + "_" + column.Format(n); !slices.Contains(taken, numbered) {
			return numbered
		}
	}
}

// Pivot lays one column out as a grid, with a row for each value of the column
// down and a column for each value of across, both in rising order. A pair that
// no row has is a gap. Pivot panics if several rows have the same pair, so
// summarize those first:
//
//	t.GroupBy("size", "smell").Summary("growth").Pivot("size", "smell", "mean")
func (t *Table) Pivot(down, across, values string) *Table {
	const maxColumns = 10_000
	downs, acrosses, cells := t.GroupBy(down), t.GroupBy(across), t.column(values)
	if acrosses.Len() > maxColumns || acrosses.Len() > column.MaxCells/max(downs.Len(), 1) {
		panic(errorf("a pivot may have %d columns and %d values, not %d rows of %d columns", maxColumns, column.MaxCells, downs.Len(), acrosses.Len()))
	}
	place := make([]int, t.len) // each row's row in the pivot
	for i, rows := range downs.rows {
		for _, row := range rows {
			place[row] = i
		}
	}
	pivot := downs.keys()
	for _, rows := range acrosses.rows {
		heading := t.Row(rows[0]).Text(across)
		source := slices.Repeat([]int{-1}, downs.Len())
		for _, row := range rows {
			if source[place[row]] >= 0 {
				panic(errorf("several rows have %s=%s and %s=%s; summarize them first, as in GroupBy(%[1]q, %[3]q).Summary(%[5]q).Pivot(%[1]q, %[3]q, \"mean\")",
					down, t.Row(row).Text(down), across, heading, values))
			}
			source[place[row]] = row
		}
		if heading = cmp.Or(heading, "(gap)"); slices.Contains(pivot.names, heading) {
			heading = unusedName(heading, pivot.names)
		}
		c := cells.Take(source)
		c.Pivot.Across, c.Pivot.Values = across, values
		pivot.add(heading, c)
	}
	return pivot
}

// PivotOf returns the arguments of the [Table.Pivot] that made a column, for the
// labels of a chart. They are empty for any other column.
func (t *Table) PivotOf(column string) (across, values string) {
	from := t.column(column).Pivot
	return from.Across, from.Values
}
