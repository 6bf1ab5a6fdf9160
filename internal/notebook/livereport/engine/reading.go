package engine

// Some cells cannot run in a browser, or not wholly. This file keeps them from the kernel, and gives
// them their published outputs, with a note wherever those may no longer be right.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// A reading is a bundle, and what its reader has last asked of it.
type reading struct {
	bundle *Bundle
	edits  Edits
}

// next returns the notebook for the kernel to run.
func (r *reading) next(edits Edits) *document.Notebook {
	r.edits = edits
	n := r.bundle.Notebook(edits)
	for i, c := range n.Cells {
		if _, asked := edits[i]; asked && c.HasTag(document.TagSkip) {
			tags, _ := c.Metadata["tags"].([]any)
			c.Metadata = document.Metadata{"tags": slices.DeleteFunc(slices.Clone(tags), func(tag any) bool { return tag == document.TagSkip })}
		}
		c.Source = r.runnable(i, c.Source)
	}
	return n
}

// runnable returns what a browser can run of a cell's source.
func (r *reading) runnable(i int, source string) string {
	switch c := r.bundle.Cells[i]; {
	case c.Limit == LinesNeedProcess:
		return kernel.WithoutProcesses(source, c.Shell)
	case c.Limit == GoNeedsProcess && (source == c.Source || StartsProcess(source)):
		return ""
	}
	return source
}

// StartsProcess reports whether some Go seems to start another program.
func StartsProcess(source string) bool {
	return strings.Contains(source, "exec.Command") || strings.Contains(source, "os.StartProcess")
}

// shown returns a snapshot of the run as the page is to show it.
func (r *reading) shown(s runner.Snapshot) runner.Snapshot {
	editedAbove := false
	for i, wanted := range r.bundle.Notebook(r.edits).Cells {
		c, published := s.Notebook.Cells[i], r.bundle.Cells[i]
		_, asked := r.edits[i]
		keeps, outdated := published.Limit == CodeRemoved || c.Source != wanted.Source, editedAbove && published.UsesOthers
		if c.Source = wanted.Source; published.IsEditable() && strings.TrimSpace(c.Source) == "" {
			c.Source = "//" // or the cell would leave the page, and its editor with it
		}
		editedAbove = editedAbove || wanted.Source != published.Source
		if !keeps {
			continue
		}
		failures := slices.DeleteFunc(c.Outputs, func(o document.Output) bool { _, ok := o.(document.Failure); return !ok })
		c.Outputs, s.States[i] = slices.Concat(published.Outputs, failures), runner.State{}
		note := ""
		switch lang := r.bundle.PageLang; {
		case published.Limit != CodeRemoved && (asked || outdated):
			note = lang.Text("This cell needs to start a program, which a browser cannot do. It keeps its saved output.")
		case outdated && len(published.Outputs) > 0:
			note = lang.Text("This output does not follow your edits, since its code is not in the page.")
		}
		if note != "" {
			c.Outputs = slices.Insert(c.Outputs, 0, document.Output(document.Stream{Stderr: true, Text: note + "\n"}))
		}
	}
	return s
}
