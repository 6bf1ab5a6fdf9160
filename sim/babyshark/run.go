package babyshark

import (
	"context"
	"slices"
	"sort"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Run is the history of a hunt. Meals count from 1, and meal 0 stands for
// the start.
type Run struct {
	start Board
	meals []record
	steps []byte // for each second, as an index of searchOrder

	policy string  // the name of the shark's policy, unless it is the judge's
	label  *string // what WithLabel gave
}

// Run hunts until the shark can reach no fish that it can eat, and returns the
// history.
func (b Board) Run() *Run { return validate.Must(b.RunContext(context.Background())) }

// RunContext is Run, but stops when ctx is done.
func (b Board) RunContext(ctx context.Context) (*Run, error) {
	if err := b.check(); err != nil {
		return nil, err
	}
	r := b.newRun()
	var e queueEngine
	err := e.hunt(ctx, b, func(meal record, cell int32) {
		before := len(r.steps)
		r.meals, r.steps = append(r.meals, meal), append(r.steps, make([]byte, meal.time-before)...)
		e.trace(r.steps[before:], cell)
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// newRun returns a history that has only the start.
func (b Board) newRun() *Run {
	b.meals, b.time = 0, 0
	r := &Run{start: b, meals: make([]record, 1, 1+b.Population())}
	r.meals[0] = record{row: int16(b.shark.Row), col: int16(b.shark.Col), sharkSize: int32(b.SharkSize())}
	return r
}

// Solve returns the judge's answer: the seconds that the hunt takes. It keeps
// no history, and so is faster than Run.
func (b Board) Solve() int { return validate.Must(b.SolveContext(context.Background())) }

// SolveContext is Solve, but stops when ctx is done.
func (b Board) SolveContext(ctx context.Context) (int, error) {
	if err := b.check(); err != nil {
		return 0, err
	}
	s := idle.Get().(*solver)
	defer idle.Put(s)
	times, err := s.hunt(ctx, b)
	if err != nil {
		return 0, err
	}
	return times[len(times)-1], nil
}

// Len returns the number of meals.
func (r *Run) Len() int { return len(r.meals) - 1 }

// Answer returns the seconds that the hunt took.
func (r *Run) Answer() int { return r.meals[r.Len()].time }

// Meal returns a meal. Meal 0 has the shark's first cell and size, and no fish.
func (r *Run) Meal(meal int) Meal {
	validate.Require(validate.Range("the meal", meal, 0, r.Len()))
	before, m := r.meals[max(meal-1, 0)], r.meals[meal]
	path := append(make([]sim.Pos, 0, 1+m.time-before.time), before.at())
	for i, step := range r.steps[before.time:m.time] {
		path = append(path, path[i].Step(searchOrder()[step]))
	}
	return Meal{meal, m.time, m.at(), int(m.fish), m.time - before.time, int(m.sharkSize), path}
}

// Meals returns all the meals, from meal 1.
func (r *Run) Meals() []Meal {
	return lists.Of(r.Len(), func(i int) Meal { return r.Meal(i + 1) })
}

// SharkSize returns the size of the shark at a second, from 0 to Answer, after
// any meal of that second.
func (r *Run) SharkSize(second int) int {
	validate.Require(validate.Range("the second", second, 0, r.Answer()))
	later := sort.Search(len(r.meals), func(i int) bool { return r.meals[i].time > second })
	return int(r.meals[later-1].sharkSize)
}

// Board returns the board after a meal.
func (r *Run) Board(meal int) Board {
	last := r.Meal(meal)
	b := r.start
	b.fish = slices.Clone(b.fish)
	for _, m := range r.meals[:meal+1] {
		b.fish[b.index(m.at())] = 0
	}
	b.shark, b.fed, b.meals, b.time = last.At, b.fed+meal, meal, last.Time
	return b
}

// Label names the run in a legend. It starts as the label of its board.
func (r *Run) Label() string {
	if r.label != nil {
		return *r.label
	}
	label := r.start.Label()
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
	translated.start = r.start.In(lang)
	return &translated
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
	rows := lists.Of(r.Len()+1, func(n int) row {
		m := r.Meal(n)
		return row{n, m.Time, m.At.Row, m.At.Col, m.Fish, m.Distance, m.SharkSize}
	})
	return sim.NewTable(rows).In(string(r.start.lang))
}

// String returns the history as the text of its table.
func (r *Run) String() string { return r.Table().String() }
