package replay

import (
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// A run is what came of running a cell.
type run struct {
	source string
	silent bool
	// inputBefore and inputAfter are the text of a %%stdin that was waiting for a cell, or nil.
	inputBefore, inputAfter *string
	actions                 []*action
	outputs                 []display.Output
	failure
	// transient says that it must run again in any case.
	transient bool
}

// An action is one thing that a run did: it ran a piece, asked the worker a question, read a
// file or lost the worker.
type action struct {
	piece *piece
	// uses holds the names that it asked for, and key stands for their versions.
	uses record.Set
	key  string
	// whole says that it depends on all the Go above it. key then stands for that too.
	whole bool
	// escapes says that it ran native code or another program, which may have used any file.
	escapes bool
	// folder is the version of the notebook's folder, if it did.
	folder int
	files  []*fileRead
	// ofBuild says that it was the go command that read those, to build a worker.
	ofBuild bool
	resets  bool
}

// A piece is some Go, or a shell line, that was sent to the worker. It can be sent again by itself.
type piece struct {
	// Cell is as it was first sent. If inCell is set, it is named as the notebook's cell is, and
	// starts offset lines below it.
	supervisor.Cell
	shell  bool
	inCell bool
	offset int
	input  *string // its own, from %%stdin

	outline cell.Outline
	report  eval.Report
	// kept holds the versions of the variables that it was seen to leave unchanged.
	kept   map[string]string
	writes []fileWrite
	// failedAs is the kind of its error, or "".
	failedAs string
}

// placeIn returns where the piece is, as a part of a cell.
func (p *piece) placeIn(c Cell) eval.Place {
	if !p.inCell {
		return eval.Place{Name: p.Name, Line: p.Line}
	}
	return eval.Place{Name: c.Name, Line: c.Line + p.offset}
}

// addOutput adds an output, and drops what a front end would no longer show.
func (r *run) addOutput(o display.Output) {
	last := len(r.outputs) - 1
	if last >= 0 {
		if erase, ok := r.outputs[last].(display.Erase); ok && erase.Wait {
			r.outputs = nil
		}
	}
	switch o := o.(type) {
	case display.Erase:
		if !o.Wait {
			r.outputs = nil
			return
		}
	case display.Data:
		if o.Update {
			r.outputs = slices.DeleteFunc(r.outputs, func(earlier display.Output) bool {
				d, ok := earlier.(display.Data)
				return ok && d.Update && d.ID == o.ID
			})
		}
	}
	r.outputs = append(r.outputs, o)
}

// follows returns the paths of the files that the run read.
func (r *run) follows() []string {
	paths := record.Set{}
	for _, act := range r.actions {
		for _, read := range act.files {
			paths[read.path] = true
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// importsPackages reports whether the run imported one that is not built in.
func (r *run) importsPackages() bool {
	return slices.ContainsFunc(r.actions, func(act *action) bool {
		return act.piece != nil && slices.ContainsFunc(cell.Imports(&cell.Source{Line: 1, Text: act.piece.Source}),
			func(i cell.ImportSpec) bool { return modules.CanAdd(i.Path) })
	})
}

func (r *run) escapes() bool {
	return slices.ContainsFunc(r.actions, func(act *action) bool { return act.escapes })
}

// fits reports whether a run is what a cell would do again, in a state. If it is, next
// returns the state after it, and may change the given one.
func (p *Pass) fits(r *run, c Cell, s state) (next func() state, ok bool) {
	if input := p.supervisor.NextStdin(); (input == nil) != (r.inputBefore == nil) || input != nil && *input != *r.inputBefore {
		return nil, false
	}
	return p.fitsApartFromInput(r, c, s)
}

func (p *Pass) fitsApartFromInput(r *run, c Cell, s state) (next func() state, ok bool) {
	if r.source != c.Source || r.silent != c.Silent {
		return nil, false
	}
	for i, act := range r.actions {
		if !p.holds(act, &s) {
			return nil, false
		}
		if i == len(r.actions)-1 {
			return func() state { p.enter(&s, act, c); return s }, true
		}
		if i == 0 {
			s = s.clone()
		}
		p.enter(&s, act, c)
	}
	return func() state { return s }, true
}

// holds reports whether all that an action depends on is as it was.
func (p *Pass) holds(act *action, s *state) bool {
	if act.escapes && act.folder != p.files.folder || act.key != p.keyOf(act, s) {
		return false
	}
	return !slices.ContainsFunc(act.files, func(read *fileRead) bool { return !p.files.holds(read, s.names[record.FileName(read.path)]) })
}
