// Package eval takes a cell the whole way: it has it checked and lowered, has the
// back ends run it, and says what came of it.
package eval

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/lower"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// A Host is what cells see of the world. Any goroutine may use it.
type Host struct {
	Stdin          func(ctx context.Context, p []byte) (int, error)
	StdinFile      func() shim.InputFile // see shim.Streams
	Stdout, Stderr io.Writer
	// Replace maps "import/path.Func" to a function of the same type that cells
	// call instead.
	Replace map[string]any
	// Lang is the language of the boards, tables and pictures that cells make.
	Lang i18n.Lang
	// Added are the packages that this program has beyond the built-in ones.
	Added []library.Added
	// Variables point to those of the added packages, by a name that starts with the package's
	// path. They move with the session.
	Variables map[string]any
	// Compiled, if set, is the native code of the cells under %%compile.
	Compiled *library.Compiled
	// Backend is Closures if it is "".
	Backend Backend
	// Note is told of the stale values that a cell reads. If it is nil, Stderr is.
	Note func(Note)
}

// A Cell is source to run.
type Cell struct {
	Name, Source string
	Line         int // the number of the first line; 0 means 1
	Origin       cell.Origin
	Input        shim.Input
	Tracking     Tracking
	// Forget holds names that are to be as if no cell had declared them, if the cell compiles.
	Forget []string
	// Key, unless it is 0, is what a later cell's Moved knows this one by.
	Key int
	// Moved holds the places that earlier cells have now, by their keys. The zero Place says
	// that a key is no longer needed.
	Moved map[int]Place
	// Compile says that it is under %%compile.
	Compile bool
	// CannotBuild has it interpreted where it would fail with [KindUnbuilt].
	CannotBuild bool
	// OldPackages says that the imported packages are not up to date. A cell that uses one is refused.
	OldPackages bool
	// Show, if set, is given the values of the final expression, as a part of the cell's run.
	Show func(values []any) error
	// Watch, if set, says which variables to record, for ShowSteps.
	Watch     *probe.Spec
	ShowSteps func(*trace.Recording)
}

// A Machine runs the cells of one notebook, one at a time.
type Machine struct {
	runtime  *rt.Runtime
	shims    *shim.Set
	linker   *lower.Linker
	backends *backends
	mains    *mains
	history  *history
	note     func(Note)
	watching atomic.Pointer[watch] // the running cell's
	report   Report                // on the last cell
	sources  map[int]*cell.Source  // by Cell.Key
	journal  journal

	mu    sync.Mutex // against a cell that was left behind in native code
	scope *cell.Scope
	// running is the cell that last compiled.
	running *depend.Cell
	// watched holds all code that can still be called and could be outdated, and
	// failing the part of it that is outdated now.
	watched, failing []*watchedCode
}

// New returns a machine with nothing declared.
func New(host Host) *Machine {
	lib := library.New(host.Added...)
	m := &Machine{scope: cell.NewScope(lib), history: &history{stdout: host.Stdout}, note: host.Note, sources: map[int]*cell.Source{}}
	if m.note == nil {
		m.note = func(n Note) { fmt.Fprintln(host.Stderr, n.Text) }
	}
	m.runtime = rt.New(func(f *rt.Failure) { fmt.Fprintln(host.Stderr, m.explain(f, "an earlier cell", describePanic)) })
	streams := shim.Streams{Stdin: host.Stdin, StdinFile: host.StdinFile, Stdout: m.history, Stderr: host.Stderr, UsesFile: m.usesFile}
	m.shims = shim.New(m.runtime, lib, streams, host.Replace, host.Lang)
	for name, pointer := range host.Variables {
		m.shims.Watch(name, reflect.ValueOf(pointer))
	}
	m.linker = lower.NewLinker(lib, m.runtime, m.shims)
	m.backends = newBackends(m.runtime, host.Backend)
	if m.backends.compilesAll = host.Compiled != nil; host.Compiled != nil {
		m.linker.UseCompiled(host.Compiled)
	}
	m.mains = newMains(m, host.Stderr)
	return m
}

// Close ends the goroutines that cells have left running.
func (m *Machine) Close() { m.runtime.Close() }

// Scope returns what cells have declared. It must not be used during Run.
func (m *Machine) Scope() *cell.Scope { return m.scope }

// Slow lists the functions in force, and the last cell's loops, that yaegi runs
// where the closure compiler would have.
func (m *Machine) Slow() []Slow { return slices.Clone(m.backends.slow) }

// A Name is something that a cell declared.
type Name struct{ Name, Kind, Type string }

// Names lists what cells have declared, but for imports.
func (m *Machine) Names() []Name {
	var names []Name
	for _, d := range m.scope.Decls() {
		if d.Kind != cell.Import {
			names = append(names, Name{d.Name, string(d.Kind), d.Type})
		}
	}
	return names
}

// An execution is one call of Run.
type execution struct {
	*Machine
	oldPackages bool
	canBuild    bool
	over        bool
	watch       watch
	probed      *probedRun // nil but while a cell runs under %%watch
	values      []any
	err         error // the trailing one of the final expression
}

// Run runs a cell, and returns the values of its final expression. The error is
// an *Error.
func (m *Machine) Run(ctx context.Context, c Cell) ([]any, error) {
	x := &execution{Machine: m, oldPackages: c.OldPackages, canBuild: !c.CannotBuild}
	source := m.begin(c)
	source.Watched = c.Watch.Variables()
	unit, program, err := x.load(source, c.Watch)
	if refused, ok := errors.AsType[*Error](err); ok {
		return nil, refused
	} else if err != nil {
		return nil, compileError(err)
	}
	if c.Key != 0 {
		m.sources[c.Key] = source
	}
	if slices.Contains(c.Forget, record.Goroutines) {
		m.runtime.EndGoroutines()
	}
	if unit.Program {
		m.shims.StartProgram()
	}
	x.startWatch(unit, c.Tracking)
	m.shims.StartCell(c.Input)
	tried := m.mains.startCell(unit, c.Input.Own)
	m.prepareForCallbacks(unit)
	failure := m.runtime.Run(ctx, rt.Mode{Program: unit.Program}, program.Run())
	m.mains.endCell(tried)
	m.backends.endCell()
	m.mu.Lock()
	// The cell's functions keep x alive, and must not keep its result.
	values, trailing := x.values, x.err
	x.over, x.values, x.err = true, nil, nil
	mainStarted := x.record(c, failure)
	m.endStep(unit, failure != nil, mainStarted)
	m.mu.Unlock()

	describe := m.describer(ctx)
	var failed *Error
	if failure != nil {
		failed = m.explain(failure, c.Name, describe)
	}
	switch x.showSteps(c, failure, failed); {
	case failure != nil:
		values, err = nil, failed
	case trailing != nil:
		at := source.Position(unit.Result.Pos())
		values, err = nil, &Error{Kind: KindError, Message: fmt.Sprintf("%s:%d: %s", c.Name, at.Line, describe(trailing))}
	case c.Show != nil && len(values) > 0:
		err = c.Show(values)
	}
	m.report = Report{x.endWatch(unit, c, failure != nil, mainStarted), new(m.history.cells[len(m.history.cells)-1])}
	return values, err
}

// begin starts on a cell, and returns its source.
func (m *Machine) begin(c Cell) *cell.Source {
	m.report = Report{}
	m.move(c.Moved)
	return m.journal.add(c)
}

// A Report says what a cell did. It is zero if the cell did not compile.
type Report struct {
	record.Report
	// History is the cell as [Machine.Assemble] takes it.
	History *program.Cell
}

// Report returns that on the last cell.
func (m *Machine) Report() Report { return m.report }

// A Place is what errors call a cell, and the number of its first line.
type Place struct {
	Name string
	Line int
}

func (m *Machine) move(places map[int]Place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, p := range places {
		if p == (Place{}) {
			delete(m.sources, key)
		} else if source := m.sources[key]; source != nil {
			source.Move(p.Name, p.Line)
		}
	}
}

// Guard calls f, which may call back into a cell's code, as if it were the named
// cell: it can be interrupted, and cannot end the process. The error is an *Error.
func (m *Machine) Guard(ctx context.Context, name string, f func()) error {
	if failure := m.runtime.Run(ctx, rt.Mode{}, f); failure != nil {
		return m.explain(failure, name, m.describer(ctx))
	}
	return nil
}

// describer returns describePanic, guarded, since an Error method is a cell's code too.
func (m *Machine) describer(ctx context.Context) func(any) string {
	return func(value any) string {
		var text string
		if m.runtime.Run(ctx, rt.Mode{}, func() { text = describePanic(value) }) != nil {
			return "a value that cannot be printed"
		}
		return text + m.adviceFor(value)
	}
}

// load compiles a cell, and only then puts its declarations in force.
func (x *execution) load(source *cell.Source, watch *probe.Spec) (*cell.Unit, *lower.Program, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.scope.Number(len(x.journal.steps))
	unit, err := x.scope.Check(source)
	if err != nil {
		return nil, nil, err
	}
	if x.oldPackages && unit.UsesPackages() {
		return nil, nil, cell.Errors{{Position: source.Position(0), Message: "this would run the old code of an imported package"}}
	}
	if x.canBuild && unit.NeedsProgram() && unit.CompiledProgram() != x.linker.CompiledProgram() {
		return nil, nil, &Error{Kind: KindUnbuilt, Message: unit.CompiledProgram()}
	}
	if err := checkWatch(unit, watch); err != nil {
		return nil, nil, err
	}
	hooks := lower.Hooks{Defined: x.defined, Result: x.result, Main: x.mains}
	program, err := x.linker.Lower(unit, hooks)
	if err != nil {
		return nil, nil, err
	}
	x.backends.identify(&program.Unit, len(x.journal.steps), source.Text)
	if err := x.backends.link(program); err != nil {
		return nil, nil, cell.Errors{{Position: source.Position(0), Message: lower.Failed(err), Unsupported: true}}
	}
	x.linker.ReviewCompiled(unit)
	if watch != nil {
		program = x.addProbes(unit, program, hooks, *watch)
	}
	replaced := unit.Commit()
	x.running = source.Cell()
	x.guard(program.Guards)
	x.review(replaced)
	return unit, program, nil
}

func (x *execution) defined(variables []*cell.Decl) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.over {
		return
	}
	x.watch.mu.Lock()
	x.watch.defined += len(variables)
	x.watch.mu.Unlock()
	var replaced []*cell.Decl
	for _, d := range variables {
		x.journal.last().Defined = append(x.journal.last().Defined, d.Name)
		x.mains.redeclared(d)
		if old := x.scope.Declare(d); old != nil {
			replaced = append(replaced, old)
		}
	}
	x.review(replaced)
}

func (x *execution) result(values []any, err error) {
	for i, v := range values {
		values[i] = shim.Shown(v)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if !x.over {
		x.values, x.err = values, err
	}
}
