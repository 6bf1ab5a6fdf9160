package trace

// This file holds a run that is to become a film: what a program printed, or what %%watch saw.

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Step is one moment of a run.
type Step struct {
	Caption i18n.Phrase
	Values  []Value
	// Calls are the innermost calls in progress, from the outermost of those. Depth counts all.
	Calls []string
	Depth int
	// Source is nil, or the code whose line, from 0, led to the step.
	Source *Excerpt
	Line   int
}

// An Excerpt is some lines of code.
type Excerpt struct{ Lines []string }

// A Value is a variable, or a printed grid, which has no name.
type Value struct {
	Name string
	Form Form
	// Text stands in if the form cannot be drawn.
	Text    string
	Changed bool

	// Cells are as charts.Grid takes them. AsText says that their numbers are characters.
	Cells   any
	AsText  bool
	Cursors []Cursor

	// Items are those that are shown of a row or a table, which has Len in all.
	Items  []Item
	Len    int
	Header []string // of a table
}

// A Form is a way to show a value.
type Form int

// The forms, in the order in which a frame has them.
const (
	AsGrid Form = iota
	AsText
	AsRow
	AsTable
)

// An Item is an element of a row, or a row of a table.
type Item struct {
	Index   int
	Texts   []string
	Changed bool
	Cursor  string // the indexes that point to it
}

// A Cursor is where some variables point on a grid.
type Cursor struct {
	Label string
	At    sim.Pos
}

// LastSteps is how many steps at the end of a long run are all kept.
const LastSteps = 30

// A Recording keeps the last steps of a run, and evenly spaced ones before those, in bounded
// memory. Its zero value is ready for use.
type Recording struct {
	// Watched says that the steps are of variables, and not of a print.
	Watched bool

	early, last []Recorded
	stride      int // between the early steps
	count       int
}

// A Recorded step is made only if it is shown.
type Recorded struct {
	Number int // from 0
	Make   func() Step
}

// Add appends a step that holds on to about so many bytes.
func (r *Recording) Add(step func() Step, bytes int) {
	const mostSteps, leastSteps, mostBytes = 2000, 16, 256 << 20
	r.last, r.stride = append(r.last, Recorded{r.count, step}), max(r.stride, 1)
	if r.count++; len(r.last) <= LastSteps {
		return
	}
	if r.last[0].Number%r.stride == 0 {
		r.early = append(r.early, r.last[0])
	}
	r.last = slices.Delete(r.last, 0, 1)
	for len(r.early) > min(max(mostBytes/max(bytes, 1), leastSteps), mostSteps) {
		r.stride *= 2
		r.early = slices.DeleteFunc(r.early, func(s Recorded) bool { return s.Number%r.stride != 0 })
	}
}

// Len returns how many steps have been added.
func (r *Recording) Len() int { return r.count }

// Sample returns at most limit steps, which is 2 or more: the first, some that are evenly spaced,
// and as many as whole at the end with none left out.
func (r *Recording) Sample(limit int) (steps []Recorded, whole int) {
	steps = slices.Concat(r.early, r.last)
	if whole = min(len(r.last), limit/2); len(steps) <= limit {
		return steps, len(r.last)
	}
	return Thin(steps, limit, whole), whole
}

// Thin returns at most limit items: the last few, and evenly spaced ones from the first.
func Thin[T any](items []T, limit, last int) (kept []T) {
	before := len(items) - last
	for i, step := 0, (before-1)/(limit-last)+1; i < before; i += step {
		kept = append(kept, items[i])
	}
	return append(kept, items[before:]...)
}
