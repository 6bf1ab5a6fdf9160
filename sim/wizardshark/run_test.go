package wizardshark

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestHistoryOfSample5(t *testing.T) {
	tank := Sample(5)
	run := tank.Run(1000)
	if got, want := run.Table().Head(9).Column("population"), []float64{5, 9, 13, 17, 26, 35, 58, 93, 150}; !slices.Equal(got, want) {
		t.Errorf("populations: got %v, want %v", got, want)
	}
	if got := fmt.Sprint(run.Round(1).Steps, run.Round(2).Steps, run.Round(3).Steps); got != "[up up up] [right right down] [left left up]" {
		t.Errorf("paths: got %s", got)
	}
	if got := run.Answer().BitLen(); got != 593 {
		t.Errorf("after 1,000 rounds: got %d bits, want 593", got)
	}
	if !tank.Equal(Sample(5)) || !run.Board(0).Equal(tank) {
		t.Error("the run changed its board")
	}
}

func TestCountsAreCopies(t *testing.T) {
	run := Sample(5).Run(2)
	before := fmt.Sprint(run, run.Board(0))
	run.Population(1).SetInt64(-1)
	run.Round(2).Population.SetInt64(-1)
	run.Board(0).Facing(sim.At(4, 3), sim.Right).SetInt64(-1)
	if after := fmt.Sprint(run, run.Board(0)); after != before {
		t.Errorf("the run is now\n%s", after)
	}
}

func TestPhases(t *testing.T) {
	run := New(2, sim.At(1, 1), Fish{2, 2, sim.Left}).Run(1)
	for phase, want := range map[Phase]string{
		Copy:   "S | .\n. | ←",
		Swim:   "S | .\n← | .",
		Hunt:   ".   | .\nS ~ | .",
		Fade:   ".   | .\nS ~ | .",
		Appear: ".   | .\nS ~ | ←",
	} {
		if got := run.Phase(1, phase).String(); !strings.HasPrefix(got, want+"\n") {
			t.Errorf("after %v: got\n%s\nwant\n%s", phase, got, want)
		}
	}
	if before, after := run.Phase(1, Hunt).Smell(sim.At(2, 1)), run.Phase(1, Fade).Smell(sim.At(2, 1)); before != 3 || after != 2 {
		t.Errorf("smell fades from %d to %d, want from 3 to 2", before, after)
	}
}

func TestCandidates(t *testing.T) {
	all := Sample(5).Candidates()
	if got := fmt.Sprint(len(all), all[0], all[32]); got != "64 {[up up up] [(4,2) (3,2) (2,2) (1,2)] true 1 true} "+
		"{[down up up] [(4,2) (5,2) (4,2) (3,2)] false 0 false}" {
		t.Errorf("got %s", got)
	}
}

func TestInputRefusesToLose(t *testing.T) {
	for want, b := range map[string]Board{
		"smell":     Sample(5).Run(1).Board(1),
		"the limit": Sample(5).WithRules(Rules{}.WithSmell(0)).Run(60).Board(60),
		"4×4":       Random(5, 1),
	} {
		_, err := b.Input()
		testenv.Fails(t, err, want)
	}
}

// People store seeds, so this board must never change.
func TestRandomIsFixed(t *testing.T) {
	if got, _ := SweepBoard(4, 7, 3).Input(); got != "9 10\n1 1 5\n2 1 1\n3 1 4\n3 2 2\n3 4 4\n4 1 4\n4 2 7\n4 4 6\n4 4 7\n1 4\n" {
		t.Errorf("got %q", got)
	}
}

func TestRulesAsText(t *testing.T) {
	rules := Rules{}.WithSize(6).WithSteps(0).WithSmell(0).WithTurn(Clockwise)
	testenv.Equal(t, Sample(5).WithRules(rules).Run(1).Label(), "sample 5, size=6 steps=0 smell=0 turn=clockwise")
	for _, want := range []Rules{{}, rules} {
		if got, err := ParseRules(want.String()); err != nil || got != want {
			t.Errorf("ParseRules(%q) = %v, %v", want, got, err)
		}
	}
	if got := Random(6, 1).WithRules(Rules{}.WithSmell(3)).Label(); got != "seed 1, size=6 smell=3" {
		t.Errorf("rules that set no size gave %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, f := range map[string]func(){
		"sample must be from 1 to 8, not 9":       func() { Sample(9) },
		"rounds must be from 0 to 10000, not -1":  func() { Sample(1).Run(-1) },
		"from 0 to 10000, not 10001":              func() { Sample(1).Run(10001) },
		"round must be from 0 to 2, not 3":        func() { Sample(1).Run(2).Board(3) },
		"round must be from 1 to 2, not 0":        func() { Sample(1).Run(2).Phase(0, Swim) },
		"steps must be from 0 to 6, not 7":        func() { Rules{}.WithSteps(7) },
		"grid must be from 2 to 16, not 1":        func() { Rules{}.WithSize(1) },
		"smell lasts must be from 0 to 10000":     func() { Rules{}.WithSmell(-1) },
		"the shark at (4,2) is off the 3×3 board": func() { Sample(1).WithRules(Rules{}.WithSize(3)) },
		"the fish at (0,0) is off the 4×4 board":  func() { New(4, sim.At(1, 1), Fish{}) },
		"the board is not set up":                 func() { Board{}.Run(1) },
		"boards must be from 1":                   func() { Sweep{}.Run() },
		"at most 1000000 rows":                    func() { Sweep{Boards: 1_000_001}.Run() },
		"a sweep of one Board takes no Boards":    func() { Sweep{Board: Sample(1), Boards: 5}.Run() },
		"a low quantile from 0 to 0.5":            func() { Sweep{Boards: 1}.Run().Bands(10, 90) },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestCancel(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	_, errRun := Sample(5).RunContext(ctx, 10)
	_, errSolve := Sample(5).SolveContext(ctx)
	_, errSweep := Sweep{Boards: 10}.RunContext(ctx)
	if !errors.Is(errRun, cause) || !errors.Is(errSolve, cause) || !errors.Is(errSweep, cause) {
		t.Errorf("got %v, %v and %v", errRun, errSolve, errSweep)
	}
}
