package babyshark

import (
	"cmp"
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Policy is a shark of your own. Before each meal it gets the board and that
// board's Candidates, of which there is at least one, and returns the index of
// the fish to eat. It may reorder the options first.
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

// RunWith is Run with a shark that goes for the fish that policy chooses. It
// swims there by a shortest path, and eats nothing on the way.
func (b Board) RunWith(policy Policy) *Run {
	return validate.Must(b.RunWithContext(context.Background(), policy))
}

// RunWithContext is RunWith, but returns an error rather than panic, and stops
// when ctx is done.
func (b Board) RunWithContext(ctx context.Context, policy Policy) (*Run, error) {
	if err := cmp.Or(b.check(), validate.Policy(policy != nil)); err != nil {
		return nil, err
	}
	r := b.newRun()
	r.policy = "own policy"
	for b = r.start; ; {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		distance, from := b.search()
		options := b.candidates(distance)
		if len(options) == 0 {
			return r, nil
		}
		i := policy(b, options)
		if err := validate.Choice("meal", r.Len()+1, i, len(options)); err != nil {
			return nil, err
		}
		// The cell says which fish it is, since the policy may have sorted the options.
		prey, ok := b.candidate(options[i].At, distance)
		if !ok {
			return nil, validate.Errorf("meal %d: the policy changed option %d to %v, where there is no fish that the shark can reach and eat", r.Len()+1, i, options[i].At)
		}
		var meal Meal
		b, meal = b.swimTo(prey, from)
		r.add(meal)
	}
}

// add records a meal of the plain engine's.
func (r *Run) add(m Meal) {
	r.meals = append(r.meals, record{m.Time, int16(m.At.Row), int16(m.At.Col), byte(m.Fish), int32(m.SharkSize)})
	order := searchOrder()
	for i, to := range m.Path[1:] {
		r.steps = append(r.steps, byte(slices.IndexFunc(order[:], func(d sim.Direction) bool { return m.Path[i].Step(d) == to })))
	}
}
