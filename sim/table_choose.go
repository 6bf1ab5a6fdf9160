package sim

// This file holds the methods that choose rows and put them in order.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// Filter returns the rows for which keep returns true:
//
//	t.Filter(func(r sim.Row) bool { return r.Float("fish") > 50 })
func (t *Table) Filter(keep func(r Row) bool) *Table {
	if keep == nil {
		panic(errorf("Filter needs a function, not nil"))
	}
	return t.takeIf(func(row int) bool { return keep(Row{table: t, index: row}) })
}

// Where returns the rows in which a column has the given value; nil finds the
// gaps. A date may be given as text, and a day, a month or a year finds all that
// lies in it. A sweep's column of a rule takes any spelling that --rule does, such
// as "cw", "0,2,4" or "0..5". Where panics if no row could match, as when given a
// word for a column of numbers.
//
// Text such as "1.10" asks for one spelling of a number; a Go number finds its only one, or
// else the plain one. A date with no zone is taken to be in the zone of the one that it is
// compared with. A loaded file counts as a sweep's if it has seed, board and all the rules.
func (t *Table) Where(name string, value any) *Table {
	c := t.column(name)
	if reflect.ValueOf(value).Kind() == reflect.Func {
		panic(errorf("Where takes a value, not a function; use Filter, as in Filter(func(r sim.Row) bool { return r.Float(%q) > 5 })", name))
	}
	want := table.ValueOf(reflect.ValueOf(value))
	if c.Rule != nil && column.KindOf(want) != column.Gap {
		values, err := c.Rule.Values(column.Format(want))
		if err != nil {
			panic(errorf("column %q: %v", name, err))
		}
		return t.takeIf(func(row int) bool { return values[c.Text(row)] })
	}
	matches, err := c.Matcher(want)
	if err != nil {
		panic(errorf("column %q %v", name, err))
	}
	return t.takeIf(matches)
}

// Distinct returns the first of each set of rows that are equal in the named
// columns, or in all if none is named. It keeps every column, and the rows' order.
func (t *Table) Distinct(columns ...string) *Table {
	if len(columns) == 0 {
		columns = t.names
	}
	rows := t.GroupBy(columns...).firsts()
	slices.Sort(rows)
	return t.take(rows)
}

func (t *Table) takeIf(keep func(row int) bool) *Table {
	return t.take(lists.Where(t.len, keep))
}

// take returns the given rows, in that order.
func (t *Table) take(rows []int) *Table {
	taken := &Table{len(rows), t.names, make([]*column.Column, len(t.columns)), t.totalsAmong(rows), t.sweepOrder, t.lang}
	for i := 0; i < len(rows) && taken.sweepOrder == inSweepOrder; i++ {
		if rows[i] != i {
			taken.sweepOrder = outOfSweepOrder
		}
	}
	parallel.Each(len(t.columns), len(rows)*len(t.columns), func(i int) { taken.columns[i] = t.columns[i].Take(rows) })
	// Totals that are left alone are the data, unless some are totals of the rest.
	if len(taken.totals) == taken.len && taken.len > 0 && !taken.keepsTotals() {
		taken.totals = totals.Find(taken.columns)
	}
	return taken
}

// Sort returns the rows in rising order of the first column, then of the second,
// and so on. A minus before a name, as in "-time", makes that order falling.
// Equal rows keep their order, and a gap counts as less than any value.
func (t *Table) Sort(columns ...string) *Table {
	if len(columns) == 0 {
		panic(errorf("Sort needs one or more of the columns %s", strings.Join(t.names, ", ")))
	}
	keys := make([]column.Key, len(columns))
	for i, name := range columns {
		if rest, falling := strings.CutPrefix(name, "-"); falling && !slices.Contains(t.names, name) {
			keys[i] = t.settled(rest).Order()
			keys[i].Reverse()
		} else {
			keys[i] = t.settled(name).Order()
		}
	}
	return t.take(column.Sort(t.len, keys))
}

// SortBy is Sort for one column.
func (t *Table) SortBy(column string) *Table { return t.Sort(column) }

// Reverse returns the rows from last to first.
func (t *Table) Reverse() *Table {
	rows := lists.Indexes(t.len)
	slices.Reverse(rows)
	return t.take(rows)
}

// Head returns the first n rows, or all if there are fewer.
func (t *Table) Head(n int) *Table { return t.take(lists.Indexes(t.atMost(n))) }

// Tail returns the last n rows, or all if there are fewer.
func (t *Table) Tail(n int) *Table {
	n = t.atMost(n)
	return t.take(lists.Of(n, func(i int) int { return t.len - n + i }))
}

func (t *Table) atMost(rows int) int {
	if rows < 0 {
		panic(errorf("the number of rows must be 0 or more, not %d", rows))
	}
	return min(rows, t.len)
}
