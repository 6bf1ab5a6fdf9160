// Package document reads and writes notebooks. It neither runs nor renders
// them.
//
// A notebook has three forms, which Jupytext and Jupyter read too:
//
//	.md     prose, in which a fence opened by ```go is a cell
//	.go     a script, in which a line "// %%" starts a cell
//	.ipynb  nbformat 4, the only form that holds outputs and cell ids
//
// Cells, their metadata and attachments, and the notebook's metadata survive
// any change of form. [Encode] fails rather than alter one of them.
package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A Notebook is a list of cells.
type Notebook struct {
	Metadata Metadata
	Cells    []*Cell
	// Program marks a Go file with no cell markers. Its one cell is the file.
	Program bool
	// Warnings tell of things in the file that its author may not have meant.
	Warnings []*Error

	fromIPYNB bool // then converting it to an .ipynb adds no language_info
}

// Metadata is a JSON object. Its numbers are of type json.Number.
type Metadata = map[string]any

// A Kind is the kind of a cell, as nbformat names it.
type Kind string

// The kinds of cell.
const (
	Code  Kind = "code"
	Prose Kind = "markdown"
	Raw   Kind = "raw"
)

// A Cell is one piece of code or text.
type Cell struct {
	Kind     Kind
	Source   string
	Metadata Metadata
	// Attachments are the files that prose refers to as "attachment:NAME",
	// as nbformat holds them.
	Attachments Metadata
	// ID is the cell's id in an .ipynb file, if it came from one.
	ID string
	// Line is where Source starts in a text file, or else 0.
	Line int
	// Count is the cell's number in the run that gave Outputs, or else 0.
	Count   int
	Outputs []Output
	// Values are those of the inline expressions of prose, in order, as far as a run
	// has reached. Only an .ipynb file holds them.
	Values []InlineValue
}

// ErrorAt returns an error at a line of the cell, counted from 0. An .ipynb file
// has no useful line numbers, so there the message says which cell it is.
func (c *Cell) ErrorAt(file string, line int, message string) *Error {
	if c.Line > 0 {
		return &Error{File: file, Line: c.Line + line, Message: message}
	}
	first, _, _ := strings.Cut(c.Source, "\n")
	return &Error{File: file, Message: fmt.Sprintf("line %d of the cell that starts %.40q: %s", line+1, first, message)}
}

// The tags that change how a cell is run or shown.
const (
	TagParameters   = "parameters"
	TagInjected     = "injected-parameters"
	TagSkip         = "skip-execution"
	TagRaises       = "raises-exception"
	TagRemoveCell   = "remove-cell"
	TagRemoveInput  = "remove-input"
	TagRemoveOutput = "remove-output"
	TagHideCell     = "hide-cell"
	TagHideInput    = "hide-input"
	TagHideOutput   = "hide-output"
)

// HasTag reports whether the cell has the tag. Jupyter Book's older spelling,
// with an underscore, counts too.
func (c *Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	return slices.ContainsFunc(tags, func(t any) bool {
		s, _ := t.(string)
		return strings.ReplaceAll(s, "_", "-") == tag
	})
}

// AddTag gives the cell a tag.
func (c *Cell) AddTag(tag string) {
	if c.Metadata == nil {
		c.Metadata = Metadata{}
	}
	tags, _ := c.Metadata["tags"].([]any)
	c.Metadata["tags"] = append(tags, tag)
}

// An Output is one saved output of a cell: a [Stream], a [Data], a [Failure] or a [Panel].
type Output interface{ output() }

// A Stream is text written to a standard stream.
type Stream struct {
	Stderr bool
	Text   string
}

// Data is a value in one or more forms. A form of a JSON media type is held as
// JSON text.
type Data struct {
	display.Bundle
	// Result marks the value of the cell's final expression.
	Result   bool
	Metadata Metadata
}

// A Failure is the error that ended a cell.
type Failure struct {
	Name      string
	Message   string
	Traceback []string
}

func (Stream) output()  {}
func (Data) output()    {}
func (Failure) output() {}

// Language returns the language that the notebook's kernel runs, in lower
// case. A notebook that names none is in Go.
func (n *Notebook) Language() string {
	for _, path := range [][2]string{{"kernelspec", "language"}, {"language_info", "name"}} {
		section, _ := n.Metadata[path[0]].(Metadata)
		if name, _ := section[path[1]].(string); name != "" {
			return strings.ToLower(name)
		}
	}
	return "go"
}

// HasOutputs reports whether any cell has saved outputs or inline values.
func (n *Notebook) HasOutputs() bool {
	return slices.ContainsFunc(n.Cells, func(c *Cell) bool { return len(c.Outputs)+len(c.Values) > 0 })
}

// Unfinished counts the cells that should have run, and that failed or were not reached.
func (n *Notebook) Unfinished() (count int) {
	for _, c := range n.Cells {
		if c.Kind != Code || c.HasTag(TagSkip) || isBlank(c.Source) {
			continue
		}
		failed := slices.ContainsFunc(c.Outputs, func(o Output) bool { _, ok := o.(Failure); return ok })
		if failed && !c.HasTag(TagRaises) || c.Count == 0 && len(c.Outputs) == 0 {
			count++
		}
	}
	return count
}

// An Error is a fault at a place in a notebook's file.
type Error = textfile.Error

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}
