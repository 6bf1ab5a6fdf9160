package babyshark

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestHistory(t *testing.T) {
	sea := Sample(3)
	run := sea.Run()
	// Of the three shortest paths, up comes before right.
	testenv.Equal(t, fmt.Sprint(run.Meal(1)), "{1 3 (1,4) 1 3 2 [(3,3) (2,3) (1,3) (1,4)]}")
	for second, want := range map[int]int{0: 2, 8: 2, 9: 3, 14: 3} {
		if got := run.SharkSize(second); got != want {
			t.Errorf("at second %d the size is %d, want %d", second, got, want)
		}
	}
	if !sea.Equal(Sample(3)) || !run.Board(0).Equal(sea) {
		t.Error("the run changed its board")
	}
	if _, err := run.Board(1).Input(); err == nil {
		t.Error("Input dropped a meal in silence")
	}
}

func TestSizeGrowsPastSeven(t *testing.T) {
	rows := slices.Collect(slices.Chunk(append(slices.Repeat([]int{1}, 35), 9), 6))
	run := New(rows).Run()
	if got := run.Meal(run.Len()).SharkSize; got != 9 { // 2+3+...+8 is 35
		t.Errorf("got size %d, want 9", got)
	}
}

func TestDistancesAndCandidates(t *testing.T) {
	sea := New([][]int{
		{1, 3, 1},
		{2, 3, 3},
		{9, 0, 1},
	})
	testenv.Equal(t, fmt.Sprint(sea.Distances()), "[[2 -1 -1] [1 -1 -1] [0 1 2]]")
	testenv.Equal(t, fmt.Sprint(sea.Candidates()), "[{(1,1) 1 2} {(3,3) 1 2}]")
	if got := sea.WithRules(Rules{}.WithTies(sim.Down, sim.Left)).Candidates()[0].At; got != sim.At(3, 3) {
		t.Errorf("bottom-most first: got %v", got)
	}
}

// People store seeds, so this board must never change.
func TestRandomIsFixed(t *testing.T) {
	if got, _ := SweepBoard(4, 7, 3).Input(); got != "4\n9 4 5 0\n0 3 4 0\n0 0 0 3\n0 0 6 4\n" {
		t.Errorf("got %q", got)
	}
}

func TestRulesAsText(t *testing.T) {
	rules := Rules{}.WithStartSize(3).WithMealsToGrow(1).WithTies(sim.Right, sim.Down)
	testenv.Equal(t, Sample(4).WithRules(rules).Run().Label(), "sample 4, start=3 meals=1 ties=right-down")
	for text, want := range map[string]Rules{"judge": {}, "start=2 meals=size ties=up-left": {}, rules.String(): rules} {
		if got, err := ParseRules(text); err != nil || got != want {
			t.Errorf("ParseRules(%q) = %v, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, f := range map[string]func(){
		"sample must be from 1 to 6, not 0":    func() { Sample(0) },
		"from 2 to 1000, not 1001":             func() { Random(1001, 0) },
		"row 2 has 1":                          func() { New([][]int{{9, 0}, {0}}) },
		"row 2: expected one shark":            func() { New([][]int{{9, 0}, {0, 9}}) },
		"expected a 9 for the shark":           func() { New([][]int{{0, 0}, {0, 0}}) },
		"starting size must be from 1 to 1000": func() { Rules{}.WithStartSize(0) },
		"meals needed to grow must be from 1":  func() { Rules{}.WithMealsToGrow(0) },
		"not up-down":                          func() { Rules{}.WithTies(sim.Up, sim.Down) },
		"meal must be from 0 to 1, not 2":      func() { Sample(2).Run().Meal(2) },
		"second must be from 0 to 3, not 4":    func() { Sample(2).Run().SharkSize(4) },
		"cell (0,1) is off the 3×3 board":      func() { Sample(2).Fish(sim.At(0, 1)) },
		"the board is not set up":              func() { Board{}.Run() },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestCancel(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	_, errRun := Sample(4).RunContext(ctx)
	_, errSolve := Sample(4).SolveContext(ctx)
	_, errSweep := Sweep{Boards: 10}.RunContext(ctx)
	if !errors.Is(errRun, cause) || !errors.Is(errSolve, cause) || !errors.Is(errSweep, cause) {
		t.Errorf("got %v, %v and %v", errRun, errSolve, errSweep)
	}
}

func TestSweepMatchesRuns(t *testing.T) {
	rules := []Rules{{}, Rules{}.WithStartSize(4).WithMealsToGrow(3)}
	results := Sweep{Boards: 9, Seed: 3, First: 5, Size: 8, Rules: rules}.Run()
	runs := make([][]*Run, len(rules))
	for row := range results.Len() {
		b := results.Board(row)
		if want := SweepBoard(8, 3, 5+row/2).WithRules(rules[row%2]); !b.Equal(want) {
			t.Errorf("row %d gives\n%v\nwant\n%v", row, b, want)
		}
		run, table := b.Run(), results.Table()
		got := fmt.Sprint(table.Value(row, "eaten"), table.Value(row, "final_size"), table.Value(row, "time"))
		if want := fmt.Sprint(run.Len(), run.SharkSize(run.Answer()), run.Answer()); got != want {
			t.Errorf("row %d has %s, want %s", row, got, want)
		}
		runs[row%2] = append(runs[row%2], run)
	}
	for r, band := range results.Bands(0.25, 1) {
		for i, second := range band.X {
			var sizes []float64
			for _, run := range runs[r] {
				sizes = append(sizes, float64(run.SharkSize(min(int(second), run.Answer()))))
			}
			slices.Sort(sizes)
			if band.Low[i] != sizes[2] || band.Median[i] != sizes[4] || band.High[i] != sizes[8] {
				t.Fatalf("%s at second %v: got %v, %v and %v from %v", band.Label, second, band.Low[i], band.Median[i], band.High[i], sizes)
			}
		}
	}
}
