package sim

// This file holds the methods that combine tables, and Pivot.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// Stack returns the table's rows followed by those of the others. Columns are
// matched by name, and one that a table lacks has gaps in that table's rows.
// Amounts in different units, such as $5 and 5원, make a column of text, as in a file.
func (t *Table) Stack(others ...*Table) *Table {
	if slices.Contains(others, nil) {
		panic(errorf("Stack needs tables, not nil"))
	}
	tables := append([]*Table{t}, others...)
	stacked := stack(tables)
	stacked.lang = t.lang
	if slices.ContainsFunc(tables, func(t *Table) bool { return t.sweepOrder != noSweep }) {
		stacked.sweepOrder = outOfSweepOrder
	}
	if !stacked.keepsTotals() && !stacked.isSweep() { // One table may be the total of another.
		stacked.totals = totals.Merge(stacked.totals, totals.Find(stacked.columns))
	}
	return stacked
}

func stack(tables []*Table) *Table {
	parts := lists.Map(tables, (*Table).data)
	stacked, first := new(Table), 0
	for _, t := range tables {
		for _, name := range t.names {
			if !slices.Contains(stacked.names, name) {
				stacked.add(name, table.Stack(parts, name))
			}
		}
		for _, r := range t.totals {
			r.Index += first
			stacked.totals = append(stacked.totals, r)
		}
		first += t.len
	}
	return stacked
}

// Join returns a row for each pair of rows, one from each table, that are equal
// in the named columns. A gap equals nothing. Rows keep the order of t, and
// other's remaining columns follow t's, with "_2" added to a name that is taken.
//
// Dates compare as in [Table.Where]. To join months with days, call [Table.Period] first.
// The result may have up to 100 million values.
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
	joined.totals = totals.Merge(joined.totals, other.totalsAmong(right))
	for i, name := range other.names {
		if slices.Contains(on, name) {
			continue
		}
		if slices.Contains(t.names, name) {
			name = table.UnusedName(name, slices.Concat(joined.names, other.names))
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
		var err error
		if keys[i], err = table.JoinKeys(name, t.settled(name), other.settled(name)); err != nil {
			panic(errorf("%v", err))
		}
	}
	return table.Matches(keys, t.len, other.len)
}

// Pivot lays one column out as a grid, with a row for each value of the column
// down and a column for each value of across, both in rising order. A pair that
// no row has is a gap. Pivot panics if several rows have the same pair, so
// summarize those first:
//
//	t.GroupBy("size", "smell").Mean("growth").Pivot("size", "smell", "growth")
func (t *Table) Pivot(down, across, values string) *Table {
	const maxColumns = 10_000
	t.refuseTotals(values)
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
				panic(errorf("several rows have %s=%s and %s=%s; summarize them first, as in GroupBy(%[1]q, %[3]q).Sum(%[5]q) or Mean(%[5]q)",
					down, t.Row(row).Text(down), across, heading, values))
			}
			source[place[row]] = row
		}
		if heading = cmp.Or(heading, "(gap)"); slices.Contains(pivot.names, heading) {
			heading = table.UnusedName(heading, pivot.names)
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
