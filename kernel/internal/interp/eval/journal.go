package eval

// A machine keeps a journal of all that has changed its declarations. Another machine that
// replays it compiles the same cells in the same order, and runs none. It then has the same
// names, types and code, older versions too, and lacks only the variables' values.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A Step is a cell that was given to Run, or else the loss of variables in a move.
type Step struct {
	Cell                          Cell
	Compiled, Failed, MainStarted bool
	// Types holds that of each of its variables, and Defined those that its statements got to.
	Types   map[string]string
	Defined []string

	Lost []Loss
}

// A Loss is a name that did not get to a new worker.
type Loss struct {
	Name, Reason string
	Step         int // that declared it
}

// A journal has, for each step, what this machine has made of it.
type journal struct {
	steps   []Step
	sources []*cell.Source
	// goroutineNames holds, for each cell that ended with goroutines alive, what those may use.
	goroutineNames map[*cell.Source]map[string]bool
}

// add starts a step, and returns the source to check for it.
func (j *journal) add(c Cell) *cell.Source {
	source := &cell.Source{Name: c.Name, Line: max(1, c.Line), Text: c.Source, Origin: c.Origin, Forget: c.Forget, Compile: c.Compile}
	c.Show = nil
	j.steps, j.sources = append(j.steps, Step{Cell: c}), append(j.sources, source)
	return source
}

func (j *journal) last() *Step { return &j.steps[len(j.steps)-1] }

// lastOf returns the index of a cell's latest step, or -1.
func (j *journal) lastOf(c *depend.Cell) int {
	for i, source := range slices.Backward(j.sources) {
		if source.IsOf(c) {
			return i
		}
	}
	return -1
}

// endStep completes the step of a cell that has compiled and run.
func (m *Machine) endStep(unit *cell.Unit, failed, mainStarted bool) {
	step := m.journal.last()
	step.Compiled, step.Failed, step.MainStarted, step.Types = true, failed, mainStarted, map[string]string{}
	for _, d := range unit.Variables() {
		step.Types[d.Name] = d.Type
	}
	if m.runtime.Goroutines() == 0 {
		m.journal.goroutineNames = nil
		return
	}
	if m.journal.goroutineNames == nil {
		m.journal.goroutineNames = map[*cell.Source]map[string]bool{}
	}
	if slices.Contains(m.mains.background, unit.Source.Cell()) {
		m.journal.goroutineNames[unit.Source] = unit.GoroutineNames()
	}
}

// A declared is a name, as one step declared it.
type declared struct {
	name string
	step int
}

// replay does what the steps did to the declarations. It returns the functions whose bodies
// no longer compile.
func (m *Machine) replay(steps []Step) (stubs map[declared]bool) {
	stubs = map[declared]bool{}
	for i, step := range steps {
		switch source := m.begin(step.Cell); {
		case step.Lost != nil:
			m.lose(step.Lost)
		case !step.Compiled: // That may have renamed its cell.
			m.scope.Number(i + 1)
			_, _ = m.scope.Check(source)
		default:
			for _, name := range m.replayCell(step, source) {
				stubs[declared{name, i}] = true
			}
			if step.Cell.Key != 0 {
				m.sources[step.Cell.Key] = m.journal.sources[i]
			}
		}
		*m.journal.last() = step
	}
	return stubs
}

func (m *Machine) replayCell(step Step, source *cell.Source) (stubs []string) {
	x := &execution{Machine: m}
	unit, _, err := x.load(source, nil)
	for err != nil {
		errs, _ := errors.AsType[cell.Errors](err)
		text, more := cell.Salvage(source, errs, step.Types)
		if text == source.Text {
			return nil
		}
		source = &cell.Source{Name: source.Name, Line: source.Line, Text: text, Origin: source.Origin, Forget: source.Forget, Compile: source.Compile}
		m.journal.sources[len(m.journal.sources)-1], stubs = source, append(stubs, more...)
		unit, _, err = x.load(source, nil)
	}
	remaining := map[string]int{}
	for _, name := range step.Defined {
		remaining[name]++
	}
	for _, statement := range unit.Statements {
		x.defined(slices.DeleteFunc(slices.Clone(unit.Defines[statement]), func(d *cell.Decl) bool {
			remaining[d.Name]--
			return remaining[d.Name] < 0
		}))
	}
	if x.over = true; step.MainStarted {
		m.scope.StartMain()
	}
	if step.Failed {
		m.reviewAll(unit.Abandon(step.MainStarted))
	}
	return stubs
}

// lose takes names out of force, so that a use of one says which cell to rerun.
func (m *Machine) lose(losses []Loss) {
	for _, l := range losses {
		by := m.journal.sources[l.Step].Cell()
		if d := m.scope.Lookup(l.Name); d != nil && d.Source == m.journal.sources[l.Step] {
			by = d.Cell()
		}
		m.reviewAll(m.scope.Lose(l.Name, fmt.Sprintf("which did not get to the new worker because %s", l.Reason), by))
	}
}
