package eval

// What main starts from moves with a session. The memory goes in two states: as main last
// found it, of which the new machine takes its own snapshots, and then as it is now.

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// MainsState is the plain part of what is known of the runs of main. It knows variables by name.
type MainsState struct {
	Reached []string
	Starts  map[string]StartState
	// Process says that main has changed the state of the process.
	Process bool
	// Holders has the variables that hold functions, with whether all is known that those can change.
	Holders map[string]bool
}

// A StartState is the plain part of a start.
type StartState struct {
	WhyNot         string
	ChangedBy      int // a step, or -1
	InPart, InMade bool
}

// A mainsMove has the variables through which the rest goes.
type mainsMove struct {
	MainsState
	assigned [][4]any // a place's pointer, map and key, and the step that assigned to it
	held     map[string]*[]any
}

const assignedRoot, heldRoot = "the places assigned to", "the memory held by "

func (v *mainsMove) roots() map[string]reflect.Value {
	roots := map[string]reflect.Value{assignedRoot: reflect.ValueOf(&v.assigned)}
	for name, held := range v.held {
		roots[heldRoot+name] = reflect.ValueOf(held)
	}
	return roots
}

func (s *mains) leave() *mainsMove {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := &mainsMove{held: map[string]*[]any{}}
	v.Starts, v.Holders, v.Process = map[string]StartState{}, map[string]bool{}, s.starts[nil] != nil
	for _, d := range s.m.scope.Stored() {
		if s.reached[d.Variable] {
			v.Reached = append(v.Reached, d.Name)
		}
		if st := s.starts[d.Variable]; st != nil {
			v.Starts[d.Name] = StartState{st.whyNot, s.m.journal.lastOf(st.changedBy), st.inPart, st.inMade}
		}
		if memory, complete := s.held.of(d.Variable); memory != nil || !complete {
			held := make([]any, len(memory))
			for i, r := range memory {
				held[i] = r.Value().Interface()
			}
			v.Holders[d.Name], v.held[d.Name] = complete, &held
		}
	}
	for p, by := range s.assigned {
		entry := [4]any{p.pointer, nil, p.key, s.m.journal.lastOf(by)}
		if p.m.IsValid() {
			entry[1] = p.m.Interface()
		}
		v.assigned = append(v.assigned, entry)
	}
	return v
}

// noteLeft is told which roots are left behind.
func (state *MainsState) noteLeft(left map[string]string) {
	for name := range state.Holders {
		if left[heldRoot+name] != "" {
			state.Holders[name] = false
		}
	}
	for name := range state.Starts {
		if left[assignedRoot] != "" {
			state.Starts[name] = StartState{WhyNot: "what it was then did not get to the new worker", ChangedBy: -1}
		}
	}
}

// rewinder returns a function that puts the memory as main last found it, or nil if it is so now.
func (s *mains) rewinder() func() (undo func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	saved := []*snapshot.Snapshot{s.m.shims.SavedReaders()}
	for _, st := range s.starts {
		saved = append(saved, st.saved)
	}
	if saved = slices.DeleteFunc(saved, func(s *snapshot.Snapshot) bool { return s == nil || !s.Changed() }); len(saved) == 0 {
		return nil
	}
	return func() func() {
		var undos []*snapshot.Snapshot
		for _, then := range saved {
			undo, _ := then.Rewind() // It fails only for a file, which stays behind.
			undos = append(undos, undo)
		}
		return func() {
			for _, undo := range slices.Backward(undos) {
				_ = undo.Restore()
			}
		}
	}
}

func (s *mains) arrive(state MainsState) *mainsMove {
	v := &mainsMove{MainsState: state, held: map[string]*[]any{}}
	for name := range state.Holders {
		v.held[name] = new([]any)
	}
	return v
}

// adopt is called while the memory is as main last found it.
func (s *mains) adopt(v *mainsMove) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isReader := s.m.shims.IsReader()
	for _, d := range s.m.scope.Stored() {
		if slices.Contains(v.Reached, d.Name) {
			s.reached[d.Variable] = true
		}
		if complete, holds := v.Holders[d.Name]; holds {
			s.held.watch([]*cell.Variable{d.Variable})
			for _, value := range *v.held[d.Name] {
				s.held.add(value)
			}
			s.held.now.overflow = s.held.now.overflow || !complete
			s.held.watch(nil)
		}
		state, changed := v.Starts[d.Name]
		if !changed {
			continue
		}
		st := &start{variable: d, whyNot: state.WhyNot}
		if state.WhyNot == "" {
			st = s.save(d, false, isReader)
		}
		if st.inPart, st.inMade = state.InPart, state.InMade; state.ChangedBy >= 0 {
			st.changedBy = s.m.journal.sources[state.ChangedBy].Cell()
		}
		s.starts[d.Variable] = st
	}
	if v.Process {
		s.starts[nil] = &start{saved: snapshot.Take(nil, snapshot.References(reflect.ValueOf(s.m.shims.State()))...)}
	}
	for _, entry := range v.assigned {
		step, _ := entry[3].(int)
		s.assigned[place{entry[0], reflect.ValueOf(entry[1]), entry[2]}] = s.m.journal.sources[step].Cell()
	}
}
