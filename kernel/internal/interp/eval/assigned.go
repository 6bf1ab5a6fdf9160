package eval

// What cells assign between two runs of main is kept when its variables are put back.

import (
	"maps"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// A place is what a pointer points to, or else an entry of a map.
type place struct {
	pointer any
	m       reflect.Value
	key     any
}

func placeOf(variable *cell.Decl) place { return place{pointer: variable.Variable.Pointer.Interface()} }

// address returns that of the place, or of its map.
func (p place) address() uintptr {
	if p.pointer == nil {
		return p.m.Pointer()
	}
	return reflect.ValueOf(p.pointer).Pointer()
}

// keep returns a function that gives the place its present value again.
func (p place) keep() (putBack func()) {
	if p.pointer == nil {
		key := reflect.New(p.m.Type().Key()).Elem()
		if p.key != nil {
			key.Set(reflect.ValueOf(p.key))
		}
		value := p.m.MapIndex(key)
		return func() { p.m.SetMapIndex(key, value) }
	}
	variable := reflect.ValueOf(p.pointer).Elem()
	value := dyn.Variable(variable)
	return func() { variable.Set(value) }
}

// Assigned notes a place that keeps its value when main next starts.
func (s *mains) Assigned(pointer any) { s.noteAssigned(place{pointer: pointer}) }

// AssignedEntry is Assigned for an entry of a map.
func (s *mains) AssignedEntry(m, key any) { s.noteAssigned(place{m: reflect.ValueOf(m), key: key}) }

func (s *mains) noteAssigned(p place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.starts) > 0 {
		s.assigned[p] = s.m.running
	}
}

// keepAssigned is called before some variables are put back, and putBack after. That gives the
// assigned places their values again. A place in memory that main made is then a part of no
// variable, which counts as a change that is undone in each that led to it.
func (s *mains) keepAssigned(starts []*start, busy map[*cell.Variable]bool) (putBack func()) {
	var puts []func()
	inner := map[uintptr]*depend.Cell{} // the places that are not whole variables
	variables := slices.DeleteFunc(s.m.scope.Stored(), func(d *cell.Decl) bool { return !s.reached[d.Variable] })
	order := map[*depend.Cell]int{} // by which the latest cell is the one that is named
	for p, by := range s.assigned {
		if puts = append(puts, p.keep()); order[by] == 0 {
			order[by] = 1 + s.m.journal.lastOf(by)
		}
		if order[by] > order[inner[p.address()]] {
			inner[p.address()] = by
		}
	}
	for _, d := range variables {
		delete(inner, placeOf(d).address())
	}
	addresses, before := slices.Sorted(maps.Keys(inner)), map[*start]map[uintptr]bool{}
	for _, st := range starts {
		before[st] = snapshot.Reached(addresses, snapshot.References(st.variable.Variable.Pointer)...)
	}
	return func() {
		for _, put := range puts {
			put()
		}
		var roots []snapshot.Reference
		for _, d := range variables {
			if !busy[d.Variable] {
				roots = append(roots, snapshot.References(d.Variable.Pointer)...)
			}
		}
		after := snapshot.Reached(addresses, roots...)
		for _, st := range starts {
			for a := range before[st] {
				if !after[a] && order[inner[a]] >= order[st.changedBy] {
					st.changedBy, st.inMade = inner[a], true
				}
			}
		}
	}
}
