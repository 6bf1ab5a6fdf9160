package sim

// This file holds the methods for columns of dates.

import (
	"time"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Time returns a date, or the date that a value spells with its year first. One
// that was written without a zone is in UTC, and a time of day is on 1970-01-01.
// A gap is the zero time.
func (r Row) Time(name string) time.Time { return r.date(name).At }

// Times returns a column of dates, each as [Row.Time] does.
func (t *Table) Times(name string) []time.Time {
	t.column(name)
	return lists.Of(t.len, func(row int) time.Time { return Row{table: t, index: row}.Time(name) })
}

// HoldsDates reports whether a column has dates and nothing else but gaps, and
// whether those are all times of day, such as 09:30.
func (t *Table) HoldsDates(name string) (dates, timesOfDay bool) { return t.settled(name).HoldsDates() }

// Period returns the table with each date in a column cut to its "day", "week",
// "month", "quarter" or "year", ready for GroupBy. These are written 2024-01-31,
// as the week's Monday, 2024-01, 2024-Q1 and 2024.
func (t *Table) Period(name, period string) *Table {
	unit, ok := table.Periods[period]
	if !ok {
		panic(errorf(`a period is "day", "week", "month", "quarter" or "year", not %q`, period))
	}
	c, b := t.column(name), column.Builder{Capacity: t.len}
	if c.Holds(column.Text) {
		t.refuseTotals(name)
	}
	for row := range t.len {
		if c.Kind(row) == column.Gap {
			b.Append(nil)
			continue
		}
		date := Row{table: t, index: row}.date(name)
		if date.Unit == column.TimeOfDay || date.Unit > max(unit, column.Week) {
			panic(errorf("row %d of column %q is %s, which is in no one %s", row, name, date, period))
		}
		b.Append(date.Period(unit))
	}
	return t.with(name, b.Column())
}

func (r Row) date(name string) column.Time {
	c := r.column(name)
	date, ok := c.Time(r.index)
	if ok || c.Kind(r.index) == column.Gap {
		return date
	}
	if date, ok = column.ParseDate(c.Text(r.index), column.Digits); !ok {
		r.table.settled(name)
		panic(errorf(`row %d of column %q is not a date with its year first: %s; LoadTable reads others when given their order, as in sim.AsDates("dmy", %[2]q)`,
			r.index, name, c.Text(r.index)))
	}
	return date
}
