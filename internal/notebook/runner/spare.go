package runner

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A spare is for a panel whose function later cells have spoilt, by declaring again what it
// uses or by replacing its worker. It runs the notebook only as far as the panel's cell, in a
// session of its own, which starts when it is first needed.
type spare struct {
	live *Live
	turn chan struct{} // holds a value while the fields below are in use

	panel    string // the one that the notebook was cut for
	notebook *document.Notebook
	running  <-chan error // nil once the notebook has its outputs
}

func newSpare(o Options) *spare {
	quiet := Options{File: o.File, Display: o.Display, Lang: o.Lang, AllowErrors: o.AllowErrors, Timeout: o.Timeout, ModuleSource: o.ModuleSource}
	return &spare{live: &Live{options: quiet}, turn: make(chan struct{}, 1)}
}

// explore is [Live.Explore] for a panel of a notebook, which it takes over.
func (s *spare) explore(ctx context.Context, n *document.Notebook, panel string, values display.Values) (display.View, error) {
	if n == nil {
		return display.View{}, kernel.ErrPanelGone
	}
	last := slices.IndexFunc(n.Cells, func(c *document.Cell) bool { return slices.Contains(panelsOf(c), panel) })
	if last < 0 {
		return display.View{}, kernel.ErrPanelGone
	}
	place := slices.Index(panelsOf(n.Cells[last]), panel)
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return display.View{}, context.Cause(ctx)
	}
	if s.panel != panel {
		n.Cells = n.Cells[:last+1]
		s.panel, s.notebook, s.running = panel, n, s.live.Start(context.WithoutCancel(ctx), n) // The next request needs it too.
	}
	if s.running != nil {
		select {
		case <-s.running:
			s.running = nil
		case <-ctx.Done():
			return display.View{}, context.Cause(ctx)
		}
	}
	if own := panelsOf(s.notebook.Cells[len(s.notebook.Cells)-1]); place < len(own) {
		return s.live.exploreInTurn(ctx, own[place], values)
	}
	return display.View{}, kernel.ErrPanelGone
}

// panelsOf returns the IDs of a cell's panels.
func panelsOf(c *document.Cell) (ids []string) {
	for _, o := range c.Outputs {
		if p, ok := o.(document.Panel); ok {
			ids = append(ids, p.ID)
		}
	}
	return ids
}
