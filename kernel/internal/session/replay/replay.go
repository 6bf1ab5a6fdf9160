// Package replay brings a notebook's outputs up to date after an edit. It runs only what it
// must, and the outputs are those of a fresh run.
//
// A [Pass] goes through the cells from the top, and keeps two pictures.
//
//   - What a fresh run would have at that point: for each name, the [write] that gave it its
//     value. A cell whose text has run before, on the same versions of all that it uses,
//     gives its old outputs. Only its writes are entered.
//   - What the worker really has: for each name, the last run that wrote to it.
//
// They differ, since the worker also holds what later cells and old versions did. So before
// some Go runs, each name that it uses is made as the first picture has it, by running again the
// Go that made it, unseen. A name that should not be there yet is forgotten. What cannot be
// undone, such as a change of the environment, takes a new worker.
//
// The versions and the writes come from package record. A file is followed by its content.
package replay

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// A Notebook is what a session remembers from one pass to the next.
type Notebook struct {
	supervisor *supervisor.Supervisor
	worker     workerState
	files      files
	// runs holds those that may be used again, with the last pass's first.
	runs []*run
	// methods holds, by type, each method that any version has had.
	methods map[string]record.Set
	// packages stands for the code of the imported packages.
	packages string
	// keys is the key of the last piece. It starts at random, since the IDs of panels come from
	// it, and a page may still have those of another session.
	keys int
}

// New returns a notebook that has run nothing. own is its own file, or "".
func New(s *supervisor.Supervisor, own string) *Notebook {
	return &Notebook{supervisor: s, worker: newWorkerState(), files: newFiles(s.Options().Dir, own), methods: map[string]record.Set{}, keys: rand.IntN(1 << 30)}
}

// A Cell is one of the notebook's.
type Cell struct {
	Name, Source string
	Line         int
	Silent       bool
}

// Events is told what a cell gives.
type Events struct {
	Emit func(display.Output)
	// Follow is told of each file that the outputs depend on.
	Follow func(path string)
	// Starts, if not nil, is called as some Go starts, after all that had to be run again for it.
	Starts func()
}

// A Pass is one way through the notebook.
type Pass struct {
	*Notebook
	state
	// unused holds the runs that no cell has taken yet.
	unused []*run
	placed []placedRun
	// made holds the runs of its own, and of the passes that it has taken the place of.
	made               []*run
	failed, startsOver bool
	ran                int                     // see [Pass.Ran]
	outlines           map[string]cell.Outline // by source

	// The cell that is running.
	cell    Cell
	current *run
	events  Events
}

// A placedRun is a run, and the cell that has it in this pass.
type placedRun struct {
	*run
	Cell
}

// spareRuns is how many runs are kept that no cell has, for an edit to be undone.
const spareRuns = 64

// Begin starts a pass. The worker must have the packages that the cells import.
func (n *Notebook) Begin() *Pass {
	n.noticeLoss()
	if packages := n.supervisor.Packages(); packages != n.packages {
		n.packages, n.runs = packages, slices.DeleteFunc(n.runs, (*run).importsPackages)
	}
	if n.supervisor.Incomplete() {
		n.restart()
	}
	for _, path := range n.files.begin() {
		delete(n.worker.live, record.FileName(path))
	}
	n.supervisor.SetNextStdin(nil)
	return &Pass{Notebook: n, state: newState(), unused: slices.Clone(n.runs), outlines: map[string]cell.Outline{}}
}

// Written returns the paths of the files that cells have written.
func (n *Notebook) Written() []string { return slices.Sorted(maps.Keys(n.files.left)) }

// noticeLoss reports whether the worker has gone since it last looked.
func (n *Notebook) noticeLoss() bool {
	if n.worker.losses == n.supervisor.Losses() {
		return false
	}
	n.worker.clear()
	n.worker.losses = n.supervisor.Losses()
	return true
}

// restart takes a new worker.
func (n *Notebook) restart() {
	if n.worker.clock > n.worker.started {
		input := n.supervisor.NextStdin()
		_ = n.supervisor.Reset() // The next run reports a worker that does not start.
		n.supervisor.SetNextStdin(input)
		n.noticeLoss()
	}
}

// Reuse gives the outputs of a cell that need not run, and reports whether it is one.
func (p *Pass) Reuse(c Cell, events Events) (reused bool, err error) {
	for i, r := range p.unused {
		next, ok := p.fits(r, c, p.state)
		if !ok {
			continue
		}
		if ok, err = r.failureIn(append(p.placed, placedRun{r, c})); !ok {
			continue
		}
		p.unused, p.state = slices.Delete(p.unused, i, i+1), next()
		p.supervisor.SetNextStdin(r.inputAfter)
		p.place(r, c, err)
		for _, o := range r.outputs {
			events.Emit(o)
		}
		for _, path := range r.follows() {
			events.Follow(path)
		}
		return true, err
	}
	return false, nil
}

// Run runs a cell by way of execute, which is to give the supervisor the cell's code. It passes
// on the outputs and the paths that it is told of, and remembers them unless ctx has ended.
func (p *Pass) Run(ctx context.Context, c Cell, events Events, execute func(Events) error) error {
	r := &run{source: c.Source, silent: c.Silent, inputBefore: p.supervisor.NextStdin()}
	p.cell, p.current, p.events = c, r, events
	p.ran++
	p.supervisor.SetPlanner(planner{p})
	err := execute(Events{
		Emit: func(o display.Output) {
			r.addOutput(o)
			events.Emit(o)
		},
		Follow: func(path string) {
			events.Follow(path)
			p.add(&action{files: p.readsOf([]record.Access{{Path: path, Stamp: p.files.stamp(path)}})})
		},
	})
	if p.supervisor.SetPlanner(nil); p.startsOver {
		p.current = nil
		return ErrStartOver
	}
	p.noticeReset()
	p.made = append(p.made, r)
	r.inputAfter, p.current = p.supervisor.NextStdin(), nil
	p.place(r, c, err)
	_, inCell := errors.AsType[*supervisor.Error](err)
	if r.setFailure(err, p.placed); (err == nil || inCell) && ctx.Err() == nil && !r.transient {
		p.runs = slices.Insert(p.runs, 0, r)
	}
	return err
}

// Ran returns how many cells have run in the pass, with each time that some Go ran again unseen.
func (p *Pass) Ran() int { return p.ran }

// noticeReset enters that the running cell has lost the worker, if it has, as by %reset.
func (p *Pass) noticeReset() {
	if p.noticeLoss() {
		p.add(&action{resets: true})
	}
}

// add enters an action of the running cell.
func (p *Pass) add(act *action) {
	if p.current == nil {
		return
	}
	p.current.actions = append(p.current.actions, act)
	p.enter(&p.state, act, p.cell)
	p.files.hold(act.files)
}

func (p *Pass) place(r *run, c Cell, err error) {
	p.placed, p.failed = append(p.placed, placedRun{r, c}), p.failed || err != nil
	for _, act := range r.actions {
		p.files.hold(act.files)
	}
}

// Forecast says of each of the cells that are still to come whether it is known to have to run.
func (p *Pass) Forecast(cells []Cell) []bool {
	s, unused, mustRun := p.clone(), slices.Clone(p.unused), slices.Repeat([]bool{true}, len(cells))
	for i, c := range cells {
		if len(unused) == 0 {
			break
		}
		var next func() state
		at := slices.IndexFunc(unused, func(r *run) (ok bool) {
			next, ok = p.fitsApartFromInput(r, c, s)
			return ok
		})
		if mustRun[i] = at < 0; at >= 0 {
			s, unused = next(), slices.Delete(unused, at, at+1)
		} else {
			s.expectChanges(p.outlineOf(c.Source))
		}
	}
	return mustRun
}

func (p *Pass) outlineOf(source string) cell.Outline {
	if _, known := p.outlines[source]; !known {
		p.outlines[source] = cell.OutlineOf(source)
	}
	return p.outlines[source]
}

// RestoreFiles writes again the files that cells wrote, and that are no longer as they left them.
func (p *Pass) RestoreFiles(ctx context.Context) {
	wanted := p.writtenFiles()
	maps.DeleteFunc(wanted, func(name string, w *write) bool {
		path, _ := record.FilePath(name)
		return w.Version == p.files.stamp(path)
	})
	p.events = Events{}
	_ = p.bring(ctx, wanted, supervisor.Discard{})
}

// End ends a pass that was not cut short by an edit. It restores the files, and frees what the
// notebook no longer has.
func (p *Pass) End(ctx context.Context, follow func(path string)) {
	p.RestoreFiles(ctx)
	if !p.failed {
		p.forgetRest(ctx)
	}
	// The runs in use come first, in order, so that cells of one text keep their own.
	positions := map[*run]int{}
	for i, placed := range p.placed {
		positions[placed.run] = i - len(p.placed)
	}
	slices.SortStableFunc(p.runs, func(a, b *run) int { return positions[a] - positions[b] })
	for _, r := range p.runs {
		if positions[r] == 0 && r.hasPanel() { // Its function holds a copy of all that it uses.
			p.worker.drop(r)
		}
	}
	if keep := len(p.placed) + spareRuns; !p.failed && len(p.runs) > keep {
		for _, r := range p.runs[keep:] {
			p.worker.drop(r)
		}
		p.runs = slices.Delete(p.runs, keep, len(p.runs))
	}
	for _, pattern := range p.files.end(slices.ContainsFunc(p.runs, (*run).escapes)) {
		follow(pattern)
	}
}

// forgetRest has the worker forget the names that no cell has, which frees their memory.
func (p *Pass) forgetRest(ctx context.Context) {
	var rest []string
	for _, name := range slices.Sorted(maps.Keys(p.worker.live)) {
		if _, isFile := record.FilePath(name); p.names[name] == nil && !isFile && name != record.Process && name != record.Packages {
			rest = append(rest, name)
		}
	}
	p.forget(ctx, rest)
}
