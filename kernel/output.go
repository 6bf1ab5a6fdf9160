package kernel

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A cellOutput takes what one cell produces to the caller of [Session.Execute],
// within the limits on output. It implements magic.Output.
type cellOutput struct {
	session     *Session
	cell        Cell
	limiter     *limiter
	done, total int  // the latest progress
	midLine     bool // the latest output left a line unfinished
}

func (o *cellOutput) Emit(output display.Output) {
	o.endProgress()
	s, ok := output.(display.Stream)
	o.midLine = ok && !strings.HasSuffix(s.Text, "\n")
	if o.session.options.NoOutputLimit {
		o.limiter.emit(output)
	} else {
		o.limiter.pass(output)
	}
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
	if follow := o.session.options.Follow; follow != nil {
		follow(path)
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
