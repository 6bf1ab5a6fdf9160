package livereport

// This file finds the cells that a browser cannot run, and fails if the page cannot do without one.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livereport/engine"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// limitsOf says of each cell why it keeps its outputs in a browser, if it does.
func limitsOf(n *document.Notebook, uses []kernel.Use) []engine.Limit {
	limits := make([]engine.Limit, len(n.Cells))
	mayStart := make([]bool, len(n.Cells)) // whether its Go, or any that it needs, can start a program
	for i, c := range n.Cells {
		u := uses[i]
		mayStart[i] = slices.ContainsFunc(u.Go, engine.StartsProcess) || slices.ContainsFunc(u.Cells, func(needed int) bool { return mayStart[needed] })
		switch {
		case isRemoved(c):
			limits[i] = engine.CodeRemoved
		case u.Escapes && mayStart[i], slices.ContainsFunc(u.Cells, func(needed int) bool { return limits[needed] == engine.GoNeedsProcess }):
			limits[i] = engine.GoNeedsProcess
		case c.Kind == document.Code && kernel.WithoutProcesses(c.Source, u.Shell) != c.Source:
			limits[i] = engine.LinesNeedProcess
		}
	}
	return limits
}

// usesInBrowser returns what each cell uses as a browser runs it.
func (p publication) usesInBrowser() []kernel.Use {
	uses := slices.Clone(p.uses)
	for i, limit := range p.limits {
		switch {
		case limit == engine.LinesNeedProcess && uses[i].Go != nil:
			uses[i].MagicFiles = nil
		case limit != engine.None:
			uses[i] = kernel.Use{}
		}
	}
	return uses
}

// checkRemoved fails if the code of a cell is removed, and the page cannot do without it.
func (p publication) checkRemoved(at int, published *document.Cell) error {
	if published.Kind != document.Code || !isRemoved(published) {
		return nil
	}
	const advice = `a live report would have to ship it; tag it "hide-input" instead, which folds it`
	if hasControls(published) {
		return p.errorAt(at, "this cell's code is removed, but its controls need it, so "+advice)
	}
	for i, u := range p.usesInBrowser() {
		if slices.Contains(u.Cells, at) {
			first, _, _ := strings.Cut(strings.TrimSpace(p.notebook.Cells[i].Source), "\n")
			return p.errorAt(at, fmt.Sprintf("this cell's code is removed, but the cell that starts %.40q needs it, so %s", first, advice))
		}
	}
	return nil
}

// checkProcess fails if controls, or values in a sentence, come of another program. Only a cell of code can keep its outputs.
func (p publication) checkProcess(at int, published *document.Cell) error {
	if p.limits[at] != engine.GoNeedsProcess || published.Kind == document.Code && !hasControls(published) {
		return nil
	}
	return p.errorAt(at, "this needs Go that starts a program, which a browser cannot do; "+
		"have a shell line write the program's output to a file, and name that with --include")
}

func hasControls(c *document.Cell) bool {
	return slices.ContainsFunc(c.Outputs, func(o document.Output) bool { _, ok := o.(document.Panel); return ok })
}

func (p publication) errorAt(cell int, message string) error {
	return p.notebook.Cells[cell].ErrorAt(p.Run.File, 0, message)
}
