package export

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
)

// unevaluated stands for an inline expression with no value, where code is left out.
const unevaluated = "[?]"

// A passage is parsed Markdown, and the way back to where it came from.
type passage struct {
	*prose.Doc
	cells []*document.Cell
	// displayed marks what the one cell displayed, which has no lines in the file.
	displayed bool
}

// A place is a line of a cell, counted from 0.
type place struct {
	cell *document.Cell
	line int
}

func (p passage) place(at prose.Place) place {
	if p.displayed {
		at.Line = 0
	}
	return place{p.cells[at.Cell], at.Line}
}

func (o Options) warnAt(at place, format string, args ...any) {
	o.warnf("%v", at.cell.ErrorAt(o.File, at.line, fmt.Sprintf(format, args...)))
}

// parseProse parses the cells of prose that no tag removes. It fails only if
// they pass a limit of size or nesting.
func (o Options) parseProse(n *document.Notebook) (p passage, err error) {
	var sources []string
	for _, c := range n.Cells {
		if c.Kind == document.Prose && o.viewOf(c).cell != removed {
			p.cells, sources = append(p.cells, c), append(sources, withValues(c))
		}
	}
	if p.Doc, err = prose.Parse(sources...); err == nil {
		p.Doc, err = o.markUnevaluated(p)
	}
	if limit, ok := errors.AsType[*prose.LimitError](err); ok {
		at := p.place(limit.Place)
		return p, at.cell.ErrorAt(o.File, at.line, limit.Message)
	}
	if n.HasHeader() {
		if before, _, found := strings.Cut(n.Cells[0].Source, "`"+prose.ExpressionMark); found {
			o.warnAt(place{n.Cells[0], strings.Count(before, "\n")}, "an expression gets no value in the header, which comes before every cell")
		}
	}
	o.relayWarnings(p)
	return p, nil
}

// markUnevaluated warns of each inline expression that got no value. Since that
// is code, NoInput has it replaced.
func (o Options) markUnevaluated(p passage) (*prose.Doc, error) {
	shownAs, marks := "code", map[prose.Expression]string{}
	for _, e := range p.Expressions() {
		if o.NoInput {
			shownAs, marks[e] = unevaluated, unevaluated
		}
		o.warnAt(p.place(e.Place), "`%s %s` is shown as %s: it has no value from the run that gave these outputs; 'sharkbook run' gives it one", prose.ExpressionMark, e.Code, shownAs)
	}
	if len(marks) == 0 {
		return p.Doc, nil
	}
	return prose.Parse(p.Fill(marks)...)
}

// parseDisplay parses Markdown that a cell displayed. If that passes a limit it
// warns and returns false, since an output is no reason to refuse a whole run.
func (o Options) parseDisplay(c *document.Cell, source []byte) (passage, bool) {
	doc, err := prose.Parse(string(source))
	if err != nil {
		o.warnAt(place{cell: c}, "an output is shown as text: %v", err)
		return passage{}, false
	}
	p := passage{doc, []*document.Cell{c}, true}
	o.relayWarnings(p)
	return p, true
}

func (o Options) relayWarnings(p passage) {
	for _, w := range p.Warnings() {
		o.warnAt(p.place(w.Place), "%s", w.Message)
	}
}

// A linker returns the address that a link at a place should have.
type linker func(prose.Link, place) string

func (p passage) relink(to linker) {
	p.Relink(func(l prose.Link) string { return to(l, p.place(l.Place)) })
}

// relinkHTML relinks the HTML that a cell holds or displayed.
func relinkHTML(c *document.Cell, markup []byte, to linker) string {
	return prose.RelinkHTML(markup, func(l prose.Link) string { return to(l, place{cell: c}) })
}
