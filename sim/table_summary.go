package sim

// This file holds the statistics of columns, by group and for a whole table.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Sum returns a row for each group: the values that its rows share, and the sum of
// each named column, under its own name. Sums are exact, for integers of any size
// and for decimals as they are typed. Gaps are left out, and a sum of none is a gap.
//
//	t.GroupBy("region").Sum("revenue", "units")
//
// A sum of computed fractions has 15 digits. Durations count in seconds, and dates have no
// sum.
func (g *Groups) Sum(columns ...string) *Table {
	return g.aggregate("Sum", columns, func(name string) *column.Column {
		return g.sums(name, g.table.addends(name), (*table.Sum).Total)
	})
}

// Mean is like Sum, for the mean of numbers or of dates. It has 15 digits, or more
// if the numbers themselves are that long.
func (g *Groups) Mean(columns ...string) *Table {
	return g.aggregate("Mean", columns, func(name string) *column.Column {
		c := g.table.measured(name)
		if holdsDates(c) {
			return g.collect(func(rows []int) any { return table.Summarize(c, rows).Mean })
		}
		return g.sums(name, c, (*table.Sum).Mean)
	})
}

// Min is like Sum, for the least number or the earliest date, as it was written.
func (g *Groups) Min(columns ...string) *Table {
	return g.aggregate("Min", columns, func(name string) *column.Column { return g.extremes(name, -1) })
}

// Max is like Sum, for the greatest number or the latest date, as it was written.
func (g *Groups) Max(columns ...string) *Table {
	return g.aggregate("Max", columns, func(name string) *column.Column { return g.extremes(name, +1) })
}

// Sum returns one row with the sum of each named column. See [Groups.Sum].
func (t *Table) Sum(columns ...string) *Table { return t.GroupBy().Sum(columns...) }

// Mean returns one row with the mean of each named column. See [Groups.Mean].
func (t *Table) Mean(columns ...string) *Table { return t.GroupBy().Mean(columns...) }

// Min returns one row with the least value of each named column. See [Groups.Min].
func (t *Table) Min(columns ...string) *Table { return t.GroupBy().Min(columns...) }

// Max returns one row with the greatest value of each named column. See [Groups.Max].
func (t *Table) Max(columns ...string) *Table { return t.GroupBy().Max(columns...) }

// aggregate returns the groups' keys, and what statistic makes of each named column.
func (g *Groups) aggregate(method string, names []string, statistic func(name string) *column.Column) *Table {
	g.table.requireColumns(method, names)
	t := g.keys(names...)
	for _, name := range names {
		t.add(name, statistic(name))
	}
	return t
}

// requireColumns panics unless a method was given one or more different names.
func (t *Table) requireColumns(method string, names []string) {
	if len(names) == 0 {
		panic(errorf("%s needs one or more of the columns %s", method, strings.Join(t.names, ", ")))
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			panic(errorf("%s got the column %q twice", method, name))
		}
	}
}

// measured returns a column for a statistic: all numbers or all dates, and no total.
func (t *Table) measured(name string) *column.Column {
	t.refuseTotals(name)
	c := t.numbers(name)
	if holdsDates(c) && c.Holds(column.Number) {
		panic(errorf("column %q holds both dates and numbers; Filter can leave out either", name))
	}
	return c
}

// addends is measured for a sum.
func (t *Table) addends(name string) *column.Column {
	c := t.measured(name)
	if holdsDates(c) {
		panic(errorf("column %q holds dates or times of day, which have no sum; Min, Max and Mean take them", name))
	}
	return c
}

// collect returns a column with a value for each group.
func (g *Groups) collect(value func(rows []int) any) *column.Column {
	b := column.Builder{Capacity: len(g.rows)}
	b.UseExponents()
	for _, rows := range g.rows {
		b.Append(value(rows))
	}
	return b.Column()
}

// sums returns what result makes of each group's sum.
func (g *Groups) sums(name string, c *column.Column, result func(*table.Sum) any) *column.Column {
	return g.collect(func(rows []int) any {
		var sum table.Sum
		for _, row := range rows {
			add(&sum, name, c, row)
		}
		return result(&sum)
	})
}

func add(sum *table.Sum, name string, c *column.Column, row int) {
	if !sum.Add(c, row) {
		panic(errorf("row %d of column %q cannot be added exactly: its power of ten is past the limit of %d", row, name, table.MaxExponent))
	}
}

// extremes returns each group's least value if sign is -1, and its greatest if it is +1.
func (g *Groups) extremes(name string, sign int) *column.Column {
	c, best := g.table.measured(name), slices.Repeat([]int{-1}, len(g.rows))
	for i, rows := range g.rows {
		var extreme any
		for _, row := range rows {
			if v := c.At(row); column.KindOf(v) != column.Gap && (extreme == nil || column.Compare(v, extreme) == sign) {
				best[i], extreme = row, v
			}
		}
	}
	return c.Take(best)
}

// Summary returns a row for each group: the values that its rows share, and
// then these statistics of a column of numbers or dates:
//
//	n                         the number of values, without the gaps
//	mean, sd                  their mean, and their sample standard deviation
//	ci_low, ci_high           the 95% confidence interval of the mean, by Student's t
//	min, q1, median, q3, max  their quartiles, interpolated
//
// A statistic that needs more values than there are is a gap. The sd of dates is
// in days. Given several columns, it returns a row for each in each group, with
// its name under "column".
//
// Quartiles are as NumPy and R define them, and those of integers are exact at any size.
// The rest is rounded to 15 digits, and from 1e15 up is written with an exponent.
// Statistics of dates are dates, to the second.
func (g *Groups) Summary(columns ...string) *Table {
	g.table.requireColumns("Summary", columns)
	measured := lists.Map(columns, g.table.measured)
	summaries, groups := make([]table.Summary, len(g.rows)*len(columns)), make([]int, len(g.rows)*len(columns))
	parallel.Each(len(summaries), g.table.len*len(columns), func(i int) {
		groups[i] = i / len(columns)
		summaries[i] = table.Summarize(measured[i%len(columns)], g.rows[groups[i]])
	})
	names, first := []string{"column", "n", "mean", "sd", "ci_low", "ci_high", "min", "q1", "median", "q3", "max"}, 0
	if len(columns) == 1 {
		first = 1
	}
	t := g.keys(names[first:]...).take(groups)
	t.addRows(names[first:], len(summaries), func(i int) []any {
		s := summaries[i]
		return []any{columns[i%len(columns)], s.N, s.Mean, s.SD, s.Low, s.High, s.Min, s.Q1, s.Median, s.Q3, s.Max}[first:]
	})
	return t
}

// addRows appends columns of n statistics, which row gives a row at a time.
func (t *Table) addRows(names []string, n int, row func(i int) []any) {
	builders := make([]column.Builder, len(names))
	for i := range n {
		for c, v := range row(i) {
			builders[c].Append(v)
		}
	}
	for c, name := range names {
		builders[c].UseExponents()
		t.add(name, builders[c].Column())
	}
}

// Summary returns a row of statistics for each named column. See [Groups.Summary].
func (t *Table) Summary(columns ...string) *Table { return t.GroupBy().Summary(columns...) }

// Describe returns a row for each column: its name; its type; n, the number of
// its values; the number of its gaps; how many of the values are distinct; and,
// if they are numbers or dates, their mean, sd, min, median and max.
func (t *Table) Describe() *Table {
	t.refuseTotals()
	names := []string{"column", "type", "n", "gaps", "distinct", "mean", "sd", "min", "median", "max"}
	description, rows := &Table{lang: t.lang}, lists.Indexes(t.len)
	description.addRows(names, len(t.columns), func(i int) []any {
		c := t.columns[i]
		typ, n := table.TypeAndCount(c)
		var s table.Summary
		if !c.Holds(column.Text) && typ != "mixed" {
			s = table.Summarize(c, rows)
		}
		return []any{t.names[i], typ, n, t.len - n, c.Key().Count - 1, s.Mean, s.SD, s.Min, s.Median, s.Max}
	})
	return description
}
