package eval

// A session moves to a machine in another worker in two parts: a [Handover], which is plain
// data, and the memory behind its variables, which package carry copies.

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/carry"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// A Handover is all of a machine's state that is plain data. [Machine.Pack] fills it in, and
// [Arrival.Unpack] puts it to use. It refers to a cell by the index of its step.
type Handover struct {
	Steps   []Step
	History []program.Cell
	Shims   shim.Description
	Mains   MainsState
	Past    cell.Past
	// Standing holds the step of each declaration in force.
	Standing map[string]int
	// Variables holds those of packages that may go along, with whether each has been changed.
	Variables map[string]bool
	// Lost are the variables of cells that do not.
	Lost []Loss
	// Notes say what else is left behind.
	Notes []string
}

// A Destination says how the machine that a session moves to differs.
type Destination struct {
	// Packages has the path of each package that this machine has beyond Go's and ours,
	// with whether the other has other code for it.
	Packages map[string]bool
	// Lacking is what [Arrival.Unpack] has returned, if this is not the first try.
	Lacking carry.Lacking
}

// Pack describes the session, and writes its memory. The machine is left as it was.
func (m *Machine) Pack(memory io.Writer, to Destination) (Handover, error) {
	quiet, resume := m.runtime.Pause()
	defer resume()
	runtime.GC() // What is held weakly need not go along, if nothing else holds it.
	m.mu.Lock()
	defer m.mu.Unlock()

	shims, stepOf := m.shims.Leave(), m.journal.stepsOfSources()
	h := Handover{Steps: m.journal.steps, History: m.history.cells, Shims: shims.Description, Past: m.scope.Past(m.journal.sources), Standing: map[string]int{}}
	for _, d := range m.scope.Decls() {
		h.Standing[d.Name] = stepOf[d.Source]
	}
	mains := m.mains.leave()
	h.Mains = mains.MainsState
	h.Variables, _ = m.shims.PackageVariables()
	afresh := record.Set{}
	maps.DeleteFunc(h.Variables, func(name string, changed bool) bool {
		name = strings.TrimPrefix(name, "*")
		edited := to.Packages[name[:strings.LastIndex(name, ".")]] // It may hold what the old code has computed.
		if edited && changed {
			afresh.Add(path.Base(name))
		}
		return edited
	})
	p := m.program(&h, shims, mains)
	for i, root := range p.Roots {
		changed, ofPackage := h.Variables[root.Name]
		p.Roots[i].IfShared = ofPackage && !changed
	}
	p.Edited = to.Packages
	busy := m.markGoroutines(p, quiet)
	left, err := carry.Save(memory, p, to.Lacking, m.mains.rewinder())
	if err != nil {
		return Handover{}, err
	}
	maps.Copy(left, busy)
	forUser := m.packageNamer(to.Packages)
	for _, d := range m.scope.Stored() {
		if why := left[rootName(d)]; why != "" {
			h.Lost = append(h.Lost, Loss{d.Name, forUser.Replace(why), stepOf[d.Source]})
		}
	}
	for name := range left {
		if _, ofPackage := h.Variables[name]; ofPackage || shims.Settings[name].IsValid() {
			afresh.Add(path.Base(strings.TrimPrefix(name, "*")))
		}
	}
	h.Mains.noteLeft(left)
	h.Notes = m.notes(forUser.Replace(strings.Join(afresh.Sorted(), ", ")))
	return h, nil
}

// packageNamer replaces the made-up name of a local package, as in a function's name, with its folder's.
func (m *Machine) packageNamer(packages map[string]bool) *strings.Replacer {
	var pairs []string
	for p := range packages {
		for _, name := range []string{"init", "main"} { // Under %%compile these have made-up names too.
			if strings.Contains(p, "."+cell.GeneratedPrefix+name) {
				pairs = append([]string{p, name}, pairs...)
			}
		}
		pairs = append(pairs, path.Base(p)+".", path.Base(m.scope.Library().ImportPath(p))+".")
	}
	return strings.NewReplacer(pairs...)
}

func (j *journal) stepsOfSources() map[*cell.Source]int {
	steps := map[*cell.Source]int{}
	for i, source := range j.sources {
		steps[source] = i
	}
	return steps
}

// rootName is a variable's name for package carry. With another type it is another variable.
func rootName(d *cell.Decl) string { return "var " + d.Name + " " + d.TypeKey() }

// program describes the machine to package carry, in the same way at both ends of a move.
func (m *Machine) program(h *Handover, shims *shim.Move, mains *mainsMove) *carry.Program {
	_, fixtures := m.shims.PackageVariables()
	p := &carry.Program{Types: map[string]reflect.Type{}, Fixtures: fixtures}
	for _, d := range m.scope.Stored() {
		p.Roots = append(p.Roots, carry.Root{Name: rootName(d), Pointer: d.Variable.Pointer})
	}
	others := mains.roots()
	maps.Copy(others, shims.Settings)
	for i := range shims.Readers {
		others[fmt.Sprint("reader ", i)] = reflect.ValueOf(&shims.Readers[i])
	}
	for name := range h.Variables {
		others[name] = fixtures["&"+name]
	}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		p.Roots = append(p.Roots, carry.Root{Name: name, Pointer: others[name]})
	}

	maps.Copy(fixtures, shims.Fixtures)
	maps.Copy(fixtures, m.backends.goFuncs.live())
	fixtures["runtime"] = reflect.ValueOf(m.runtime)
	portable := cell.PortableKeys(m.journal.sources)
	reps, descriptors := m.linker.Types()
	for key, rep := range reps {
		p.Types[portable(key)] = rep
	}
	for key, d := range descriptors {
		fixtures["type "+portable(key)] = reflect.ValueOf(d)
	}
	if m.backends.compiler != nil {
		p.Closures = m.backends.compiler
	}
	return p
}

// markGoroutines sees to the variables that live goroutines may use, since those stay behind.
// None keeps a channel. Unless all goroutines were waiting, those of a goroutine's own cell may
// be half made: it takes them out of the roots, and returns them with the reason.
func (m *Machine) markGoroutines(p *carry.Program, quiet bool) (busy map[string]string) {
	busy, signals := map[string]string{}, map[string]string{}
	for _, source := range m.journal.sources {
		for name := range m.journal.goroutineNames[source] {
			if d := m.scope.Lookup(name); d != nil && d.Kind == cell.Var && m.runtime.Goroutines() > 0 {
				signals[rootName(d)] = "a goroutine of " + source.Cell().Name + " was using it"
				if !quiet && d.Cell() == source.Cell() {
					busy[rootName(d)] = signals[rootName(d)]
				}
			}
		}
	}
	p.Roots = slices.DeleteFunc(p.Roots, func(root carry.Root) bool { return busy[root.Name] != "" })
	for i := range p.Roots {
		p.Roots[i].Signals = signals[p.Roots[i].Name]
	}
	return busy
}

// notes says what stays behind that is no variable of a cell's. afresh are those of packages.
func (m *Machine) notes(afresh string) (notes []string) {
	if m.runtime.Goroutines() > 0 {
		var cells []string
		for _, c := range m.mains.background {
			if !slices.Contains(cells, c.Name) {
				cells = append(cells, c.Name)
			}
		}
		if cells == nil {
			cells = []string{"the cell that started them"}
		}
		notes = append(notes, "the goroutines that were still running: rerun "+strings.Join(cells, " and "))
	}
	if m.runtime.HasTimers() {
		notes = append(notes, "the calls that time.AfterFunc had yet to make: rerun the cell that asked for them")
	}
	if afresh != "" {
		notes = append(notes, "what cells had changed in "+afresh+": rerun the cells that changed it")
	}
	// rand.Seed does nothing, unless the user's module is for a Go before 1.24.
	seeds := []metrics.Sample{{Name: "/godebug/non-default-behavior/randseednop:events"}}
	if metrics.Read(seeds); seeds[0].Value.Kind() == metrics.KindUint64 && seeds[0].Value.Uint64() > 0 {
		notes = append(notes, "the seed that rand.Seed was given: rerun the cell that calls it")
	}
	return notes
}

// An Arrival is a session on its way into a machine that has run nothing.
type Arrival struct {
	m       *Machine
	lost    []Loss
	lacking carry.Lacking
	// release frees the code that no value has turned out to need.
	release func()
}

// Receive declares all that a session has, and runs nothing.
func (m *Machine) Receive(h Handover) *Arrival {
	a := &Arrival{m: m, lacking: carry.Lacking{}, release: m.backends.keepFunctions()}
	var stubs map[declared]bool
	m.scope.Replay(h.Past, func() []*cell.Source {
		stubs = m.replay(h.Steps)
		return m.journal.sources
	})
	for name, step := range h.Standing {
		if d := m.scope.Lookup(name); d == nil || d.Source != m.journal.sources[step] || stubs[declared{name, step}] {
			a.lost = append(a.lost, Loss{name, "it no longer compiles", step})
		}
	}
	return a
}

// Unpack fills in the variables. If the machine lacks something that they need, it returns
// that, and is to be called again with what Pack makes of it. Otherwise the move is over, and
// it returns a line for each thing that has been left behind.
func (a *Arrival) Unpack(h Handover, memory io.Reader) (lacking carry.Lacking, report []string, err error) {
	m := a.m
	shims, mains := m.shims.Arrive(h.Shims), m.mains.arrive(h.Mains)
	adopted := false
	adopt := func() {
		adopted = true
		m.shims.AdoptReaders(shims)
		m.mains.adopt(mains)
	}
	if lacking, err = carry.Load(memory, m.program(&h, shims, mains), adopt); err != nil {
		return nil, nil, err
	}
	if before := len(a.lacking); lacking != nil {
		if maps.Copy(a.lacking, lacking); len(a.lacking) == before {
			return nil, nil, fmt.Errorf("the variables still need what this worker lacks: %q", lacking)
		}
		return a.lacking, nil, nil
	}
	if !adopted {
		adopt()
	}
	a.release()
	for name, changed := range h.Variables {
		if !changed {
			m.shims.Rewatch(name)
		}
	}
	m.history.cells = h.History
	for _, c := range h.History {
		m.history.kept += len(c.Read)
	}

	lost := slices.Concat(a.lost, h.Lost)
	slices.SortStableFunc(lost, func(a, b Loss) int { return strings.Compare(a.Name, b.Name) })
	lost = slices.CompactFunc(lost, func(a, b Loss) bool { return a.Name == b.Name })
	var values []Loss
	for _, l := range lost {
		if _, stood := h.Standing[l.Name]; stood {
			report = append(report, fmt.Sprintf("%s, because %s: rerun %s", l.Name, l.Reason, m.journal.sources[l.Step].Cell()))
		}
		if slices.ContainsFunc(h.Lost, func(v Loss) bool { return v.Name == l.Name }) || m.isVariable(l.Name) {
			values = append(values, l)
		}
	}
	// A method stays in its type's set, and fails if it is called.
	m.lose(slices.DeleteFunc(lost, func(l Loss) bool { return strings.Contains(l.Name, ".") }))
	if values != nil { // Code may compile again after the next edit, but a value is gone for good.
		m.journal.add(Cell{})
		m.journal.last().Lost = values
	}
	return nil, append(report, h.Notes...), nil
}

func (m *Machine) isVariable(name string) bool {
	d := m.scope.Lookup(name)
	return d != nil && d.Kind == cell.Var
}

// MoveTo moves the session to a machine of this process that has run nothing, and returns what
// [Arrival.Unpack] does.
func (m *Machine) MoveTo(next *Machine) (report []string, err error) {
	var to Destination
	for arrival := (*Arrival)(nil); ; {
		var memory bytes.Buffer
		h, err := m.Pack(&memory, to)
		if err != nil {
			return nil, err
		}
		if arrival == nil {
			arrival = next.Receive(h)
		}
		lacking, report, err := arrival.Unpack(h, &memory)
		if lacking == nil {
			return report, err
		}
		to.Lacking = lacking
	}
}
