package sweep

import (
	"slices"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Results are the rows of a sweep.
type Results[Row any] struct {
	Rows []Row

	rules  []string
	curves int // the number of boards whose rows have a curve

	once  sync.Once
	table *sim.Table
}

// Table returns the rows as a table, which is made when first asked for.
func (r *Results[Row]) Table() *sim.Table {
	r.once.Do(func() { r.table = newTable(r.Rows) })
	return r.table
}

// Locate returns the board and the rules of a row, as a Player is given them.
func (r *Results[Row]) Locate(row int) (board, rules int) {
	validate.Require(validate.Range("the row", row, 0, len(r.Rows)-1))
	return row / len(r.rules), row % len(r.rules)
}

// Find returns the number of the row that a row of another table came from: the one
// that it equals in every column that they share. first is the number of the first board.
func (r *Results[Row]) Find(row sim.Row, first int) int {
	table := r.Table()
	shared := slices.DeleteFunc(row.Columns(), func(name string) bool { return !slices.Contains(table.Columns(), name) })
	if !slices.Contains(shared, "board") {
		panic(validate.Errorf("the row has no column board, so it leads to no one run; take it from the sweep's table"))
	}
	board := row.Int("board") - first
	if board < 0 || board >= len(r.Rows)/len(r.rules) {
		panic(validate.Errorf("the row is not from this sweep, which has no board %s", row.Text("board")))
	}
	matches := lists.Of(len(r.rules), func(rules int) int { return board*len(r.rules) + rules })
	for _, name := range table.Columns() {
		if !slices.Contains(shared, name) {
			continue
		}
		if matches = slices.DeleteFunc(matches, func(i int) bool { return table.Row(i).Text(name) != row.Text(name) }); len(matches) == 0 {
			panic(validate.Errorf("no run of board %s has the row's %s, %s: the row is from another sweep, or that column was changed", row.Text("board"), name, row.Text(name)))
		}
	}
	for _, name := range table.Columns() {
		if slices.ContainsFunc(matches, func(i int) bool { return table.Row(i).Text(name) != table.Row(matches[0]).Text(name) }) {
			panic(validate.Errorf("the row fits %d runs of board %s, since it has no column %s; keep that in the table", len(matches), row.Text("board"), name))
		}
	}
	return matches[0]
}

// Summary is [sim.Groups.Summary] with a group for each set of rules, in their order.
func (r *Results[Row]) Summary(columns ...string) *sim.Table {
	table := r.Table()
	table.Select(columns...) // refuses a wrong name before there is a column rules to list
	return table.WithColumn("rules", func(row sim.Row) int { return row.Index() % len(r.rules) }).
		GroupBy("rules").Summary(columns...).
		WithColumn("rules", func(row sim.Row) string { return r.rules[row.Int("rules")] })
}
