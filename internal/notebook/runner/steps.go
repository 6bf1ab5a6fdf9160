package runner

import (
	"fmt"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// A step is one piece of a notebook's code: a code cell, or an inline expression.
type step struct {
	cell int // the index of the notebook's cell that holds it
	code kernel.Cell
	// expression is an inline expression as it was written, and "" for a code cell.
	expression string
	// mayFail says that the run goes on if the step fails.
	mayFail bool
	// refusal, if not nil, is how the step fails without reaching the kernel.
	refusal error
}

// sameAs reports whether two steps do the same, wherever they stand in their files.
func (s step) sameAs(other step) bool {
	return s.code.Source == other.code.Source && s.expression == other.expression && s.mayFail == other.mayFail &&
		(s.refusal == nil) == (other.refusal == nil)
}

// commonSteps counts the steps with which two lists both start.
func commonSteps(a, b []step) (count int) {
	for count < min(len(a), len(b)) && a[count].sameAs(b[count]) {
		count++
	}
	return count
}

// stepsOf lists the code of a notebook in the order in which it runs.
func (o Options) stepsOf(n *document.Notebook) (steps []step) {
	number := 0
	for i, c := range n.Cells {
		if c.Kind == document.Code && !c.HasTag(document.TagInjected) {
			number++
		}
		var own []step
		switch {
		case c.HasTag(document.TagSkip):
		case c.Kind == document.Prose:
			own = o.expressionsOf(c)
		case c.Kind == document.Code:
			own = []step{{code: kernel.Cell{Source: c.Code(), Name: o.cellName(n, c, number), Line: c.Line, Stdin: o.Stdin}}}
		}
		for _, s := range own {
			s.cell, s.mayFail = i, o.AllowErrors || c.HasTag(document.TagRaises)
			steps = append(steps, s)
		}
	}
	return steps
}

// cellName is what errors put before a line number. In a text file that number
// is the file's, so the name ends with the file's, for editors to follow.
func (o Options) cellName(n *document.Notebook, c *document.Cell, number int) string {
	switch {
	case n.Program:
		return filepath.Base(o.File)
	case c.Line > 0:
		return fmt.Sprintf("cell %d, %s", number, filepath.Base(o.File))
	case c.HasTag(document.TagInjected):
		return "injected parameters"
	default:
		return fmt.Sprintf("cell %d", number)
	}
}
