package sim

import (
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/summary"
)

// Groups are the rows of a table, split by the values in some columns. They come
// in rising order of those values. Rows with a gap there are a group too, the first.
type Groups struct {
	table *Table
	by    []string
	rows  [][]int // of each group, rising
}

// GroupBy splits the rows into groups that are equal in the named columns. With
// no names, the whole table is one group.
func (t *Table) GroupBy(columns ...string) *Groups {
	if len(columns) == 0 {
		return &Groups{t, nil, [][]int{column.Rows(t.len)}}
	}
	return &Groups{t, slices.Clone(columns), column.Group(t.len, t.columnsNamed(columns))}
}

// Len returns the number of groups.
func (g *Groups) Len() int { return len(g.rows) }

// Group returns the rows of one group, counted from 0 in the order of Count.
func (g *Groups) Group(i int) *Table {
	if i < 0 || i >= len(g.rows) {
		panic(errorf("no group %d: there are %d, counted from 0", i, len(g.rows)))
	}
	return g.table.take(g.rows[i])
}

// Count returns a row for each group: the values that its rows share, and in the
// column count the number of those rows.
func (g *Groups) Count() *Table {
	var counts column.Builder
	for _, rows := range g.rows {
		counts.AppendInt(len(rows))
	}
	t := g.keys("count")
	t.add("count", counts.Column())
	return t
}

// Table is Count. It is what a cell shows for the groups.
func (g *Groups) Table() *Table { return g.Count() }

// String returns the text of Count.
func (g *Groups) String() string { return g.Count().String() }

// Summary returns a row for each group: the values that its rows share, and
// then these statistics of a column of numbers:
//
//	n                         the number of values, without the gaps
//	mean, sd                  their mean, and their sample standard deviation
//	ci_low, ci_high           the 95% confidence interval of the mean, by Student's t
//	min, q1, median, q3, max  their quartiles, interpolated
//
// A statistic that needs more values than there are is a gap.
func (g *Groups) Summary(name string) *Table {
	names := []string{"n", "mean", "sd", "ci_low", "ci_high", "min", "q1", "median", "q3", "max"}
	t, c := g.keys(names...), g.table.numbers(name)
	t.addRows(names, len(g.rows), func(i int) []any {
		s := summary.Of(c, g.rows[i])
		return []any{s.N, s.Mean, s.SD, s.Low, s.High, s.Min, s.Q1, s.Median, s.Q3, s.Max}
	})
	return t
}

// keys returns a row for each group with the values that its rows share. A
// column whose name is reserved for the caller gains the prefix "group_".
func (g *Groups) keys(reserved ...string) *Table {
	t, firsts := new(Table), make([]int, 0, len(g.rows))
	for _, rows := range g.rows {
		firsts = append(firsts, rows[:min(len(rows), 1)]...)
	}
	for _, name := range g.by {
		c := g.table.column(name).Take(firsts)
		if slices.Contains(reserved, name) {
			name = "group_" + name
		}
		t.add(name, c)
	}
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

// Summary returns one row of the statistics of a column. See [Groups.Summary].
func (t *Table) Summary(column string) *Table { return t.GroupBy().Summary(column) }

// Describe returns a row for each column: its name; its type; n, the number of
// its values; the number of its gaps; how many of the values are distinct; and,
// if they are numbers, their mean, sd, min, median and max.
func (t *Table) Describe() *Table {
	names := []string{"column", "type", "n", "gaps", "distinct", "mean", "sd", "min", "median", "max"}
	description, rows := new(Table), column.Rows(t.len)
	description.addRows(names, len(t.columns), func(i int) []any {
		c := t.columns[i]
		var s summary.Summary
		if !c.Holds(column.Text) {
			s = summary.Of(c, rows)
		}
		typ, n := typeAndCount(c)
		return []any{t.names[i], typ, n, t.len - n, c.Key().Count - 1, s.Mean, s.SD, s.Min, s.Median, s.Max}
	})
	return description
}

// typeAndCount returns the type of a column's values, and how many are not gaps.
func typeAndCount(c *column.Column) (typ string, n int) {
	seen := make(map[string]bool)
	for row := range c.Len() {
		if c.Kind(row) != column.Gap {
			typ, n = typeName(c.At(row)), n+1
			seen[typ] = true
		}
	}
	switch {
	case n == 0:
		return "empty", 0
	case len(seen) == 1:
		return typ, n
	case !c.Holds(column.Text):
		return "number", n
	}
	return "mixed", n
}

func typeName(v any) string {
	switch v.(type) {
	case int, *big.Int:
		return "integer"
	case bool:
		return "boolean"
	case string:
		return "text"
	}
	return "number"
}
