package sim

// This file keeps rows that are totals of other rows out of statistics.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// DropTotals returns the table without the rows that are totals of others. See
// [Table.CheckTotals]. A column of dates or numbers that was text only because
// of their labels becomes what it is.
func (t *Table) DropTotals() *Table {
	if len(t.totals) == 0 {
		return t
	}
	data := t.takeIf(func(row int) bool {
		_, isTotal := totals.At(t.totals, row)
		return !isTotal
	})
	for i, c := range t.columns {
		if !slices.ContainsFunc(t.totals, func(r totals.Row) bool { return totals.IsLabel(c.Text(r.Index)) }) {
			continue
		}
		if labels := data.columns[i]; !labels.Holds(column.Text) {
			data.columns[i] = column.Concat(labels) // stores the dates compactly
		} else if numbers, ok := table.AsNumbers(labels); ok {
			data.columns[i] = numbers
		} else if dates, ok := table.AsDates(labels, column.Evident); ok {
			data.columns[i] = dates
		}
	}
	return data
}

// KeepTotals returns the table with its totals as data, which statistics and
// charts count like any other row.
func (t *Table) KeepTotals() *Table {
	kept := *t
	kept.totals = slices.Clone(t.totals)
	for i := range kept.totals {
		kept.totals[i].Kept = true
	}
	return &kept
}

// CheckTotals returns the error that a statistic or a chart of the named columns
// gives if it would count a total together with other rows. With no names, it is
// the error of counting rows.
//
// A total is a row whose label says so, as "Total" or "소계" does, or is empty, and
// which in some column is the sum of other rows. It stays one when the table is
// sorted, cut or joined, until DropTotals or KeepTotals says what to do with it.
//
// The words include total, subtotal, sum, all, 합계, 총계, 소계, 계, 전체 and 전국. The sum may be of
// all the other rows, of a run of rows above or below, or of those that share its other
// labels. It may be off by rounding, or by 1% if it has such a word. Subtotals count only
// if at least half of the rows that are labelled like them add up. A mean at the foot,
// labelled average or 평균, counts too. Totals on their own, as after Where("sex", "Total"),
// are data.
func (t *Table) CheckTotals(columns ...string) error {
	const mostNamed = 3
	counted := t.columnsNamed(columns)
	var rows []string
	for _, r := range t.totals {
		hasValue := func(c *column.Column) bool { return c.Kind(r.Index) != column.Gap }
		switch {
		case r.Kept || len(counted) > 0 && !slices.ContainsFunc(counted, hasValue):
		case r.Label == "":
			rows = append(rows, fmt.Sprintf("%d (no label)", r.Index))
		default:
			rows = append(rows, fmt.Sprintf("%d (%q)", r.Index, r.Label))
		}
	}
	switch {
	case len(rows) == 0:
		return nil
	case len(rows) == 1:
		return errorf("row %s is a total of other rows, which would count twice; call DropTotals() on the table to leave it out, or KeepTotals() to count it", rows[0])
	case len(rows) > mostNamed:
		rows = append(rows[:mostNamed], fmt.Sprintf("%d more", len(rows)-mostNamed))
	}
	return errorf("rows %s and %s are totals of other rows, which would count twice; call DropTotals() on the table to leave them out, or KeepTotals() to count them",
		strings.Join(rows[:len(rows)-1], ", "), rows[len(rows)-1])
}

// refuseTotals panics with the error of CheckTotals.
func (t *Table) refuseTotals(columns ...string) {
	if err := t.CheckTotals(columns...); err != nil {
		panic(err)
	}
}

// inspected notes what is special in a table that was just made from a user's rows:
// the columns of rules if it is a sweep's, and otherwise its totals.
func (t *Table) inspected() *Table {
	rules := t.sweepRules()
	for _, rule := range rules {
		t.column(rule.Name).Rule = rule
	}
	if rules == nil {
		t.totals = totals.Find(t.columns)
	} else {
		t.sweepOrder = inSweepOrder
	}
	return t
}

// totalsAmong returns the totals of a table that has the given rows of t. Row -1 is none.
func (t *Table) totalsAmong(rows []int) []totals.Row {
	if len(t.totals) == 0 {
		return nil
	}
	var among []totals.Row
	for i, row := range rows {
		if r, ok := totals.At(t.totals, row); ok {
			r.Index = i
			among = append(among, r)
		}
	}
	return among
}

// isSweep reports whether the table has a sweep's rules. Its rows are runs, never totals.
func (t *Table) isSweep() bool {
	return slices.ContainsFunc(t.columns, func(c *column.Column) bool { return c.Rule != nil })
}

// keepsTotals reports whether the user has asked to count any total.
func (t *Table) keepsTotals() bool {
	return slices.ContainsFunc(t.totals, func(r totals.Row) bool { return r.Kept })
}
