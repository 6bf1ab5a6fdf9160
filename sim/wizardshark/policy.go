package wizardshark

import (
	"cmp"
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Policy is a shark of your own. Before each round it gets the board and that
// board's Candidates, and returns the index of the path to take, which must be
// OnGrid. It may reorder the options first.
type Policy = func(b Board, options []Candidate) int

// A NamedPolicy is a policy for a [Sweep].
//
// Its seed depends only on the sweep's Seed and the board's number. To play a row again is
// an error if it comes out otherwise.
type NamedPolicy struct {
	Name string
	// New is called once for each row, on any core. A policy that keeps its state
	// to itself, and takes its chance from the seed, then gives the same results on
	// any number of cores. If New is nil, the shark is the judge's.
	New func(seed int) Policy
}

// RunWith is Run with a shark that takes the paths that policy chooses.
func (b Board) RunWith(rounds int, policy Policy) *Run {
	return validate.Must(b.RunWithContext(context.Background(), rounds, policy))
}

// RunWithContext is RunWith, but returns an error rather than panic, and stops
// when ctx is done.
func (b Board) RunWithContext(ctx context.Context, rounds int, policy Policy) (*Run, error) {
	if err := cmp.Or(b.check(), checkRounds(rounds), validate.Policy(policy != nil)); err != nil {
		return nil, err
	}
	r, err := b.run(ctx, rounds, policy)
	if err != nil {
		return nil, err
	}
	r.policy = "own policy"
	return r, nil
}

// stepWith plays a round, and returns the path that policy chose. A nil policy
// is the judge's shark.
func (e *engine) stepWith(policy Policy) (rank int, err error) {
	if policy == nil {
		return int(e.step().rank), nil
	}
	b := e.board()
	options := b.Candidates()
	i := policy(b, options)
	if err := validate.Choice("round", e.round+1, i, len(options)); err != nil {
		return 0, err
	}
	// The steps say which path it is, since the policy may have sorted the options.
	steps := options[i].Steps
	rank, ok := rankOf(steps)
	if !ok || len(steps) != e.steps {
		return 0, validate.Errorf("round %d: the policy changed the Steps of option %d, which are no longer a path of the shark's", e.round+1, i)
	}
	if _, cells := route(b.shark, rank, e.steps); !b.holds(cells) {
		return 0, validate.Errorf("round %d: the policy chose option %d, whose path %s from %v leaves the grid; choose among those that are OnGrid",
			e.round+1, i, text.List(steps).In(i18n.English), b.shark)
	}
	e.stepAlong(rank)
	return rank, nil
}

// advanceWith is advance with a policy, which may be nil.
func (e *engine) advanceWith(ctx context.Context, round int, policy Policy) error {
	if policy == nil {
		return e.advance(ctx, round)
	}
	for e.round < round {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if _, err := e.stepWith(policy); err != nil {
			return err
		}
	}
	return nil
}

// rankOf is the inverse of route.
func rankOf(steps []sim.Direction) (rank int, ok bool) {
	order := stepOrder()
	for _, step := range steps {
		digit := slices.Index(order[:], step)
		if digit < 0 {
			return 0, false
		}
		rank = 4*rank + digit
	}
	return rank, true
}
