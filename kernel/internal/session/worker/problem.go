package worker

// This file lets a check, which runs in the supervisor's process, use a judge.Problem that
// is a variable here. A function that panics or hangs so costs no more than a cell that does.

import (
	"context"
	"encoding/gob"
	"errors"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// ProblemType is how an [eval.Name] spells the type of a problem.
const ProblemType = "judge.Problem"

// SliceProblem asks which parts of some cells, which are not run, make their problem.
type SliceProblem struct{ Cells []program.Cell }

// A ProblemFunc is the name of one of a problem's functions.
type ProblemFunc string

// The functions.
const (
	Generate ProblemFunc = "Generate"
	Solve    ProblemFunc = "Solve"
	Accept   ProblemFunc = "Accept"
	Story    ProblemFunc = "Story"
	Trace    ProblemFunc = "Trace"
)

// CallProblem asks for a call of a problem's function, or for its other fields if Func is "".
type CallProblem struct {
	Variable         string
	Func             ProblemFunc
	Input, Want, Got string
	Choices          *choice.Source
}

// ProblemResult answers CallProblem.
type ProblemResult struct {
	Error *eval.Error
	// Refusal is set instead if the function found a line of its input at fault.
	Refusal *sim.Error
	// Fields is the problem without its functions, and Has says which of those it has.
	Fields judge.Problem
	Has    map[ProblemFunc]bool

	Text     string
	Choices  *choice.Source
	Accepted bool
	Steps    judge.Steps
}

func init() {
	for _, m := range []Message{SliceProblem{}, program.Slice{}, CallProblem{}, ProblemResult{}} {
		gob.Register(m)
	}
}

func (s *server) callProblem(ctx context.Context, machine *eval.Machine, call CallProblem) {
	var result ProblemResult
	if p := problemIn(machine.Scope().Lookup(call.Variable)); p == nil {
		result.Error = &eval.Error{Kind: eval.KindError, Message: call.Variable + " holds no " + ProblemType}
	} else {
		if call.Func == "" {
			s.checked = machine.Keep(true)
		}
		finished := make(chan ProblemResult, 1) // A call that is stuck in native code is left behind.
		if err := machine.Guard(ctx, call.Variable+"."+string(call.Func), func() { finished <- call.on(p) }); !errors.As(err, &result.Error) {
			select {
			case result = <-finished:
			default:
				result.Error = &eval.Error{Kind: eval.KindExit, Message: call.Variable + "." + string(call.Func) + " exited, and did not return"}
			}
		}
	}
	s.out.drain()
	s.out.post(result)
}

// endCheck undoes what a problem's functions have written, which the record of the run has not seen.
func (s *server) endCheck() {
	if s.checked != nil {
		s.checked.Undo()
		s.checked = nil
	}
}

// problemIn returns the problem that a declaration holds, or nil.
func problemIn(d *cell.Decl) *judge.Problem {
	if d == nil || d.Variable == nil || !d.Variable.Pointer.IsValid() {
		return nil
	}
	if pointer, ok := d.Variable.Pointer.Interface().(**judge.Problem); ok {
		return *pointer
	}
	p, _ := d.Variable.Pointer.Interface().(*judge.Problem)
	return p
}

func (c CallProblem) on(p *judge.Problem) (r ProblemResult) {
	defer func() {
		v := recover()
		cause := v
		if inCell, ok := v.(cellvalue.Panic); ok {
			cause = inCell.Value()
		}
		if refusal, ok := cause.(*sim.Error); ok && refusal.Line > 0 {
			cellvalue.EndPanic(v, nil)
			r.Refusal = refusal
		} else if v != nil {
			panic(v)
		}
	}()
	switch c.Func {
	case Generate:
		r.Text, r.Choices = p.Generate((*judge.Rand)(c.Choices)), c.Choices
	case Solve:
		r.Text = p.Solve(c.Input)
	case Accept:
		r.Accepted = p.Accept(c.Input, c.Want, c.Got)
	case Story:
		r.Steps = p.Steps(c.Input)
	case Trace:
		r.Text = p.Trace(c.Input)
	default:
		r.Fields = *p
		r.Has = map[ProblemFunc]bool{Generate: p.Generate != nil, Solve: p.Solve != nil, Accept: p.Accept != nil, Story: p.Story != nil, Trace: p.Trace != nil}
	}
	return r
}
