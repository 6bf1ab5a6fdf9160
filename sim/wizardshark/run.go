package wizardshark

import (
	"cmp"
	"context"
	"math/big"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// checkpointEvery is the number of rounds between the boards that a run keeps.
const checkpointEvery = 128

// A Run is the history of a board over some rounds. Rounds count from 1, and
// round 0 stands for the start.
type Run struct {
	records     []record // by round
	checkpoints []Board

	policy string  // the name of the shark's policy, unless it is the judge's
	label  *string // what WithLabel gave
	lang   i18n.Lang
}

// A record is the least from which a Round can be worked out.
type record struct {
	population *big.Int
	shark      sim.Pos
	rank       int // of the shark's path
}

// Run plays from 0 to 10,000 rounds and returns their history.
func (b Board) Run(rounds int) *Run { return validate.Must(b.RunContext(context.Background(), rounds)) }

// RunContext is Run, but returns an error rather than panic, and stops when
// ctx is done.
func (b Board) RunContext(ctx context.Context, rounds int) (*Run, error) {
	if err := cmp.Or(b.check(), checkRounds(rounds)); err != nil {
		return nil, err
	}
	return b.run(ctx, rounds, nil)
}

// run plays with a policy, or with the judge's shark if that is nil.
func (b Board) run(ctx context.Context, rounds int, policy Policy) (*Run, error) {
	b.played = 0
	r := &Run{records: []record{{b.Population(), b.shark, 0}}, checkpoints: []Board{b}, lang: b.lang}
	e := borrowEngine(b)
	defer idle.Put(e)
	for e.round < rounds {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		rank, err := e.stepWith(policy)
		if err != nil {
			return nil, err
		}
		r.records = append(r.records, record{e.population(), e.pos(e.shark), rank})
		if e.round%checkpointEvery == 0 {
			r.checkpoints = append(r.checkpoints, e.board())
		}
	}
	return r, nil
}

// Solve returns the judge's answer: the population after Rounds rounds. It
// keeps no history, and so is faster than Run.
func (b Board) Solve() *big.Int { return validate.Must(b.SolveContext(context.Background())) }

// SolveContext is Solve, but stops when ctx is done.
func (b Board) SolveContext(ctx context.Context) (*big.Int, error) {
	if err := b.check(); err != nil {
		return nil, err
	}
	e := borrowEngine(b)
	defer idle.Put(e)
	if err := e.advance(ctx, b.rounds); err != nil {
		return nil, err
	}
	return e.population(), nil
}

// Len returns the number of rounds played.
func (r *Run) Len() int { return len(r.records) - 1 }

// Answer returns the population after the last round.
func (r *Run) Answer() *big.Int { return r.Population(r.Len()) }

// Population returns the number of fish after a round.
func (r *Run) Population(round int) *big.Int {
	validate.Require(validate.Range("the round", round, 0, r.Len()))
	return new(big.Int).Set(r.records[round].population)
}

// Round returns what happened in a round. Round 0 has no catch and no steps.
func (r *Run) Round(round int) Round {
	population := r.Population(round)
	if round == 0 {
		return Round{0, population, new(big.Int), nil, []sim.Pos{r.records[0].shark}}
	}
	// A round doubles the population, less the catch.
	before := r.records[round-1]
	catch := new(big.Int).Lsh(before.population, 1)
	steps, path := route(before.shark, r.records[round].rank, r.checkpoints[0].rules.Steps())
	return Round{round, population, catch.Sub(catch, population), steps, path}
}

// Board returns the board after a round.
func (r *Run) Board(round int) Board {
	validate.Require(validate.Range("the round", round, 0, r.Len()))
	e := borrowEngine(r.checkpoints[round/checkpointEvery])
	defer idle.Put(e)
	for _, played := range r.records[round-round%checkpointEvery+1 : round+1] {
		e.stepAlong(played.rank)
	}
	b := e.board()
	b.lang = r.lang
	return b
}

// Phase returns the board within a round, just after one of its phases.
func (r *Run) Phase(round int, phase Phase) Board {
	validate.Require(validate.Range("the round", round, 1, r.Len()))
	validate.Require(validate.Range("the phase", int(phase), int(Copy), int(Appear)))
	after, _ := r.Board(round - 1).phases(func([]Candidate) int { return r.records[round].rank })
	return after[phase]
}

// Label names the run in a legend. It starts as the label of its board.
func (r *Run) Label() string {
	if r.label != nil {
		return *r.label
	}
	label := r.checkpoints[0].In(string(r.lang)).Label()
	if r.policy != "" {
		label += ", " + r.policy
	}
	return label
}

// WithLabel returns the run under another name.
func (r *Run) WithLabel(label string) *Run {
	renamed := *r
	renamed.label = &label
	return &renamed
}

// In returns the run in a language, as [Board.In] does.
func (r *Run) In(lang string) *Run {
	translated := *r
	translated.lang = validate.Must(validate.Language(lang))
	return &translated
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
		shark := round.Path[len(round.Path)-1]
		rows[n] = row{n, round.Population, round.Catch, lists.Join(round.Steps, "-", sim.Direction.String), shark.Row, shark.Col}
	}
	return sim.NewTable(rows).In(string(r.lang))
}

// String returns the history as the text of its table.
func (r *Run) String() string { return r.Table().String() }
