package sim

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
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
//
// In a result that has another column of its name, one of these gains the prefix "group_".
func (t *Table) GroupBy(columns ...string) *Groups {
	if len(columns) == 0 {
		return &Groups{t, nil, [][]int{lists.Indexes(t.len)}}
	}
	return &Groups{t, slices.Clone(columns), column.Group(t.len, t.columnsNamed(columns))}
}

// In returns the groups in a language, as [Table.In] does.
func (g *Groups) In(lang string) *Groups { return &Groups{g.table.In(lang), g.by, g.rows} }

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
	g.table.refuseTotals()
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

// keys returns a row for each group with the values that its rows share. A
// column whose name is reserved for the caller gains the prefix "group_".
func (g *Groups) keys(reserved ...string) *Table {
	t, firsts := &Table{lang: g.table.lang}, g.firsts()
	for _, name := range g.by {
		c := g.table.column(name).Take(firsts)
		for slices.Contains(reserved, name) {
			name = "group_" + name
		}
		t.add(name, c)
	}
	return t
}

// firsts returns the first row of each group that has any.
func (g *Groups) firsts() []int {
	firsts := make([]int, 0, len(g.rows))
	for _, rows := range g.rows {
		firsts = append(firsts, rows[:min(len(rows), 1)]...)
	}
	return firsts
}
