package eval

import (
	"hash/crc32"
	"io"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// mostInputKept bounds the standard input that the history holds. The oldest goes first.
const mostInputKept = 8 << 20

// A history is what has been run, as package program needs it. It is also cells' standard output.
type history struct {
	cells []program.Cell
	kept  int // bytes of input

	stdout io.Writer
	mu     sync.Mutex
	// main is the running cell's last run of main, or nil. It began at the given time, when
	// the cell had read readBefore bytes, of which readByMains were for earlier runs.
	main                    *program.Run
	began                   time.Time
	inMain                  bool
	readBefore, readByMains int
}

func (h *history) Write(p []byte) (int, error) {
	h.mu.Lock()
	if h.inMain {
		h.main.Printed = crc32.Update(h.main.Printed, crc32.IEEETable, p)
	}
	h.mu.Unlock()
	return h.stdout.Write(p)
}

// startMain is told how much input the cell has read so far.
func (h *history) startMain(read int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.main == nil {
		h.readBefore = read
	}
	h.main, h.began, h.inMain, h.readByMains = &program.Run{}, time.Now(), true, read-h.readBefore
}

func (h *history) endMain() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.main.Took, h.inMain = time.Since(h.began), false
}

// startedMain reports whether a cell's latest run has started main.
func (m *Machine) startedMain(c *depend.Cell) bool {
	m.history.mu.Lock()
	defer m.history.mu.Unlock()
	step := m.journal.lastOf(c)
	return step >= 0 && m.journal.steps[step].MainStarted || c == m.running && m.history.main != nil
}

// record adds the cell that has just ended, and reports whether it started main.
func (x *execution) record(c Cell, failure *rt.Failure) (mainStarted bool) {
	h := x.history
	h.mu.Lock()
	defer h.mu.Unlock()
	read, whole := x.shims.InputRead()
	ran := program.Cell{
		Name: c.Name, Source: c.Source, Line: max(1, c.Line), Origin: c.Origin, Failed: failure != nil, Defined: x.watch.defined,
		Input: c.Input.ID, OwnInput: c.Input.Own, Read: read, ReadLost: !whole, Main: h.main,
	}
	if h.main != nil && whole {
		ran.Read = append(read[:h.readBefore:h.readBefore], read[h.readBefore+h.readByMains:]...)
	}
	if failure != nil && !failure.Goroutine && len(failure.Stack) > 0 {
		if site := failure.Stack[len(failure.Stack)-1].Site; site != nil && site.Func == "" {
			ran.FailedLine = site.Line
		}
	}
	h.cells, h.kept, h.main = append(h.cells, ran), h.kept+len(ran.Read), nil
	for i := 0; h.kept > mostInputKept; i++ {
		if old := &h.cells[i]; len(old.Read) > 0 {
			h.kept, old.Read, old.ReadLost = h.kept-len(old.Read), nil, true
		}
	}
	return ran.Main != nil
}

// Assemble returns the program that some cells make up, or with nil the cells so far.
func (m *Machine) Assemble(cells []program.Cell) program.Assembly {
	if cells == nil {
		cells = m.history.cells
	}
	return program.Assemble(m.scope.Library(), cells)
}

// LastMain returns the last cell's last run of main, which is zero if it had none.
func (m *Machine) LastMain() program.Run {
	if n := len(m.history.cells); n > 0 && m.history.cells[n-1].Main != nil {
		return *m.history.cells[n-1].Main
	}
	return program.Run{}
}
