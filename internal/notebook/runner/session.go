package runner

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A session is a kernel's session, and what it was started for.
type session struct {
	*kernel.Session
	dir, lang string
	pass      *kernel.Pass // the latest, unless there is only one run
}

// A pass gives the outputs of each piece of a notebook's code in turn, as [kernel.Pass] does.
type pass interface {
	Forecast() []bool
	Next(ctx context.Context, starts func(), emit func(display.Output)) error
	End(ctx context.Context) (ran int)
}

// begin starts a pass over the code of a run, in a new session if the last one will not do.
func (l *Live) begin(r *run, afresh bool) (pass, error) {
	if s := l.session; s == nil || afresh || s.dir != r.dir || s.lang != r.lang {
		if err := l.startSession(r); err != nil {
			return nil, err
		}
	}
	s, cells := l.session, r.code()
	if l.once {
		var sources []string
		for _, c := range cells {
			if !c.Silent {
				sources = append(sources, c.Source)
			}
		}
		return &plainPass{session: s.Session, cells: cells}, s.Prepare(r.ctx, sources, l.options.Status)
	}
	var written []string
	if s.pass != nil {
		written = s.pass.Written()
	}
	l.files.reset(written)
	l.mu.Lock()
	rerun := l.rerun
	l.rerun = nil
	l.mu.Unlock()
	for _, source := range rerun {
		s.Forget(source)
	}
	next, err := s.Begin(r.ctx, l.options.File, cells, l.options.Status)
	if err == nil {
		s.pass = next
	}
	return next, err
}

func (l *Live) startSession(r *run) error {
	l.closeSession()
	started, err := kernel.NewSession(kernel.Options{
		Display: l.options.Display, Dir: r.dir, Lang: r.lang, NoOutputLimit: l.options.Emit != nil, ModuleSource: l.options.ModuleSource,
		InProcess: l.options.InProcess, Record: l.options.Record,
		Follow: func(path string) {
			if l.options.Follow != nil {
				l.options.Follow(path)
			}
			l.files.add(path)
		},
	})
	if err == nil {
		l.session = &session{Session: started, dir: r.dir, lang: r.lang}
	}
	return err
}

func (l *Live) closeSession() {
	if l.session != nil {
		l.session.Close()
		l.session = nil
	}
}

// A plainPass runs every cell, and remembers nothing.
type plainPass struct {
	session *kernel.Session
	cells   []kernel.Cell
	next    int
}

func (p *plainPass) Forecast() []bool { return slices.Repeat([]bool{true}, len(p.cells)-p.next) }

func (p *plainPass) Next(ctx context.Context, starts func(), emit func(display.Output)) error {
	starts()
	p.next++
	return p.session.Execute(ctx, p.cells[p.next-1], emit)
}

func (p *plainPass) End(context.Context) int { return p.next }
