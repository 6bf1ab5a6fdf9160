package runner

// This file decides what must run: nothing if no code or file has changed, and else everything.

import (
	"context"
	"errors"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A session is a kernel's session, and what it has run.
type session struct {
	*kernel.Session
	dir, lang string
	pass      pass
}

// begin starts a pass over the code of a run, in a new session if the last one will not do.
func (l *Live) begin(r *run, afresh bool) (*pass, error) {
	cells := r.code()
	if s := l.session; s != nil && !afresh && s.dir == r.dir && s.lang == r.lang && !l.files.changed() && s.pass.holdsFor(cells) {
		s.pass.cells = cells
		return &s.pass, nil
	}
	l.closeSession()
	started, err := kernel.NewSession(kernel.Options{
		Display: l.options.Display, Dir: r.dir, Lang: r.lang, NoOutputLimit: l.options.Emit != nil, ModuleSource: l.options.ModuleSource,
		Follow: func(path string) {
			if l.options.Follow != nil {
				l.options.Follow(path)
			}
			l.files.add(path)
		},
	})
	if err != nil {
		return nil, err
	}
	l.session = &session{Session: started, dir: r.dir, lang: r.lang, pass: pass{session: started, cells: cells, forgets: l.once}}
	var sources []string
	for _, c := range cells {
		if !c.Silent {
			sources = append(sources, c.Source)
		}
	}
	if err := started.Prepare(r.ctx, sources, l.options.Status); err != nil {
		l.closeSession()
		return nil, err
	}
	return &l.session.pass, nil
}

func (l *Live) closeSession() {
	if l.session != nil {
		l.session.Close()
		l.session = nil
		l.files.clear()
	}
}

// A pass gives the outputs of each piece of a notebook's code in turn.
type pass struct {
	session *kernel.Session
	cells   []kernel.Cell
	ran     []record // of the first cells
	forgets bool
}

type record struct {
	line    int
	outputs []display.Output
	err     error
	stopped bool
}

// holdsFor reports whether the records hold for a new version. An error names its line.
func (p *pass) holdsFor(cells []kernel.Cell) bool {
	holds := slices.EqualFunc(p.cells, cells, func(a, b kernel.Cell) bool { return a.Source == b.Source && a.Silent == b.Silent })
	for i, r := range p.ran {
		holds = holds && !r.stopped && (r.err == nil || r.line == cells[i].Line)
	}
	return holds
}

// MustRun reports whether a cell is known to have to run.
func (p *pass) MustRun(i int) bool { return i >= len(p.ran) }

// Execute runs a cell, or gives its outputs and its error again.
func (p *pass) Execute(ctx context.Context, i int, emit func(display.Output)) error {
	switch {
	case p.forgets:
		return p.session.Execute(ctx, p.cells[i], emit)
	case p.MustRun(i):
		r := record{line: p.cells[i].Line}
		r.err = p.session.Execute(ctx, p.cells[i], func(o display.Output) {
			r.outputs = append(r.outputs, o)
			emit(o)
		})
		r.stopped = errors.Is(ctx.Err(), context.Canceled)
		p.ran = append(p.ran, r)
	default:
		for _, o := range p.ran[i].outputs {
			emit(o)
		}
	}
	return p.ran[i].err
}
