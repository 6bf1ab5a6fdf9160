package wizardshark

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/check"
)

// checkpointEvery is the number of rounds between the boards that a run keeps.
const checkpointEvery = 128

// A Run is the history of a board over some rounds. Rounds count from 1, and
// round 0 stands for the start.
type Run struct {
	rounds      []Round
	checkpoints []Board
	label       string
}

// Run plays from 0 to 10,000 rounds and returns their history.
func (b Board) Run(rounds int) *Run { return check.Must(b.RunContext(context.Background(), rounds)) }

// RunContext is Run, but returns an error rather than panic, and stops when
// ctx is done.
func (b Board) RunContext(ctx context.Context, rounds int) (*Run, error) {
	if err := cmp.Or(b.check(), checkRounds(rounds)); err != nil {
		return nil, err
	}
	b.played = 0
	r := &Run{[]Round{{0, b.Population(), new(big.Int), nil, []sim.Pos{b.shark}}}, []Board{b}, b.Label()}
	for n := 1; n <= rounds; n++ {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		var round Round
		b, round = b.Step()
		r.rounds = append(r.rounds, round)
		if n%checkpointEvery == 0 {
			r.checkpoints = append(r.checkpoints, b)
		}
	}
	return r, nil
}

// Solve returns the judge's answer: the population after Rounds rounds. It
// keeps no history, and so is faster than Run.
func (b Board) Solve() *big.Int { return check.Must(b.SolveContext(context.Background())) }

// SolveContext is Solve, but stops when ctx is done.
func (b Board) SolveContext(ctx context.Context) (*big.Int, error) {
	r, err := b.RunContext(ctx, b.rounds)
	if err != nil {
		return nil, err
	}
	return r.Answer(), nil
}

// Len returns the number of rounds played.
func (r *Run) Len() int { return len(r.rounds) - 1 }

// Answer returns the population after the last round.
func (r *Run) Answer() *big.Int { return r.Population(r.Len()) }

// Population returns the number of fish after a round.
func (r *Run) Population(round int) *big.Int {
	check.Require(check.Range("the round", round, 0, r.Len()))
	return new(big.Int).Set(r.rounds[round].Population)
}

// Round returns what happened in a round. Round 0 has no catch and no steps.
func (r *Run) Round(round int) Round {
	population := r.Population(round)
	kept := r.rounds[round]
	return Round{round, population, new(big.Int).Set(kept.Catch), slices.Clone(kept.Steps), slices.Clone(kept.Path)}
}

// Board returns the board after a round.
func (r *Run) Board(round int) Board {
	check.Require(check.Range("the round", round, 0, r.Len()))
	b := r.checkpoints[round/checkpointEvery]
	for range round % checkpointEvery {
		b, _ = b.Step()
	}
	return b
}

// Phase returns the board within a round, just after one of its phases.
func (r *Run) Phase(round int, phase Phase) Board {
	check.Require(check.Range("the round", round, 1, r.Len()))
	check.Require(check.Range("the phase", int(phase), int(Copy), int(Appear)))
	after, _ := r.Board(round - 1).phases()
	return after[phase]
}

// Label names the run in a legend. It starts as the label of its board.
func (r *Run) Label() string { return r.label }

// WithLabel returns the run under another name.
func (r *Run) WithLabel(label string) *Run {
	renamed := *r
	renamed.label = label
	return &renamed
}

// Table returns the history, with a row for the start and for each round. Its
// columns are round, population, catch, path, and the shark's row and col.
func (r *Run) Table() *sim.Table {
	type row struct {
		Round      int      `table:"round"`
		Population *big.Int `table:"population"`
		Catch      *big.Int `table:"catch"`
		Path       string   `table:"path"`
		Row        int      `table:"row"`
		Col        int      `table:"col"`
	}
	rows := make([]row, r.Len()+1)
	for n := range rows {
		round := r.Round(n)
		steps := make([]string, len(round.Steps))
		for i, d := range round.Steps {
			steps[i] = d.String()
		}
		shark := round.Path[len(round.Path)-1]
		rows[n] = row{n, round.Population, round.Catch, strings.Join(steps, "-"), shark.Row, shark.Col}
	}
	return sim.NewTable(rows)
}

// String returns the history as the text of its table.
func (r *Run) String() string { return r.Table().String() }
