package eval

import (
	"reflect"
	"slices"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// heldMemory knows, for each variable that can hold functions, the memory that those can
// change: their captured variables. It counts all the functions of a cell that writes to it.
type heldMemory struct {
	mu sync.Mutex
	// watching is read by cells' code with no lock. A late answer costs only a call of add.
	watching bool
	now      *heldByCell
	byHolder map[*cell.Variable][]*heldByCell
}

type heldByCell struct {
	memory   []snapshot.Weak
	overflow bool
	// always is set if the cell's functions are to be watched even while main runs.
	always bool
}

// mostHeld bounds the time and the memory that it costs a cell to make functions in a loop.
const mostHeld = 1 << 16

// watch starts on a cell that may store functions in the holders.
func (h *heldMemory) watch(holders []*cell.Variable) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.now = (&heldByCell{}); h.watching != (holders != nil) {
		h.watching = holders != nil
	}
	if h.byHolder == nil {
		h.byHolder = map[*cell.Variable][]*heldByCell{}
	}
	for _, v := range holders {
		h.byHolder[v] = append(h.byHolder[v], h.now)
	}
}

// watchAll makes sure that all the running cell's functions are watched.
func (h *heldMemory) watchAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.watching, h.now.always = true, true
}

// pause stops watching until resume is called.
func (h *heldMemory) pause() (resume func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.watching || h.now.always {
		return func() {}
	}
	h.watching = false
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.watching = !h.now.overflow
	}
}

// renew forgets what earlier cells stored in a variable.
func (h *heldMemory) renew(v *cell.Variable) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if slices.Contains(h.byHolder[v], h.now) {
		h.byHolder[v] = []*heldByCell{h.now}
	}
}

func (h *heldMemory) forget(v *cell.Variable) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byHolder, v)
}

func (h *heldMemory) add(value any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range snapshot.References(reflect.ValueOf(value)) {
		h.now.memory = append(h.now.memory, r.Weak())
	}
	if len(h.now.memory) > mostHeld {
		h.now.memory, h.now.overflow, h.watching = nil, true, false
	}
}

// of returns the memory that a variable's functions can change, and whether that is all.
func (h *heldMemory) of(v *cell.Variable) (memory []snapshot.Reference, complete bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strongMemory(h.byHolder[v]...)
}

// ofRunningCell is [heldMemory.of] for the functions that the running cell has made so far.
func (h *heldMemory) ofRunningCell() (memory []snapshot.Reference, complete bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strongMemory(h.now)
}

func strongMemory(cells ...*heldByCell) (memory []snapshot.Reference, complete bool) {
	for _, by := range cells {
		if by.overflow {
			return nil, false
		}
		for _, w := range by.memory {
			if r, alive := w.Strong(); alive {
				memory = append(memory, r)
			}
		}
	}
	return memory, true
}
