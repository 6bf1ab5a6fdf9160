package babyshark

import (
	"context"
	"slices"
	"sort"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/check"
)

// A Run is the history of a hunt. Meals count from 1, and meal 0 stands for
// the start.
type Run struct {
	start Board
	meals []Meal
	label string
}

// Run hunts until the shark can reach no fish that it can eat, and returns the
// history.
func (b Board) Run() *Run { return check.Must(b.RunContext(context.Background())) }

// RunContext is Run, but stops when ctx is done.
func (b Board) RunContext(ctx context.Context) (*Run, error) {
	if err := b.check(); err != nil {
		return nil, err
	}
	b.meals, b.time = 0, 0
	r := &Run{b, []Meal{{At: b.shark, SharkSize: b.SharkSize(), Path: []sim.Pos{b.shark}}}, b.Label()}
	for ctx.Err() == nil {
		next, meal, ok := b.Step()
		if !ok {
			return r, nil
		}
		b, r.meals = next, append(r.meals, meal)
	}
	return nil, context.Cause(ctx)
}

// Solve returns the judge's answer: the seconds that the hunt takes. It keeps
// no history, and so is faster than Run.
func (b Board) Solve() int { return check.Must(b.SolveContext(context.Background())) }

// SolveContext is Solve, but stops when ctx is done.
func (b Board) SolveContext(ctx context.Context) (int, error) {
	r, err := b.RunContext(ctx)
	if err != nil {
		return 0, err
	}
	return r.Answer(), nil
}

// Len returns the number of meals.
func (r *Run) Len() int { return len(r.meals) - 1 }

// Answer returns the seconds that the hunt took.
func (r *Run) Answer() int { return r.meals[r.Len()].Time }

// Meal returns a meal. Meal 0 has the shark's first cell and size, and no fish.
func (r *Run) Meal(meal int) Meal {
	check.Require(check.Range("the meal", meal, 0, r.Len()))
	m := r.meals[meal]
	m.Path = slices.Clone(m.Path)
	return m
}

// Meals returns all the meals, from meal 1.
func (r *Run) Meals() []Meal {
	meals := make([]Meal, r.Len())
	for i := range meals {
		meals[i] = r.Meal(i + 1)
	}
	return meals
}

// SharkSize returns the size of the shark at a second, from 0 to Answer, after
// any meal of that second.
func (r *Run) SharkSize(second int) int {
	check.Require(check.Range("the second", second, 0, r.Answer()))
	return r.meals[sort.Search(len(r.meals), func(i int) bool { return r.meals[i].Time > second })-1].SharkSize
}

// Board returns the board after a meal.
func (r *Run) Board(meal int) Board {
	last := r.Meal(meal)
	b := r.start
	b.fish = slices.Clone(b.fish)
	for _, m := range r.meals[:meal+1] {
		b.fish[b.index(m.At)] = 0
	}
	b.shark, b.fed, b.meals, b.time = last.At, b.fed+meal, meal, last.Time
	return b
}

// Label names the run in a legend. It starts as the label of its board.
func (r *Run) Label() string { return r.label }

// WithLabel returns the run under another name.
func (r *Run) WithLabel(label string) *Run {
	renamed := *r
	renamed.label = label
	return &renamed
}

// Table returns the history, with a row for the start and for each meal. Its
// columns are meal, time, row, col, fish, distance, and the shark's size.
func (r *Run) Table() *sim.Table {
	type row struct {
		Meal     int `table:"meal"`
		Time     int `table:"time"`
		Row      int `table:"row"`
		Col      int `table:"col"`
		Fish     int `table:"fish"`
		Distance int `table:"distance"`
		Size     int `table:"size"`
	}
	rows := make([]row, r.Len()+1)
	for n := range rows {
		m := r.meals[n]
		rows[n] = row{n, m.Time, m.At.Row, m.At.Col, m.Fish, m.Distance, m.SharkSize}
	}
	return sim.NewTable(rows)
}

// String returns the history as the text of its table.
func (r *Run) String() string { return r.Table().String() }
