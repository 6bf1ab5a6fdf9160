// Package variant describes programs that get a problem wrong, in the ways that
// solvers do, and holds what their engines share.
//
// Those engines are apart from the real ones, so that no mistake is an option
// there. They take only clean input within the judge's limits.
package variant

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Mistake is one way to misread a problem.
type Mistake struct {
	Name, Advice i18n.Message
}

// A Variant is one program that makes a mistake. Most mistakes have several.
type Variant struct {
	Mistake
	// Right is the same program without the mistake.
	Right, Wrong Engine
}

// An Engine plays an input and writes its moves in the log, which may be nil.
type Engine func(input string, log *Log) (answer int)

// What a variant may give in place of an answer.
const (
	// Crash ends a run that cannot go on.
	Crash = -1
	// Unknown ends a run at a point where programs that share a mistake no longer
	// agree, such as when it outgrows the judge's limits.
	Unknown = -2
	// Hang stands for a run that never ends.
	Hang = -3
)

// Answer returns what the variant prints for an input, or Crash, Unknown or Hang.
func (v Variant) Answer(input string) int { return v.Wrong(input, nil) }

// A Departure is the first move in which a variant leaves the right run.
type Departure struct {
	When         i18n.Phrase // such as "meal 3"
	Right, Wrong i18n.Phrase
}

// Departure returns where the variant leaves the right run of an input, if it does.
func (v Variant) Departure(input string) (Departure, bool) {
	right, wrong, ok := firstDifference(v.logs(input))
	return Departure{right.when, right.what, wrong.what}, ok
}

// FirstWrongStep returns the first step in which the variant moves wrongly, or 0.
// It comes after the departure if that is in a state that no board shows.
func (v Variant) FirstWrongStep(input string) int {
	right, wrong := v.logs(input)
	unseen := func(e entry) bool { return e.unseen }
	first, _, _ := firstDifference(slices.DeleteFunc(right, unseen), slices.DeleteFunc(wrong, unseen))
	return first.step
}

func (v Variant) logs(input string) (right, wrong Log) {
	v.Right(input, &right)
	v.Wrong(input, &wrong)
	return right, wrong
}

func firstDifference(a, b Log) (inA, inB entry, ok bool) {
	for i := range min(len(a), len(b)) {
		if !a[i].equal(b[i]) {
			return a[i], b[i], true
		}
	}
	return entry{}, entry{}, false
}

// A Log is the moves of a run, in words. Two logs of one input stay in step
// until their runs differ.
type Log []entry

type entry struct {
	step       int
	when, what i18n.Phrase
	unseen     bool
}

func (e entry) equal(other entry) bool {
	return e.step == other.step && e.what.In(i18n.English) == other.what.In(i18n.English)
}

// Add notes a move. The format stepName, such as "round %d", says when it is made.
// A nil Log ignores it.
func (l *Log) Add(stepName i18n.Message, step int, format i18n.Message, args ...any) {
	if l != nil {
		*l = append(*l, entry{step: step, when: i18n.Phrasef(stepName, step), what: i18n.Phrasef(format, args...)})
	}
}

// AddUnseen is Add for a state that shows only in later moves, such as the shark's size.
func (l *Log) AddUnseen(stepName i18n.Message, step int, format i18n.Message, args ...any) {
	if l.Add(stepName, step, format, args...); l != nil {
		(*l)[len(*l)-1].unseen = true
	}
}

// Numbers returns the numbers of an input.
func Numbers(input string) []int {
	var all []int
	for field := range strings.FieldsSeq(input) {
		n, _ := strconv.Atoi(field)
		all = append(all, n)
	}
	return all
}

// An Order ranks the four directions in which a shark can move.
type Order [4]sim.Direction

// Dictionary returns the usual order: up, left, down, right.
func Dictionary() Order { return Order{sim.Up, sim.Left, sim.Down, sim.Right} }

// Orders yields all 24 orders, starting with first.
func Orders(first Order) iter.Seq[Order] {
	return func(yield func(Order) bool) {
		for code := range 24 {
			var o Order
			left := slices.Clone(first[:])
			for i := range o {
				pick := code % len(left)
				code /= len(left)
				o[i] = left[pick]
				left = slices.Delete(left, pick, pick+1)
			}
			if !yield(o) {
				return
			}
		}
	}
}
