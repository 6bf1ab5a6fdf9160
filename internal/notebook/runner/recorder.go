package runner

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A recorder keeps what a front end would be left showing: streams joined,
// erased outputs gone, and updated displays in their last state.
type recorder struct {
	cells    []*cellOutputs
	displays map[string]*display.Bundle // the latest content for each display ID
}

// cellOutputs are the outputs of one cell.
type cellOutputs struct {
	cell      *document.Cell
	entries   []*entry
	eraseNext bool
}

// An entry is one output: a failure, data, or else a stream.
type entry struct {
	failure *kernel.Error
	bundle  *display.Bundle
	result  bool
	stderr  bool
	text    strings.Builder
}

func (r *recorder) start(c *document.Cell) { r.cells = append(r.cells, &cellOutputs{cell: c}) }

func (r *recorder) current() *cellOutputs { return r.cells[len(r.cells)-1] }

func (r *recorder) record(output display.Output) {
	s := r.current()
	switch o := output.(type) {
	case display.Erase:
		if s.eraseNext = o.Wait; !o.Wait {
			s.entries = nil
		}
	case display.Stream:
		s.stream(o.Stderr).text.WriteString(o.Text)
	case display.Data:
		bundle := r.remember(o)
		if !o.Update {
			s.add(&entry{bundle: bundle, result: o.Result})
		}
	}
}

// remember returns the place where every display of the data's ID looks.
func (r *recorder) remember(o display.Data) *display.Bundle {
	if o.ID == "" {
		return &o.Bundle
	}
	if r.displays == nil {
		r.displays = map[string]*display.Bundle{}
	}
	if r.displays[o.ID] == nil {
		r.displays[o.ID] = new(display.Bundle)
	}
	*r.displays[o.ID] = o.Bundle
	return r.displays[o.ID]
}

func (r *recorder) fail(err *kernel.Error) { r.current().add(&entry{failure: err}) }

// save gives the cells their outputs.
func (r *recorder) save() {
	for _, s := range r.cells {
		for _, e := range s.entries {
			s.cell.Outputs = append(s.cell.Outputs, e.output())
		}
	}
}

func (s *cellOutputs) add(e *entry) *entry {
	if s.eraseNext {
		s.entries, s.eraseNext = nil, false
	}
	s.entries = append(s.entries, e)
	return e
}

// stream returns the entry that more text of a stream goes to.
func (s *cellOutputs) stream(stderr bool) *entry {
	if len(s.entries) > 0 && !s.eraseNext {
		if last := s.entries[len(s.entries)-1]; last.bundle == nil && last.stderr == stderr {
			return last
		}
	}
	return s.add(&entry{stderr: stderr})
}

func (e *entry) output() document.Output {
	switch {
	case e.failure != nil:
		// Front ends show the traceback alone, so it starts with the message.
		return document.Failure{Name: e.failure.Kind, Message: e.failure.Message, Traceback: strings.Split(e.failure.Error(), "\n")}
	case e.bundle != nil:
		return document.Data{Bundle: *e.bundle, Result: e.result}
	default:
		return document.Stream{Stderr: e.stderr, Text: e.text.String()}
	}
}
