package replay

// This file stands between the magics and the supervisor: see [supervisor.Planner].

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// A planner is a pass, while one of its cells runs.
type planner struct{ *Pass }

// Run implements [supervisor.Planner].
func (p planner) Run(ctx context.Context, c supervisor.Cell, events supervisor.Events) error {
	piece := p.newPiece(c)
	if piece.outline = p.outlineOf(c.Source); !c.Silent && !c.Included {
		piece.input = p.supervisor.NextStdin()
	}
	return p.runPiece(ctx, piece, events)
}

// RunShell implements [supervisor.Planner].
func (p planner) RunShell(ctx context.Context, c supervisor.Cell, events supervisor.Events) error {
	piece := p.newPiece(c)
	piece.shell = true
	return p.runPiece(ctx, piece, events)
}

func (p *Pass) newPiece(c supervisor.Cell) *piece {
	p.keys++
	c.Key, c.Tracking = p.keys, eval.TrackAll
	return &piece{Cell: c, inCell: c.Name == p.cell.Name, offset: c.Line - p.cell.Line}
}

// runPiece runs a piece of the running cell, and again if it turns out to have needed more than it had.
func (p *Pass) runPiece(ctx context.Context, piece *piece, events supervisor.Events) error {
	p.noticeReset()
	act, shown := &action{piece: piece, uses: record.Set{}, escapes: piece.shell}, slices.Clone(p.current.outputs)
	act.uses.Add(piece.Watch.Variables()...)
	for tries := 0; ; tries++ {
		st := p.stepOf(&p.state, act, p.cell)
		act.whole = act.whole || tries > 1 || slices.ContainsFunc(p.odd.Sorted(), func(name string) bool { return st.needs[name] != nil })
		if err := p.prepare(ctx, st.needs, act.whole, events); err != nil {
			p.current.transient = true
			return err
		}
		wasFresh, forgotten := p.worker.isFresh(p.steps), p.worker.toForget(st)
		earlier := len(p.current.actions)
		report, err := p.send(ctx, st, forgotten, events)
		for _, followed := range p.current.actions[earlier:] {
			followed.ofBuild = true
		}
		p.observe(act, report, err)
		if p.supervisor.Losses() != p.worker.losses { // It has taken the worker with it.
			p.current.transient = p.current.transient || !wasFresh
			p.add(&action{whole: true, key: p.keyOf(&action{whole: true}, &p.state), files: act.files})
			p.noticeReset()
			return err
		}
		again := ctx.Err() == nil && !wasFresh && !act.whole && p.lacked(act)
		if act.whole = act.whole || piece.report.Advised; !again {
			act.key = p.keyOf(act, &p.state)
			p.add(act)
			p.settle(p.steps[len(p.steps)-1], forgotten, piece.report)
			return err
		}
		p.settle(st, forgotten, piece.report)
		if piece.input != nil {
			p.supervisor.SetNextStdin(piece.input)
		}
		p.ran++
		events.Emit(display.Erase{})
		for _, o := range shown {
			events.Emit(o)
		}
	}
}

// observe takes in what the piece of an action did.
func (p *Pass) observe(act *action, report eval.Report, err error) {
	piece := act.piece
	piece.report, piece.failedAs, piece.kept = report, kindOf(err), map[string]string{}
	for name := range piece.report.Unchanged {
		if w := p.names[name]; w != nil && p.worker.has(w) {
			piece.kept[name] = w.Version
		}
	}
	if piece.report.Acts&record.Escapes != 0 {
		p.escape(act)
	}
	act.files, piece.writes = p.readsOf(piece.report.Files), p.files.written(piece.report.Files)
	for _, read := range act.files {
		p.events.Follow(read.path)
	}
	if piece.report.UsedPackages {
		act.uses[record.Packages] = true
	}
}

// lacked reports whether a piece that has run turns out to have needed more than it had.
func (p *Pass) lacked(act *action) bool {
	for name, w := range p.stepOf(&p.state, act, p.cell).needs {
		if w != nil && !p.worker.has(w) || w == nil && name == record.Packages && p.worker.live[name] != 0 {
			return true
		}
	}
	// Advice on what to rerun comes of all that the worker has gone through.
	return act.piece.report.Advised
}

// escape notes that an action may have used any file.
func (p *Pass) escape(act *action) {
	act.escapes, act.folder = true, p.files.folder
	// What those that have not had their turn wrote, or read, may be gone.
	for _, r := range p.unused {
		if r.escapes() {
			p.runs = slices.DeleteFunc(p.runs, func(other *run) bool { return other == r })
		}
	}
	p.unused = slices.DeleteFunc(p.unused, (*run).escapes)
}

// Prepare implements [supervisor.Planner].
func (p planner) Prepare(ctx context.Context, question worker.Message) (worker.Message, error) {
	p.noticeReset()
	act := &action{uses: record.Set{}}
	switch q := question.(type) {
	case worker.Assemble:
		act.whole, q.Cells = true, p.history()
		question = q
	case worker.Names:
		if act.whole = q.Of == ""; !act.whole {
			act.uses.Add(q.Of)
			break
		}
		act.uses.Add(slices.Concat(slices.Collect(maps.Keys(p.names)), slices.Collect(maps.Keys(p.worker.live)))...)
	case worker.Inspect:
		act.whole, act.uses = true, cell.OutlineOf(q.Source).Uses
	case worker.IsShellLine:
		act.uses = cell.OutlineOf(q.Source).Uses
	default:
		return question, nil
	}
	maps.DeleteFunc(act.uses, func(name string, _ bool) bool { _, isFile := record.FilePath(name); return isFile })
	if len(act.uses) > 0 {
		wanted := p.needsOf(&p.state, act.uses)
		if err := p.bring(ctx, wanted, supervisor.Discard{}); err != nil {
			return nil, err
		}
		p.forget(ctx, p.worker.toForget(&step{piece: &piece{}, needs: wanted}))
	}
	if act.whole {
		act.uses = nil
	}
	act.key = p.keyOf(act, &p.state)
	p.add(act)
	return question, nil
}

// history returns the Go above, as the worker of a fresh run has it. It is not nil.
func (p *Pass) history() []program.Cell {
	cells := []program.Cell{{}}
	for _, st := range p.steps {
		if st.report.History != nil {
			c := *st.report.History
			if c.FailedLine != 0 {
				c.FailedLine += st.place.Line - c.Line
			}
			if c.Name, c.Line = st.place.Name, st.place.Line; c.OwnInput {
				c.Input = st.Key
			}
			cells = append(cells, c)
		}
	}
	return cells
}

// prepare gets the worker ready for some needs, or else makes it just what a fresh run has.
func (p *Pass) prepare(ctx context.Context, wanted needs, fresh bool, events supervisor.Events) error {
	if fresh {
		return p.runAll(ctx, events)
	}
	return p.bring(ctx, wanted, events)
}

// bring runs again what it must for the worker to have some writes.
func (p *Pass) bring(ctx context.Context, wanted needs, events supervisor.Events) error {
	steps, restart := p.worker.plan(wanted)
	if restart {
		p.restart()
	}
	if varying := p.varyingRuns(steps); varying != nil {
		return p.startOverWithout(varying)
	}
	for _, st := range steps {
		if same, err := p.runAgain(ctx, st, events); err != nil {
			return err
		} else if !same {
			return p.runAll(ctx, events)
		}
	}
	return nil
}

// runAll has a new worker run all the Go above, unless that is just what this one has done.
func (p *Pass) runAll(ctx context.Context, events supervisor.Events) error {
	if p.worker.isFresh(p.steps) {
		return nil
	}
	p.restart()
	if p.varyingRuns(p.steps) != nil {
		return p.startOverWithout(p.runsOf(p.steps))
	}
	for _, st := range p.steps {
		if _, err := p.runAgain(ctx, st, events); err != nil {
			return err
		}
	}
	return nil
}

// unseen is the events of a step that is run again. Only its progress shows.
type unseen struct {
	supervisor.Discard
	events supervisor.Events
}

func (u unseen) Progress(done, total int) { u.events.Progress(done, total) }

// runAgain runs a step that has had its turn, and reports whether it ended as it did then.
func (p *Pass) runAgain(ctx context.Context, st *step, events supervisor.Events) (same bool, err error) {
	input, forgotten := p.supervisor.NextStdin(), p.worker.toForget(st)
	defer p.supervisor.SetNextStdin(input)
	p.supervisor.SetNextStdin(st.input)
	p.ran++
	report, err := p.send(ctx, st, forgotten, unseen{events: events})
	p.files.written(report.Files)
	if p.noticeLoss() {
		return false, err
	}
	if same = kindOf(err) == st.failedAs && report.Advised == st.report.Advised; !same {
		st = &step{piece: &piece{writes: st.writes}} // What it has left is no write of the notebook's.
	}
	p.settle(st, forgotten, report)
	if _, inCell := errors.AsType[*supervisor.Error](err); ctx.Err() != nil {
		return false, supervisor.Interrupted(ctx, p.cell.Name)
	} else if err != nil && !inCell {
		return false, err
	}
	return same, nil
}

// send runs a step in the worker.
func (p *Pass) send(ctx context.Context, st *step, forget []string, events supervisor.Events) (report eval.Report, err error) {
	c := st.Cell
	if c.Name, c.Line = st.place.Name, st.place.Line; p.events.Starts != nil {
		p.events.Starts()
	}
	if _, again := events.(unseen); again {
		c.Watch = nil
	}
	start := time.Now()
	if st.shell {
		err, report.Acts = p.supervisor.RunShell(ctx, c, events), record.Escapes
	} else {
		c.Forget, c.Moved = forget, p.moved()
		p.worker.places[c.Key] = st.place
		err = p.supervisor.Run(ctx, c, events)
		report = p.supervisor.Report()
	}
	if report.Acts&record.Escapes != 0 {
		report.Files = append(report.Files, p.files.changedSince(start)...)
	}
	return report, err
}

// moved returns the pieces above that the worker takes to be elsewhere, with their places now.
func (p *Pass) moved() map[int]eval.Place {
	moved := map[int]eval.Place{}
	for _, st := range p.steps {
		if place, has := p.worker.places[st.Key]; has && place != st.place {
			moved[st.Key], p.worker.places[st.Key] = st.place, st.place
		}
	}
	for _, key := range p.worker.dropped {
		moved[key] = eval.Place{}
	}
	p.worker.dropped = nil
	return moved
}

// settle enters that a step has run in the worker, and what that has reported.
func (p *Pass) settle(st *step, forgotten []string, report eval.Report) {
	if report.History == nil { // It did not compile.
		forgotten = nil
	}
	written := record.Set{}.With(st.written)
	for name := range report.Touched {
		// A main further down, which has run before, makes no write of a change that did not happen.
		if st.report.Touched[name] || !report.Unchanged[name] {
			written[name] = true
		}
	}
	for _, file := range st.writes {
		written[record.FileName(file.path)] = true
	}
	for name, change := range report.Names {
		if written[name] = true; change.Version == "" && change.Declared {
			delete(written, name)
			forgotten = append(forgotten, name)
		}
		if receiver, _, isMethod := strings.Cut(name, "."); isMethod && !p.methods[receiver][name] {
			p.methods[receiver] = record.Set{name: true}.With(p.methods[receiver])
		}
	}
	p.worker.enter(st, forgotten, written)
}

// forget has the worker forget some names.
func (p *Pass) forget(ctx context.Context, names []string) {
	if len(names) == 0 {
		return
	}
	st := &step{piece: &piece{Cell: supervisor.Cell{Name: p.cell.Name, Silent: true, Tracking: eval.TrackAll}}, place: eval.Place{Name: p.cell.Name, Line: 1}}
	report, _ := p.send(context.WithoutCancel(ctx), st, names, supervisor.Discard{})
	if !p.noticeLoss() {
		p.settle(st, names, report)
		delete(p.worker.ran, st.piece)
	}
}

func kindOf(err error) string {
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		return failure.Kind
	}
	return ""
}
