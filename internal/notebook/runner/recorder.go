package runner

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A recorder leaves in each cell what a front end would be left showing: streams
// joined, erased outputs gone, and updated displays in their last state.
type recorder struct {
	cell      *document.Cell            // the one that is running
	text      strings.Builder           // of its last output, if that is a stream
	eraseNext bool                      // an Erase waits for its next output
	displays  map[string]display.Bundle // the latest content for each display ID
}

// An updatable stands among the outputs for a display with an ID, which a later cell may update.
type updatable struct {
	document.Data
	id string
}

func newRecorder() *recorder { return &recorder{displays: map[string]display.Bundle{}} }

func (r *recorder) start(c *document.Cell) { r.cell, r.eraseNext = c, false }

func (r *recorder) record(output display.Output) {
	switch o := output.(type) {
	case display.Erase:
		if r.eraseNext = o.Wait; !o.Wait {
			r.cell.Outputs = nil
		}
	case display.Stream:
		r.write(o)
	case display.Data:
		data := document.Data{Bundle: o.Bundle, Result: o.Result}
		if o.Panel != nil {
			r.add(document.Panel{ID: o.Panel.ID, First: document.ViewOf(o.Panel.First)})
		} else if o.ID == "" {
			r.add(data)
		} else if r.displays[o.ID] = o.Bundle; !o.Update {
			r.add(updatable{data, o.ID})
		}
	}
}

func (r *recorder) write(s display.Stream) {
	if last := len(r.cell.Outputs) - 1; last >= 0 && !r.eraseNext {
		if previous, ok := r.cell.Outputs[last].(document.Stream); ok && previous.Stderr == s.Stderr {
			r.text.WriteString(s.Text)
			r.cell.Outputs[last] = document.Stream{Stderr: s.Stderr, Text: r.text.String()}
			return
		}
	}
	r.text.Reset()
	r.text.WriteString(s.Text)
	r.add(document.Stream(s))
}

func (r *recorder) add(o document.Output) {
	if r.eraseNext {
		r.cell.Outputs, r.eraseNext = nil, false
	}
	r.cell.Outputs = append(r.cell.Outputs, o)
}

func (r *recorder) fail(err *kernel.Error) {
	// Front ends show the traceback alone, so it starts with the message.
	r.add(document.Failure{Name: err.Kind, Message: err.Message, Traceback: strings.Split(err.Error(), "\n")})
}

// resolve returns a copy of a cell's outputs, in which each display with an ID has its latest content.
func (r *recorder) resolve(outputs []document.Output) []document.Output {
	outputs = slices.Clone(outputs)
	for i, o := range outputs {
		if u, ok := o.(updatable); ok {
			outputs[i] = document.Data{Bundle: r.displays[u.id], Result: u.Result}
		}
	}
	return outputs
}
