package kernel

import (
	"cmp"
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A cellOutput takes what one cell produces to the caller of [Session.Execute],
// within the limits on output. It implements magic.Output.
type cellOutput struct {
	session     *Session
	cell        Cell
	pass        func(display.Output)
	follow      func(path string) // or nil
	holder      *holder           // nil unless the cell asks for one
	done, total int               // the latest progress
	midLine     bool              // the latest output left a line unfinished
}

func newCellOutput(s *Session, c Cell, emit func(display.Output), follow func(path string)) *cellOutput {
	o := &cellOutput{session: s, cell: c, pass: emit, follow: follow}
	if s.options.NoOutputLimit {
		return o
	}
	o.pass = (&limiter{emit: emit, warn: s.options.Display.Warn}).pass
	if c.Hold != nil {
		o.holder = &holder{Hold: *c.Hold, emit: o.pass, warn: s.options.Display.Warn}
		o.holder.MaxText = min(cmp.Or(c.Hold.MaxText, maxText), maxText)
		o.pass = o.holder.pass
	}
	return o
}

// finish is called when the cell has ended.
func (o *cellOutput) finish(ctx context.Context) {
	o.endProgress()
	if o.holder != nil {
		o.holder.finish(ctx.Err() != nil)
	}
}

func (o *cellOutput) Emit(output display.Output) {
	o.endProgress()
	s, ok := output.(display.Stream)
	o.midLine = ok && !strings.HasSuffix(s.Text, "\n")
	o.pass(output)
}

func (o *cellOutput) PrintLine(text string) {
	if o.midLine {
		text = "\n" + text
	}
	o.Emit(display.Stream{Text: text + "\n"})
}

func (o *cellOutput) Warn(text string) {
	if warn := o.session.options.Display.Warn; warn != nil {
		warn(text)
		return
	}
	o.Emit(display.Stream{Stderr: true, Text: "warning: " + text + "\n"})
}

func (o *cellOutput) Restarted(notice display.Output) {
	if o.cell.Silent { // nobody sees its output
		o.session.backlog.add(notice)
	} else {
		o.Emit(notice)
	}
}

func (o *cellOutput) Follow(path string) {
	if o.follow != nil {
		o.follow(path)
	}
}

func (o *cellOutput) Progress(done, total int) {
	o.done, o.total = done, total
	if o.cell.Progress != nil {
		o.cell.Progress(done, total)
	}
}

// endProgress reports unfinished work as done, so that a progress bar goes away.
func (o *cellOutput) endProgress() {
	if o.done < o.total {
		o.Progress(o.total, o.total)
	}
}
