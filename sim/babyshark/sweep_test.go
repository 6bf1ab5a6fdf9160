package babyshark

import (
	"path/filepath"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestARowLeadsToItsRun(t *testing.T) {
	last := func(int) Policy { return func(_ Board, options []Candidate) int { return len(options) - 1 } }
	sweep := Sweep{
		Boards: 10, First: 7, Size: 6, Rules: []Rules{{}, Rules{}.WithStartSize(3), Rules{}.WithMealsToGrow(1)},
		Policies: []NamedPolicy{{Name: "greedy"}, {Name: "last", New: last}},
	}
	results, path := sweep.Run(), filepath.Join(t.TempDir(), "sweep.csv")
	testenv.Must(t, results.Table().Sort("-time").Save(path))
	table := sim.LoadTable(path).Where("start", "2..3").Reverse()
	for i := range results.Len() {
		row := table.Row(i)
		if got := results.RunOf(row).Answer(); got != row.Int("time") || results.BoardOf(row).SharkSize() != row.Int("start") {
			t.Errorf("%v leads to a run of %d seconds", row, got)
		}
	}
	for _, moved := range []*sim.Table{table, results.Table().Sort("-time").Select("time"), results.Table().Tail(3), results.Table().Stack(table)} {
		simtest.Refuses(t, "results.RunOf(row)", func() { results.Run(moved.Row(0).Index()) })
		if ranked := moved.WithColumn("rank", func(r sim.Row) int { return r.Index() }); ranked.Value(2, "rank") != 2 {
			t.Errorf("got the ranks %v", ranked.Texts("rank"))
		}
	}
	if got := results.Table().Head(5).Row(4).Index(); got != 4 {
		t.Errorf("an unmoved row has the index %d", got)
	}
	sweep.Seed++
	for want, row := range map[string]sim.Row{
		"has no column board":      table.Select("time").Row(0),
		"it has no column start":   table.Select("board").Row(0),
		"from another sweep":       sweep.Run().Table().Row(0),
		"which has no board 0":     Sweep{Boards: 1}.Run().Table().Row(0),
		"take it from the sweep's": {},
	} {
		simtest.Refuses(t, want, func() { results.RunOf(row) })
	}
}

func TestAPolicyThatPlaysOtherwiseIsNotReplayed(t *testing.T) {
	farthest := false
	fickle := func(int) Policy {
		return func(_ Board, options []Candidate) int {
			if farthest {
				return len(options) - 1
			}
			return 0
		}
	}
	results := Sweep{Board: Sample(4), Policies: []NamedPolicy{{Name: "fickle", New: fickle}}}.Run()
	farthest = true
	simtest.Refuses(t, `policy "fickle" played board 0 otherwise`, func() { results.Run(0) })
}
