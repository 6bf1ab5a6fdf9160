package kernel

import (
	"fmt"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// The limits on one cell, in bytes.
const (
	maxSource   = 1 << 20
	maxText     = 16 << 20
	maxDisplays = 128 << 20
	// outputCost is charged against maxDisplays for each output, since front
	// ends spend memory on even an empty one.
	outputCost = 512
)

// A limiter passes on a cell's outputs until they reach a limit, and then says
// so once. Erasing the outputs makes room again.
type limiter struct {
	emit           func(display.Output)
	warn           func(string) // if not nil, also told of a cut
	text, displays int
	cut            bool
}

func (l *limiter) pass(o display.Output) {
	if _, ok := o.(display.Erase); ok {
		*l = limiter{emit: l.emit, warn: l.warn}
		l.emit(o)
	}
	if l.cut {
		return
	}
	switch o := o.(type) {
	case display.Stream:
		l.passStream(o)
	case display.Data:
		l.passData(o)
	}
}

func (l *limiter) passStream(s display.Stream) {
	room := maxText - l.text
	l.text += len(s.Text)
	l.displays += outputCost
	switch {
	case len(s.Text) > room:
		if s.Text = prefix(s.Text, room); s.Text != "" {
			l.emit(s)
		}
		l.stop(fmt.Sprintf("%d MiB of text", maxText>>20))
	case l.displays > maxDisplays:
		l.stop(fmt.Sprintf("%d separate outputs", maxDisplays/outputCost))
	default:
		l.emit(s)
	}
}

func (l *limiter) passData(d display.Data) {
	size := outputCost
	for _, form := range d.Forms {
		size += len(form)
	}
	if d.Panel != nil {
		size += d.Panel.First.Size()
	}
	text := d.Forms[display.MIMEText]
	textOnly := len(d.Forms) == 1
	switch {
	case textOnly && l.text+len(text) > maxText:
		l.passStream(display.Stream{Text: string(text)})
		return
	case l.displays+size > maxDisplays:
		l.stop(fmt.Sprintf("%d MiB of displays", maxDisplays>>20))
		return
	case !d.Update: // an update takes the room of what it replaces
		l.displays += size
		if textOnly {
			l.text += len(text)
		}
	}
	l.emit(d)
}

func (l *limiter) stop(limit string) {
	l.cut = true
	l.emit(display.Stream{Stderr: true, Text: "\n[output cut: the limit for a cell is " + limit + "]\n"})
	if l.warn != nil {
		l.warn("a cell's output was cut at the limit of " + limit)
	}
}

// prefix returns at most n bytes of text, splitting no character.
func prefix(text string, n int) string {
	for i := n; i > n-utf8.UTFMax && i >= 0; i-- {
		if utf8.RuneStart(text[i]) {
			return text[:i]
		}
	}
	return text[:n]
}

// A backlog keeps, within the limits, output that has no cell to go to yet.
type backlog struct {
	outputs []display.Output
	limiter *limiter
}

func (b *backlog) add(o display.Output) {
	if b.limiter == nil {
		b.limiter = &limiter{emit: func(o display.Output) { b.outputs = append(b.outputs, o) }}
	}
	b.limiter.pass(o)
}

func (b *backlog) replay(emit func(display.Output)) {
	for _, o := range b.outputs {
		emit(o)
	}
	*b = backlog{}
}
