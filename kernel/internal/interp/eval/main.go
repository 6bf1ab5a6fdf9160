package eval

// Each run of main starts from the variables as its first did, as on a judge. What a run
// leaves in them stays until the next, so that other cells can look at it.

import (
	"cmp"
	"fmt"
	"go/ast"
	"io"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// mains knows what the runs of main have changed. It implements [lower.MainHooks].
//
// Before a run, a variable that main changed is put back with all that it points to: maps,
// closures' variables, generators, channels, and the place in a file that is open for
// reading. A bufio reader of standard input keeps nothing of an earlier input. Of what
// cells have done since the last run:
//
//   - An assignment stays. So does any change to a variable that main left alone.
//   - What a cell has loaded from its own %%stdin stays. The variables that it writes to
//     are put back before it runs.
//   - A trial of a function that main uses is undone.
//   - A change that builds on what main left, such as an append or an assignment inside a
//     slice that main made, is undone, and a line says so. If only a part of a statement
//     would be, the run fails.
type mains struct {
	m      *Machine
	stderr io.Writer
	held   heldMemory
	// advised says that the running cell has been told to rerun others.
	advised atomic.Bool

	mu      sync.Mutex // taken after Machine.mu
	running bool
	// starts holds each variable that the last run changed, as it was before. The key nil
	// stands for the state of the process, such as its flags.
	starts map[*cell.Variable]*start
	// assigned holds the places that have been assigned to since, which keep their values, and by which cell.
	assigned map[place]*depend.Cell
	// reached holds the variables that main has started from since they were declared.
	reached map[*cell.Variable]bool
	// goroutines counts those that were alive as the running cell started, and background
	// holds the cells that have left some.
	goroutines int
	background []*depend.Cell
}

// A start is what a variable was before main changed it.
type start struct {
	variable *cell.Decl
	saved    *snapshot.Snapshot // nil if none could be taken
	whyNot   string
	// changedBy is a cell whose write to the variable the next run will undo, or nil.
	// inPart says that the same statement made other changes, which would stay, and
	// inMade that a write is known to be to memory that main made.
	changedBy      *depend.Cell
	inPart, inMade bool
}

// An unrestorable is the reason why main cannot run again.
type unrestorable struct {
	variable *cell.Decl
	why      string
	// then is a cell to rerun after the variable's own, or nil.
	then *depend.Cell
}

func (e *unrestorable) Error() string {
	return "main cannot start from " + e.variable.Name + " as it first did, because " + e.why
}

func newMains(m *Machine, stderr io.Writer) *mains {
	return &mains{m: m, stderr: stderr, starts: map[*cell.Variable]*start{}, reached: map[*cell.Variable]bool{}, assigned: map[place]*depend.Cell{}}
}

// startCell prepares for a cell, which has a %%stdin of its own if ownInput is set. It
// returns the variables that it has saved for a trial, to be given to endCell.
func (s *mains) startCell(unit *cell.Unit, ownInput bool) (tried []*cell.Variable) {
	s.m.mu.Lock()
	defer s.m.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.goroutines = s.m.runtime.Goroutines(); unit.Program {
		delete(s.starts, nil) // It has a new process.
	}
	s.held.watch(unit.CodeHolders())
	if len(s.reached) == 0 || s.goroutines > 0 {
		return nil
	}
	if ownInput && unit.ReadsInput {
		for _, stmt := range slices.SortedFunc(maps.Keys(unit.Changes), func(a, b ast.Stmt) int { return cmp.Compare(a.Pos(), b.Pos()) }) {
			s.rewind(unit.Changes[stmt])
		}
	}
	for _, d := range unit.Tried {
		if s.starts[d.Variable] == nil && s.reached[d.Variable] {
			s.starts[d.Variable], tried = s.save(d, false, s.m.shims.IsReader()), append(tried, d.Variable)
		}
	}
	return tried
}

// rewind puts back the variables that a cell is about to load from a new input, so that it
// sets up the next run and does not build on the last. Streams are no part of an input.
func (s *mains) rewind(variables []*cell.Variable) {
	for _, v := range variables {
		if st := s.starts[v]; st != nil && !st.variable.HidesInterfaces() && s.restore([]*cell.Decl{st.variable}, nil) == nil {
			delete(s.starts, v)
		}
	}
}

func (s *mains) endCell(tried []*cell.Variable) {
	s.held.watch(nil)
	s.finish()
	s.mu.Lock()
	defer s.mu.Unlock()
	if alive := s.m.runtime.Goroutines(); alive == 0 {
		s.background = nil
		for _, v := range tried {
			if st := s.starts[v]; st != nil && st.saved != nil && !st.saved.Changed() {
				delete(s.starts, v)
			}
		}
	} else if alive > s.goroutines {
		s.background = append(s.background, s.m.running)
	}
}

// Run runs main's body, from the variables as they were.
func (s *mains) Run(body func()) {
	first, err := s.begin()
	if err != nil {
		s.m.runtime.FailOutdated(nil, err)
	}
	if !first { // main calls itself.
		body()
		return
	}
	resume := s.held.pause()
	s.m.runtime.RunMain(body)
	resume()
	if !s.m.runtime.InProgram() { // Otherwise its goroutines have yet to end.
		s.finish()
	}
}

// begin puts back what the last run changed, and saves what this one may.
func (s *mains) begin() (first bool, err error) {
	s.mu.Lock()
	running := s.running
	s.mu.Unlock()
	if running {
		return false, nil
	}
	quiet := s.m.runtime.AwaitQuiet()
	s.m.mu.Lock()
	defer s.m.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	variables, busy := s.m.scope.StartMain(), map[*cell.Variable]bool{}
	if !quiet {
		busy = s.usedByGoroutines()
	}
	if err := s.restore(variables, busy); err != nil {
		return false, err
	}
	if process := s.starts[nil]; process != nil {
		_ = process.saved.Restore() // A file that main closed is closed for its next run too.
	}
	s.carryAssigned(variables, busy)
	s.m.shims.StartMain()
	isReader := s.m.shims.IsReader()
	s.starts[nil] = &start{saved: snapshot.Take(nil, snapshot.References(reflect.ValueOf(s.m.shims.State()))...)}
	for _, d := range variables {
		s.starts[d.Variable], s.reached[d.Variable] = s.save(d, busy[d.Variable], isReader), true
	}
	read, _ := s.m.shims.InputRead()
	s.m.history.startMain(len(read))
	s.running = true
	return true, nil
}

// usedByGoroutines returns the variables that goroutines other than the cell's first may be using.
func (s *mains) usedByGoroutines() map[*cell.Variable]bool {
	uses, used := cell.Needs{}, map[*cell.Variable]bool{}
	for _, c := range s.background {
		maps.Copy(uses, c.Uses)
	}
	if s.m.runtime.Goroutines() > s.goroutines+1 {
		maps.Copy(uses, s.m.running.Uses)
	}
	for _, d := range s.m.scope.Variables(uses) {
		used[d.Variable] = true
	}
	return used
}

const busyReason = "goroutines from outside main were using it"

func (s *mains) save(d *cell.Decl, busy bool, isReader func(unsafe.Pointer) bool) *start {
	held, complete := s.held.of(d.Variable)
	switch {
	case busy:
		return &start{variable: d, whyNot: busyReason}
	case !complete:
		return &start{variable: d, whyNot: "its cell made too many functions to keep track of"}
	}
	return &start{variable: d, saved: snapshot.Take(isReader, append(held, snapshot.References(d.Variable.Pointer)...)...)}
}

// restore puts the variables back as they were, but for the places that have been assigned to since.
func (s *mains) restore(variables []*cell.Decl, busy map[*cell.Variable]bool) error {
	var starts []*start
	for _, d := range variables {
		switch st := s.starts[d.Variable]; {
		case st == nil:
		case st.saved == nil:
			return &unrestorable{variable: d, why: st.whyNot}
		case busy[d.Variable]:
			return &unrestorable{variable: d, why: busyReason}
		case s.undoes(st) && st.inPart:
			why := st.changedBy.Name + " has built on what main left in it"
			if !s.canRedo(st) {
				return &unrestorable{variable: d, why: why + " (to have that change, put it in main)"}
			}
			return &unrestorable{variable: d, why: why, then: st.changedBy}
		default:
			starts = append(starts, st)
		}
	}
	putBack := s.keepAssigned(starts, busy)
	for _, st := range starts {
		if err := st.saved.Restore(); err != nil {
			putBack()
			return &unrestorable{variable: st.variable, why: err.Error()}
		}
	}
	putBack()
	for _, st := range starts {
		if !s.undoes(st) {
			continue
		}
		advice := "put it in main"
		if s.canRedo(st) {
			advice += fmt.Sprintf(", or rerun %s, then %s", st.variable.Source.Cell(), st.changedBy)
		}
		s.advised.Store(true)
		fmt.Fprintf(s.stderr, "main starts from %s as it first did, without the change that %s made. To have that, %s.\n", st.variable.Name, st.changedBy, advice)
	}
	return nil
}

// canRedo reports whether rerunning a variable's cell, and then the one that has changed it,
// makes that change before any run of main.
func (s *mains) canRedo(st *start) bool {
	return !st.inMade && !s.m.startedMain(st.variable.Source.Cell()) && !s.m.startedMain(st.changedBy)
}

// carryAssigned forgets the assigned places, once the given variables have been put back.
// Any other that an earlier main changed keeps its value, and gets them in its start.
func (s *mains) carryAssigned(restored []*cell.Decl, busy map[*cell.Variable]bool) {
	for v, st := range s.starts {
		isRestored := slices.ContainsFunc(restored, func(d *cell.Decl) bool { return d.Variable == v })
		if v == nil || len(s.assigned) == 0 || isRestored || st.saved == nil {
			continue
		}
		isReader := s.m.shims.IsReader()
		now := s.save(st.variable, busy[v], isReader)
		if now.saved == nil {
			s.starts[v] = now
			continue
		}
		if !s.undoes(st) {
			st.changedBy = nil
		}
		putBack := s.keepAssigned([]*start{st}, busy)
		err := st.saved.Restore()
		putBack()
		if st.saved = s.save(st.variable, false, isReader).saved; err != nil {
			st.saved, st.whyNot = nil, err.Error()
		}
		_ = now.saved.Restore() // It was taken a moment ago.
	}
	s.assigned = map[place]*depend.Cell{}
}

// undoes reports whether putting a variable back undoes what a cell has done to it.
func (s *mains) undoes(st *start) bool {
	return st.changedBy != nil && s.assigned[placeOf(st.variable)] == nil
}

// finish ends a run, if there is one, and forgets the variables that it did not change.
func (s *mains) finish() {
	quiet := sync.OnceValue(s.m.runtime.AwaitQuiet)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.running {
		return
	}
	s.running = false
	s.m.shims.EndMain()
	s.m.history.endMain()
	maps.DeleteFunc(s.starts, func(_ *cell.Variable, st *start) bool {
		return st.saved != nil && (s.background == nil || quiet()) && !st.saved.Changed()
	})
}

// changedVariables returns the variables that a run has changed, and that the next may put back.
func (s *mains) changedVariables() record.Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := record.Set{}
	for v, st := range s.starts {
		if v != nil {
			changed[st.variable.Name] = true
		}
	}
	return changed
}

// redeclared is told of a variable that a statement has just declared.
func (s *mains) redeclared(d *cell.Decl) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.starts, d.Variable)
	delete(s.reached, d.Variable)
	s.held.renew(d.Variable)
}

// forget is told of a variable that is no more.
func (s *mains) forget(v *cell.Variable) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.starts, v)
	delete(s.reached, v)
	s.held.forget(v)
}

// Changed notes writes that main's next start will undo.
func (s *mains) Changed(variables []*cell.Variable) {
	s.mu.Lock()
	defer s.mu.Unlock()
	inPart := slices.ContainsFunc(variables, func(v *cell.Variable) bool { return s.starts[v] == nil })
	for _, v := range variables {
		if st := s.starts[v]; st != nil {
			st.changedBy, st.inPart = s.m.running, st.inPart || inPart
		}
	}
}

// Held notes memory that a new function value can change.
func (s *mains) Held(value any) { s.held.add(value) }

// Watching points to the flag that says whether Held is to be called.
func (s *mains) Watching() *bool { return &s.held.watching }
