package replay

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// A state is what a fresh run has at some point.
type state struct {
	names map[string]*write
	// sharing knows which variables may share memory.
	sharing record.Ledger
	// steps are the pieces since the worker was new, and history stands for all that they read.
	steps   []*step
	history string
	// beforeReset holds the steps of earlier workers.
	beforeReset []*step
	// odd holds the names whose past the worker must have gone through as a fresh run does.
	odd record.Set
}

// A step is a piece at its place in a pass.
type step struct {
	*piece
	// order counts the steps of the pass.
	order int
	place eval.Place
	// above holds the steps before it in its worker, and whole says that it needs them all.
	above []*step
	whole bool
	// needs is what must be in the worker for it to run.
	needs needs
	// written holds the names that it writes to.
	written record.Set
}

// needs holds a write for each of some names, or nil if the name must not be there.
type needs map[string]*write

// A write is a name as one step has left it.
type write struct {
	record.Change
	name string
	by   *step
	// bases are the writes that it builds on or shares memory with. It is not the same
	// unless its step ran on those.
	bases needs
}

func newState() state {
	return state{names: map[string]*write{}, sharing: record.Ledger{}, odd: record.Set{}}
}

func (s state) clone() state {
	return state{maps.Clone(s.names), maps.Clone(s.sharing), slices.Clip(s.steps), s.history, s.beforeReset, maps.Clone(s.odd)}
}

// needsOf returns the writes of some names, and of all that those lead to.
func (p *Pass) needsOf(s *state, names record.Set) needs {
	all := needs{}
	for pending := append(names.Sorted(), record.Process, record.Goroutines); len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if _, known := all[name]; known {
			continue
		}
		w := s.names[name]
		if all[name] = w; w != nil {
			pending = append(pending, w.Uses...)
		}
		pending = slices.AppendSeq(pending, maps.Keys(p.methods[name]))
	}
	return all
}

// usesOf returns the names whose present state matters to some Go. Those are the ones that it
// uses, and the ones that it declares again where that has an effect on others.
func (p *Pass) usesOf(s *state, o cell.Outline) record.Set {
	uses := maps.Clone(o.Uses)
	for name := range o.Declares {
		w := s.names[name]
		hasMethods := slices.ContainsFunc(p.methods[name].Sorted(), func(method string) bool { return s.names[method] != nil })
		if w != nil && (hasMethods || s.isAddressed(name) || w.Version == record.Gone) {
			uses[name] = true
		}
		if w != nil && o.InBlocks[name] && len(w.Block) > 1 {
			uses.Add(w.Block...)
		}
	}
	return uses
}

func (s *state) isAddressed(name string) bool {
	v := s.sharing[name]
	return v != nil && v.Addressed && v.Aliases != nil
}

// keyOf returns what stands for all that an action depends on in a state, but for the files that it reads.
func (p *Pass) keyOf(act *action, s *state) string {
	var parts []string
	uses := act.uses
	if act.piece != nil {
		uses = p.usesOf(s, act.piece.outline)
		maps.Copy(uses, act.uses)
	} else if uses == nil && !act.whole && !act.escapes {
		return ""
	}
	all := p.needsOf(s, uses)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if w := all[name]; w != nil {
			parts = append(parts, name, w.Version)
		}
		if s.odd[name] {
			parts = append(parts, s.history)
		}
	}
	if _, usesPackages := all[record.Packages]; usesPackages || act.whole {
		parts = append(parts, p.packages)
	}
	if act.whole {
		parts = append(parts, s.history)
	}
	if act.escapes {
		for _, name := range slices.Sorted(maps.Keys(s.writtenFiles())) {
			parts = append(parts, name, s.names[name].Version)
		}
	}
	return record.Digest(parts...)
}

// writtenFiles returns the files that cells have written, and that can be written again.
func (s *state) writtenFiles() needs {
	written := needs{}
	for name, w := range s.names {
		if _, isFile := record.FilePath(name); isFile {
			written[name] = w
		}
	}
	return written
}

// enter adds to a state what an action of a cell did.
func (p *Pass) enter(s *state, act *action, c Cell) {
	if act.resets {
		written, steps := s.writtenFiles(), slices.Concat(s.beforeReset, s.steps)
		*s = newState()
		s.beforeReset = steps
		maps.Copy(s.names, written)
	}
	if act.piece == nil {
		return
	}
	st := p.stepOf(s, act, c)
	s.steps, s.history = append(s.steps, st), record.Digest(s.history, act.key, act.piece.Source, fmt.Sprint(act.piece.Key))
	s.enterNames(st)
	for _, written := range st.writes {
		name := record.FileName(written.path)
		switch before := s.names[name]; {
		case written.path == elsewhere && before == nil:
			s.names[name] = &write{Change: record.Change{Version: fmt.Sprint(st.Key)}, name: name, by: st}
		case written.replaces, act.escapes && before == nil: // To run it again is all that a fresh run would do.
			s.names[name] = &write{Change: record.Change{Version: written.stamp}, name: name, by: st}
		case before != nil: // Otherwise nothing can make it as it was.
			s.names[name], st.needs[name] = st.builtOn(before), before
		}
		st.written[name] = true
	}
}

// stepOf returns the step of an action's piece, as the next in a state.
func (p *Pass) stepOf(s *state, act *action, c Cell) *step {
	uses := p.usesOf(s, act.piece.outline)
	maps.Copy(uses, act.uses)
	st := &step{
		piece: act.piece, order: len(s.beforeReset) + len(s.steps), place: act.piece.placeIn(c),
		above: slices.Clip(s.steps), whole: act.whole, needs: p.needsOf(s, uses), written: record.Set{},
	}
	for _, read := range act.files {
		if w := s.names[record.FileName(read.path)]; w != nil {
			st.needs[w.name] = w
		}
	}
	if act.escapes {
		maps.Copy(st.needs, s.writtenFiles())
	}
	return st
}

// builtOn returns the write by which a step changes a name without using it.
func (st *step) builtOn(before *write) *write {
	w := &write{Change: before.Change, name: before.name, by: st, bases: needs{before.name: before}}
	w.Version = record.Digest(before.Version, fmt.Sprint(st.Key))
	return w
}

// enterNames adds what a step did to the names.
func (s *state) enterNames(st *step) {
	written, shared, uses := map[string]*write{}, record.Set{}, record.Set{}
	maps.Copy(shared, st.report.Shared)
	for name, change := range st.report.Names {
		if w := s.writeOf(st, name, change); w != nil {
			if written[name] = w; s.isAddressed(name) {
				shared[name] = true
			}
			if shared[name] {
				uses.Add(w.Uses...)
			}
		}
	}
	for name, w := range written {
		if !shared[name] && (w.New || w.Declared && w.Type == "") {
			s.sharing.Unlink(name)
		}
		if s.sharing[name] == nil {
			s.sharing[name] = &record.Variable{}
		}
		if old := s.names[name]; old != nil && old.Type != "" && (old.Type != w.Type || w.Retyped) {
			s.markOdd(name)
		}
	}
	s.link(st.report)
	for name, before := range s.changedAlong(st, shared) {
		if w := written[name]; w == nil {
			w = st.builtOn(before)
			w.Uses = slices.Compact(slices.Sorted(slices.Values(append(uses.Sorted(), before.Uses...)))) // What went into the memory went into it.
			written[name] = w
		} else if st.report.Touched[name] && !w.Declared {
			w.bases[name], w.Version = before, record.Digest(w.Version, st.builtOn(before).Version)
		}
	}
	for name, w := range written {
		for _, alias := range s.sharing[name].Aliases {
			if base := st.needs[alias]; base != nil && alias != name {
				w.bases[alias] = base
			}
		}
	}
	for name, w := range written {
		maps.Copy(st.needs, w.bases)
		delete(s.odd, name)
		if s.names[name], st.written[name] = w, true; w.Version == "" {
			delete(s.names, name)
			delete(st.written, name)
		}
	}
}

// writeOf returns the write for a change that the worker has reported, or nil if that was to
// something that only the worker had.
func (s *state) writeOf(st *step, name string, change record.Change) *write {
	old := s.names[name]
	_, isNeeded := st.needs[name]
	isOwn := change.Declared && (st.outline.Declares[name] || change.Version != "" && change.Version != record.Gone)
	if !isOwn && (!isNeeded || old == nil && !record.IsOutside(name)) {
		return nil
	}
	w := &write{Change: change, name: name, by: st, bases: needs{}}
	if isNeeded && (!change.New || s.isAddressed(name)) && (old != nil || !change.Declared) {
		w.bases[name] = old
	}
	if v := s.sharing[name]; old != nil && v != nil && v.Aliases != nil && w.Type != "" { // It may be equal, and yet no longer shared.
		w.Version = record.Digest(w.Version, old.Version)
	}
	return w
}

// link enters the variables that have come to share memory.
func (s *state) link(report eval.Report) {
	for _, names := range report.Links {
		for _, name := range names {
			if s.sharing[name] == nil && (s.names[name] != nil || record.IsOutside(name)) {
				s.sharing[name] = &record.Variable{}
			}
		}
		s.sharing.Link(names)
	}
	for name := range report.Addressed {
		if v := s.sharing[name]; v != nil {
			s.sharing[name] = &record.Variable{Aliases: v.Aliases, Addressed: true}
		}
	}
}

// changedAlong returns the variables that a step may have changed without naming them: those
// that share memory which it has changed, and those that the kernel has changed for it.
func (s *state) changedAlong(st *step, shared record.Set) needs {
	along := needs{}
	for name := range shared {
		if v := s.sharing[name]; v != nil {
			for _, alias := range v.Aliases {
				if w := s.names[alias]; w != nil && !record.IsOutside(alias) && st.kept[alias] != w.Version {
					along[alias] = w
				}
			}
		}
	}
	for name, w := range s.names {
		if w.Input && st.input != nil || st.report.Touched[name] {
			along[name] = w
		}
	}
	return along
}

// markOdd is told of a variable that has been declared again with another type. Code that uses
// the old one is outdated, and stays so even if the old type comes back.
func (s *state) markOdd(variable string) {
	for name, w := range s.names {
		if slices.Contains(w.Uses, variable) {
			s.odd[name] = true
		}
	}
}

// expectChanges changes the versions of the names that a cell declares, which has yet to run.
func (s *state) expectChanges(o cell.Outline) {
	for name := range o.Declares {
		s.names[name] = &write{Change: record.Change{Version: "unknown"}, name: name}
	}
}
