package worker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// The limits on what one run of Explore's function shows. A page replaces all of it at each change.
const (
	maxViewText    = 1 << 20
	maxViewSize    = 64 << 20
	maxViewOutputs = 1000
)

// A capture collects outputs, and keeps what a front end would be left showing.
type capture struct {
	outputs    []display.Output
	stream     strings.Builder // the text of the last output, if that is a stream
	places     map[string]int  // of the displays that can be updated, by ID
	text, size int
	cut        bool
}

// capture collects all that is printed and shown, with the given options, until end is called.
func (s *screen) capture(options renderOptions) (end func() []display.Output) {
	c := &capture{}
	s.mu.Lock()
	defer s.mu.Unlock()
	outerOptions, outerIDs, stop := s.options, s.ids, s.out.divert(c.take)
	s.options, s.ids = options, map[string]string{}
	return func() []display.Output {
		s.mu.Lock()
		defer s.mu.Unlock()
		stop()
		s.options, s.ids = outerOptions, outerIDs
		return c.outputs
	}
}

// take reports whether the message is an output.
func (c *capture) take(m Message) bool {
	switch m := m.(type) {
	case display.Erase:
		*c = capture{}
	case display.Stream:
		c.write(m)
	case display.Data:
		c.show(m)
	default:
		return false
	}
	return true
}

func (c *capture) write(s display.Stream) {
	if c.cut {
		return
	}
	room := maxViewText - c.text
	if c.text += len(s.Text); len(s.Text) > room {
		s.Text = s.Text[:wholeRunes([]byte(s.Text[:room]))]
		defer c.stop(fmt.Sprintf("%d MiB of text", maxViewText>>20))
	}
	last := len(c.outputs) - 1
	if last >= 0 {
		if previous, ok := c.outputs[last].(display.Stream); ok && previous.Stderr == s.Stderr {
			c.stream.WriteString(s.Text)
			c.outputs[last] = display.Stream{Stderr: s.Stderr, Text: c.stream.String()}
			return
		}
	}
	c.stream.Reset()
	c.stream.WriteString(s.Text)
	c.add(s)
}

func (c *capture) show(d display.Data) {
	kept := display.Data{Bundle: d.Bundle}
	place, updates := c.places[d.ID]
	if c.size += sizeOf(kept); updates {
		c.size -= sizeOf(c.outputs[place])
	}
	switch {
	case c.size > maxViewSize:
		c.stop(fmt.Sprintf("%d MiB of displays", maxViewSize>>20))
	case updates:
		c.outputs[place] = kept
	case c.add(kept) && d.ID != "":
		if c.places == nil {
			c.places = map[string]int{}
		}
		c.places[d.ID] = len(c.outputs) - 1
	}
}

// add reports whether there was room for the output.
func (c *capture) add(o display.Output) bool {
	if len(c.outputs) == maxViewOutputs {
		c.stop(fmt.Sprintf("%d separate outputs", maxViewOutputs))
	}
	if !c.cut {
		c.outputs = append(c.outputs, o)
	}
	return !c.cut
}

func (c *capture) stop(limit string) {
	if !c.cut {
		c.cut, c.outputs = true, append(c.outputs, display.Stream{Stderr: true, Text: "[output cut: the limit for display.Explore is " + limit + "]\n"})
	}
}

func sizeOf(outputs ...display.Output) int { return display.View{Outputs: outputs}.Size() }

// textOfView returns a view as a terminal shows it: its values, and then its outputs.
func textOfView(v display.View) string {
	parts := []string{display.Caption(v.Controls)}
	for _, o := range v.Outputs {
		switch o := o.(type) {
		case display.Stream:
			parts = append(parts, strings.TrimSuffix(o.Text, "\n"))
		case display.Data:
			parts = append(parts, strings.TrimSuffix(string(o.Forms[display.MIMEText]), "\n"))
		}
	}
	if parts[0] == "" {
		parts = slices.Delete(parts, 0, 1)
	}
	return strings.Join(parts, "\n")
}
