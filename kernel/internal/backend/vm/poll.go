package vm

import "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"

// A poll is a place where the runtime can stop the code. Nothing is tested there.
// Calls and backward jumps read their step from a label anyway, so raising the guard points the
// labels at a step that asks the runtime, and lowering it points them past that step.
type poll struct {
	labels    []*Label
	ask, pass Step
}

func newPoll(runtime *rt.Runtime, guard *rt.Guard, site *rt.Site, next Step) *poll {
	return &poll{pass: next, ask: func(f *Frame) (*Frame, Step) {
		runtime.Poll(guard, site)
		return f, next
	}}
}

func (p *poll) adopt(l *Label) {
	l.step, l.polled = p.pass, true
	p.labels = append(p.labels, l)
}

// polls are those of one function that have one guard.
type polls []*poll

// Signal implements rt.Listener. Running code reads the labels with no
// synchronisation, which is safe for one word whose every value is right.
//
//go:norace
func (polls polls) Signal(raised bool) {
	for _, p := range polls {
		for _, l := range p.labels {
			if raised {
				l.step = p.ask
			} else {
				l.step = p.pass
			}
		}
	}
}
