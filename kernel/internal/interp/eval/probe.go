package eval

// This file runs a cell under %%watch.

import (
	"fmt"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/lower"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A probedRun is a cell whose functions have probes in them, for one run.
type probedRun struct {
	recorder *probe.Recorder
	// restore gives the functions their own code again.
	restore    func()
	goroutines int // how many there were as it started
}

// checkWatch returns an error if a cell lacks what it is to watch.
func checkWatch(unit *cell.Unit, spec *probe.Spec) error {
	if spec == nil {
		return nil
	}
	if err := lower.CheckWatch(unit, *spec); err != nil {
		return &Error{Kind: KindCompile, Message: fmt.Sprintf("%s:%d: %%%%watch: %v", unit.Source.Name, max(unit.Source.Line-1, 1), err)}
	}
	return nil
}

// addProbes returns the program to run in place of one that has been linked. The cell has
// declared its functions by then, so it runs even if it cannot be watched.
func (x *execution) addProbes(unit *cell.Unit, plain *lower.Program, hooks lower.Hooks, spec probe.Spec) *lower.Program {
	program, recorder, err := x.linker.LowerWatched(unit, hooks, spec)
	if err == nil {
		restore := x.backends.save(program.Borrowed)
		if err = x.backends.link(program); err == nil {
			x.probed = &probedRun{recorder, restore, x.runtime.Goroutines()}
			program.Guards = append(program.Guards, plain.Guards...)
			return program
		}
	}
	x.note(Note{Text: "%%watch: the cell runs unwatched: " + err.Error()})
	return plain
}

// save returns a function that puts back what some slots hold now.
func (b *backends) save(slots []*flat.Slot) (restore func()) {
	slow := append([]Slow{}, b.slow...)
	restores := []func(){func() { b.slow = slow }}
	for _, slot := range slots {
		if b.compiler != nil {
			held := b.compiler.Held(slot)
			restores = append(restores, func() { b.compiler.Fill(slot, held) })
		} else {
			held := dyn.Variable(slot.Pointer.Elem())
			restores = append(restores, func() { slot.Pointer.Elem().Set(held) })
		}
	}
	return func() {
		for _, restore := range restores {
			restore()
		}
	}
}

// showSteps ends the recording of a cell that was watched, with its error if it has failed, and has it shown.
func (x *execution) showSteps(c Cell, failure *rt.Failure, e *Error) {
	if x.probed == nil {
		return
	}
	p := x.probed
	x.probed = nil
	x.awaitGoroutines(p.goroutines)
	message := ""
	if failure != nil && failure.Kind != rt.Outdated {
		place := c.Name
		if len(failure.Stack) > 0 {
			place = fmt.Sprintf("%s:%d", failure.Stack[0].Site.Cell, failure.Stack[0].Site.Line)
		}
		message = strings.TrimPrefix(e.Message, place+": ")
	}
	recording := p.recorder.Finish(failure, message)
	p.restore()
	switch {
	case recording.Len() > 0 && c.ShowSteps != nil:
		c.ShowSteps(recording)
	case recording.Len() > 0 || failure != nil:
	case c.Watch.At != "":
		x.note(Note{Text: "%%watch: no call of " + c.Watch.At + " returned, so there is no film"})
	default:
		x.note(Note{Text: "%%watch: no code that ran gave " + strings.Join(c.Watch.Names, " or ") + " a value, so there is no film"})
	}
}

// awaitGoroutines gives a cell's goroutines a moment to end, until only so many are left.
func (m *Machine) awaitGoroutines(left int) {
	for deadline := time.Now().Add(goroutineGrace); m.runtime.Goroutines() > left && time.Now().Before(deadline); {
		time.Sleep(goroutineGrace / 100)
	}
}
