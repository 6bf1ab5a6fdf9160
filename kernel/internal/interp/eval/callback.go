package eval

// The host can call a cell's function after the cell has ended, as it does for
// display.Explore. Such a call leaves the variables as it found them.

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// A Callback is what a machine knows of a function that the host keeps.
type Callback struct {
	cell *depend.Cell
	uses cell.Needs // all that its cell names
	// captured is the memory that its cell's function values could change when it was kept,
	// unless those were too many to know.
	captured    []snapshot.Reference
	allCaptured bool

	// These are set if it was pinned. functions holds the code of each that it may call.
	start     *snapshot.Snapshot
	functions map[string]string
}

// Pinned reports whether each call starts from the variables as they were at [Machine.Keep].
func (c *Callback) Pinned() bool { return c.start != nil }

// Undo puts the variables back as they were at [Machine.Keep], if the callback is pinned.
func (c *Callback) Undo() {
	if c.Pinned() {
		_ = c.start.Restore() // as in Call
	}
}

// prepareForCallbacks is called as a cell starts.
func (m *Machine) prepareForCallbacks(unit *cell.Unit) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if unit.MayKeepFunction() {
		m.mains.held.watchAll()
	}
}

// Keep is called by the running cell as it gives the host a function. With pin, the function
// will find the variables as they are now, unless goroutines are using them.
func (m *Machine) Keep(pin bool) *Callback {
	m.mu.Lock()
	c := &Callback{cell: m.running, uses: maps.Clone(m.running.Uses)}
	m.mu.Unlock()
	c.captured, c.allCaptured = m.mains.held.ofRunningCell()
	if !pin {
		return c
	}
	if c.start = m.saveFor(c, 1); c.start == nil {
		return c
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	c.functions = map[string]string{}
	for name := range m.scope.Names().Reach(c.uses, true) {
		if d := m.scope.Lookup(name); d != nil && d.Kind == cell.Func {
			c.functions[name] = d.Code()
		}
	}
	return c
}

// Call runs f, which calls the callback's function, while no cell runs. It is guarded as a
// cell is, its goroutines end with it, and what it writes to memory is undone. The error is
// an *Error.
func (m *Machine) Call(ctx context.Context, c *Callback, f func()) error {
	if err := m.enter(c); err != nil {
		return err
	}
	// Restoring fails only for a file that has been closed, which the function will find for itself.
	before := c.start
	if c.Pinned() {
		undo, _ := before.Rewind()
		defer func() { _ = undo.Restore() }()
	} else {
		before = m.saveFor(c, 0)
	}
	if before != nil {
		defer func() { _ = before.Restore() }()
	}
	failure := m.runtime.Run(ctx, rt.Mode{Program: true}, f)
	m.mains.finish()
	m.backends.endCell()
	if failure != nil {
		return m.explain(failure, c.cell.Name, m.describer(ctx))
	}
	return nil
}

// enter makes the callback's cell the running one. It refuses a pinned callback if a
// function that it may call is no longer the one that it would have called.
func (m *Machine) enter(c *Callback) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(c.functions)) {
		if d := m.scope.Lookup(name); d != nil && d.Code() != c.functions[name] {
			return &Error{Kind: KindOutdated, Message: fmt.Sprintf("%s: %s has declared %s again since", c.cell.Name, d.Source.Cell().Name, name)}
		}
	}
	m.running = c.cell
	return nil
}

// saveFor saves the memory that a callback can reach, or returns nil if it cannot. The
// caller is own of the cells' goroutines.
func (m *Machine) saveFor(c *Callback, own int) *snapshot.Snapshot {
	// Goroutines that have just said that they are done may take a moment to end.
	const patience, pause = 100 * time.Millisecond, time.Millisecond
	for waited := time.Duration(0); m.runtime.Goroutines() > own && m.sharesWithGoroutines(c); waited += pause {
		if waited > patience {
			return nil
		}
		time.Sleep(pause)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	roots, complete := slices.Concat(c.captured, snapshot.References(reflect.ValueOf(m.shims.State()))), c.allCaptured
	for _, d := range m.scope.Variables(c.uses) {
		held, all := m.mains.held.of(d.Variable)
		roots, complete = append(append(roots, held...), snapshot.References(d.Variable.Pointer)...), complete && all
	}
	if !complete {
		return nil
	}
	return snapshot.Take(nil, roots...)
}

// sharesWithGoroutines reports whether live goroutines may be using what a callback does.
func (m *Machine) sharesWithGoroutines(c *Callback) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mains.mu.Lock()
	defer m.mains.mu.Unlock()
	busy := m.mains.usedByGoroutines()
	byOwnCell := slices.Contains(m.mains.background, c.cell) || m.runtime.Goroutines() > m.mains.goroutines+1
	return byOwnCell && len(c.captured) > 0 ||
		slices.ContainsFunc(m.scope.Variables(c.uses), func(d *cell.Decl) bool { return busy[d.Variable] })
}
