package eval

// The record has all that a cell may do. This file sees what it does: which memory it changes,
// which files it uses, and whether it leaves goroutines running.

import (
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// Tracking says how much of the record a cell keeps.
type Tracking uint8

// The choices, each with more than the last.
const (
	// TrackMemory follows the variables, and tells of a value that was made from an old constant.
	TrackMemory Tracking = iota
	// TrackAll also follows files, for the cell's report.
	TrackAll
	// TellAll also tells of a value that was made from any other thing that has changed.
	TellAll
)

// A Note is the line that tells a cell of the stale values that it reads.
type Note struct {
	Text string
	// Rerun holds the IDs of the cells that it says to rerun.
	Rerun []string
}

func noteOf(advice depend.Advice) Note { return Note{advice.Text, idsOf(advice.Rerun)} }

func idsOf(cells []*depend.Cell) (ids []string) {
	for _, c := range cells {
		ids = append(ids, c.ID)
	}
	return ids
}

// Stale returns the note on all the stale values. Its text is "" if there are none.
func (m *Machine) Stale() Note { return noteOf(m.scope.Stale()) }

// The most bytes that are copied, of one variable and for one cell, to see whether the cell
// changes them. That takes a few milliseconds. Beyond it, a variable counts as changed.
const mostCopiedOfVariable, mostCopiedForCell = 8 << 20, 16 << 20

// A watch sees what one cell does.
type watch struct {
	saved      map[string]*snapshot.Snapshot
	goroutines int // how many there were as it started
	restarted  record.Set
	advice     depend.Advice // that it was given on stale values

	mu      sync.Mutex
	defined int // how many variables its statements have declared
	files   map[int][]record.Access
	seen    map[record.Access]bool
}

// startWatch is called as a cell that has compiled is about to run.
func (x *execution) startWatch(unit *cell.Unit, tracking Tracking) {
	w := &x.watch
	w.goroutines, w.restarted = x.runtime.Goroutines(), x.mains.changedVariables()
	x.tell(unit.Stale(tracking == TellAll))
	if tracking > TrackMemory {
		w.files, w.seen = map[int][]record.Access{}, map[record.Access]bool{}
	}
	if x.watching.Store(w); w.goroutines > 0 { // They may be using any of the memory.
		return
	}
	w.saved = map[string]*snapshot.Snapshot{}
	left := mostCopiedForCell
	for _, d := range unit.MayChange() {
		if d.Variable.Pointer.IsValid() {
			saved, cost := snapshot.TakeWhole(min(left, mostCopiedOfVariable), snapshot.References(d.Variable.Pointer)...)
			w.saved[d.Name], left = saved, left-cost
		}
	}
}

func (x *execution) tell(advice depend.Advice) {
	if advice.Text != "" && x.watch.advice.Text == "" {
		x.watch.advice = advice
		x.note(noteOf(advice))
	}
}

// ReportFile is told of a file that an imported package is about to use.
func (m *Machine) ReportFile(name string, use shim.FileUse) { m.shims.ReportFile(name, use) }

// usesFile is told of a file that the running cell is about to use.
func (m *Machine) usesFile(path string, use shim.FileUse) {
	w := m.watching.Load()
	if w == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if access := (record.Access{Path: path, Use: use, Stamp: fmt.Sprint(w.defined)}); w.seen != nil && !w.seen[access] {
		if w.seen[access], access.Stamp = true, ""; use == shim.ReadsFile {
			access.Stamp = record.Stamp(path)
		}
		w.files[w.defined] = append(w.files[w.defined], access)
	}
}

// goroutineGrace is how long a cell's goroutines get to end after it, before they count as left running.
const goroutineGrace = 20 * time.Millisecond

// endWatch enters in the record what the cell did, and reports that.
func (x *execution) endWatch(unit *cell.Unit, c Cell, failed, mainStarted bool) record.Report {
	w := &x.watch
	x.awaitGoroutines(w.goroutines)
	x.watching.Store(nil)
	x.mu.Lock()
	defer x.mu.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	read, whole := x.shims.InputRead()
	outcome := cell.Outcome{
		Failed: failed, Defined: w.defined, Unchanged: record.Set{}, Files: w.files, Value: simpleValue,
		MainStarted: mainStarted, OwnInput: c.Input.Own,
		Goroutines: x.runtime.Goroutines() > w.goroutines,
	}
	if outcome.Input = record.Digest(string(read)); !whole {
		outcome.Input = time.Now().String()
	}
	for name, saved := range w.saved {
		if saved != nil && x.runtime.Goroutines() == 0 && !saved.Changed() {
			outcome.Unchanged[name] = true
		}
	}
	if mainStarted || c.Input.Own {
		outcome.Restarted = w.restarted
	}
	w.saved, w.files, w.seen = nil, nil, nil
	report := unit.Settle(outcome)
	if failed {
		x.reviewAll(unit.Abandon(mainStarted))
	} else if c.Tracking == TellAll {
		x.tell(unit.StaleSince())
	}
	report.Advised = x.mains.advised.Swap(false) || w.advice.Text != ""
	return report
}

// mostInSimpleText is the length up to which a string is its own version.
const mostInSimpleText = 64 << 10

// simpleValue returns the value of a variable that is a number, a bool or a string, and otherwise "".
func simpleValue(d *cell.Decl) string {
	if !d.Variable.Pointer.IsValid() {
		return ""
	}
	switch v := d.Variable.Pointer.Elem(); {
	case v.Kind() == reflect.String && v.Len() <= mostInSimpleText:
		return "text " + v.String()
	case v.Kind() <= reflect.Complex128:
		return fmt.Sprintf("%#v", v.Interface())
	}
	return ""
}
