package supervisor

// This file has what those who follow the record of a run need of a supervisor.

import (
	"context"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// A Planner stands between a supervisor and those who call it, to get the worker ready for
// each request. Its own calls of the supervisor go straight through.
type Planner interface {
	Run(context.Context, Cell, Events) error
	RunShell(context.Context, Cell, Events) error
	// Prepare returns the question to ask in place of one of [Ask].
	Prepare(ctx context.Context, question worker.Message) (worker.Message, error)
}

// SetPlanner gives the supervisor a planner, or with nil none.
func (s *Supervisor) SetPlanner(p Planner) { s.planner = p }

// takePlanner returns the planner, if there is one, and leaves the supervisor without until done is called.
func (s *Supervisor) takePlanner() (p Planner, done func()) {
	p, s.planner = s.planner, nil
	return p, func() { s.planner = p }
}

// Report returns that on the last Go that was run, if its Tracking was [eval.TrackAll].
func (s *Supervisor) Report() eval.Report { return s.report }

// Losses returns how often a worker has gone, with all its variables.
func (s *Supervisor) Losses() int { return s.losses }

// Packages returns what stands for the code of the worker's imported packages.
func (s *Supervisor) Packages() string {
	if s.built == nil {
		return ""
	}
	return s.built.Binary
}

// NextStdin returns the text of [Supervisor.SetNextStdin] that no cell has had yet, or nil.
func (s *Supervisor) NextStdin() *string {
	if s.nextStdin == nil {
		return nil
	}
	return &s.nextStdin.text
}

// TakeAdvice returns the IDs of the cells that the user was last told to rerun, and forgets them.
func (s *Supervisor) TakeAdvice() []string {
	advice := s.advice
	s.advice = nil
	return advice
}

// A Remembered is a cell as it last ran, with the text of %%stdin that it had, or nil.
type Remembered struct {
	Cell
	Input *string
}

// Remember keeps a cell that has run, by its ID, for as long as the worker lives. It is no longer to be rerun.
func (s *Supervisor) Remember(c Remembered) {
	s.remembered[c.Origin.ID] = c
	s.advice = slices.DeleteFunc(s.advice, func(id string) bool { return id == c.Origin.ID })
}

// Recall returns a cell that was remembered.
func (s *Supervisor) Recall(id string) (c Remembered, ok bool) {
	c, ok = s.remembered[id]
	return c, ok
}

// NextRun returns the next number for [cell.Origin.Run].
func (s *Supervisor) NextRun() int {
	s.runs++
	return s.runs
}

// Compiled returns how much Go has compiled so far, in pieces.
func (s *Supervisor) Compiled() int { return s.compiled }

// tell passes on a note on the stale values that a cell reads.
func (s *Supervisor) tell(n eval.Note, c Cell, events Events) {
	if c.Silent { // Nobody sees its output.
		events.Warn(c.Name + ": " + n.Text)
		return
	}
	if s.advice = n.Rerun; c.Tracking == eval.TellAll && n.Rerun != nil {
		n.Text += ", or %refresh"
	}
	events.Emit(display.Stream{Stderr: true, Text: strings.ReplaceAll(n.Text, "\n", " ") + "\n"})
}
