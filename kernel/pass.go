package kernel

import (
	"context"
	"errors"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/replay"
)

// A Pass goes through one version of a notebook from the top, and gives the outputs that a new
// session would. It runs a cell only if the passes before it have not run the same text on the
// same values and files. Where a cell needs a value that has since been changed, the cells that
// made that run again first, unseen.
//
// The clock, unseeded randomness, the order of a map and the network count as unchanged. A
// session that has passes is not to be given cells in any other way.
type Pass struct {
	session *Session
	pass    *replay.Pass
	cells   []Cell
	next    int
}

// ErrStartOver is returned by [Pass.Next] if the cell needs a value made again that came from the clock or
// from unseeded randomness. The outputs so far are then void, and the next cell is the first once more.
var ErrStartOver = replay.ErrStartOver

// Begin starts a pass over some cells, which have names, and no IDs and no Stdin. It ends the last
// pass, and does what [Session.Prepare] does. file is the notebook's, or "".
func (s *Session) Begin(ctx context.Context, file string, cells []Cell, status func(line string)) (*Pass, error) {
	var sources []string
	for _, c := range cells {
		if !c.Silent {
			sources = append(sources, c.Source)
		}
	}
	if err := s.Prepare(ctx, sources, status); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.notebook == nil {
		if err := s.startNotebook(file); err != nil {
			return nil, err
		}
	}
	return &Pass{session: s, pass: s.notebook.Begin(), cells: cells}, nil
}

func replayCell(c Cell) replay.Cell {
	return replay.Cell{Name: c.Name, Source: c.Source, Line: max(1, c.Line), Silent: c.Silent}
}

// Forecast says of each cell that is still to come whether it is known to have to run.
func (p *Pass) Forecast() []bool {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	var cells []replay.Cell
	for _, c := range p.cells[p.next:] {
		cells = append(cells, replayCell(c))
	}
	return p.pass.Forecast(cells)
}

// Next is [Session.Execute] for the next cell. If that must run, it first calls starts.
func (p *Pass) Next(ctx context.Context, starts func(), emit func(display.Output)) error {
	s, c := p.session, p.cells[p.next]
	events := replay.Events{Emit: emit, Follow: p.follow}
	s.mu.Lock()
	reused, err := p.pass.Reuse(replayCell(c), events)
	if s.mu.Unlock(); reused {
		p.next++
		return publicError(err)
	}
	starts()
	s.mu.Lock()
	defer s.mu.Unlock()
	p.next++
	limited, restart, stop := withTimeout(ctx, c.Timeout)
	defer stop()
	events.Starts = restart
	err = p.pass.Run(ctx, replayCell(c), events, func(events replay.Events) error {
		return s.execute(limited, c, events.Emit, events.Follow)
	})
	if errors.Is(err, ErrStartOver) {
		p.pass, p.next = p.pass.Again(), 0
	}
	return publicError(err)
}

// End is called after the last cell, or after one whose failure stops the run. The files that
// cells write are then as a new session would leave them. It returns how many cells have run,
// seen or unseen.
func (p *Pass) End(ctx context.Context) (ran int) {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	p.pass.End(ctx, p.follow)
	return p.pass.Ran()
}

// Written returns the paths of the files that cells have written, in this pass or before.
func (p *Pass) Written() []string {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	return p.pass.Written()
}

// RestorePanel is called before [Session.Explore], once the pass has ended. If later cells have
// spoilt the panel's function, its cell runs again, unseen. With force it does in any case, for a
// function that has turned out to be gone or outdated.
//
// Call after once the function has run: it puts right the files that those cells have written again.
func (p *Pass) RestorePanel(ctx context.Context, panel string, force bool) (after func(), err error) {
	return p.goBack(ctx, func() error { return p.pass.RestorePanel(ctx, panel, force) })
}

// goBack calls rerun, which may run cells again once the pass has ended. after puts right the
// files that those write. That may change the worker, so it comes once their work has been used.
func (p *Pass) goBack(ctx context.Context, rerun func() error) (after func(), err error) {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	before := p.pass.Ran()
	err = rerun()
	ran := p.pass.Ran() > before
	return func() {
		p.session.mu.Lock()
		defer p.session.mu.Unlock()
		if ran {
			p.pass.RestoreFiles(ctx)
		}
	}, publicError(err)
}

func (p *Pass) follow(path string) {
	if follow := p.session.options.Follow; follow != nil {
		follow(path)
	}
}
