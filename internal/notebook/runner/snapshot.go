package runner

import "github.com/sharkbook-go/sharkbook/internal/notebook/document"

// A Phase is how far a cell has come in the update of a [Live].
type Phase int

// The phases. A cell of prose has the last of those of its inline expressions.
const (
	// Done is a cell whose outputs are current, or that has no code to run.
	Done Phase = iota
	// Unchecked is a cell that the update has not come to, and that may well not need to run.
	Unchecked
	// Waiting is a cell that the update has not come to, and that must run.
	Waiting
	Running
	// Unreached is a cell below the failure that ended the update.
	Unreached
)

// A State is that of one cell.
type State struct {
	Phase Phase
	// Done and Total say how far a running cell's sweep has come. It has none unless Done < Total.
	Done, Total int
	// Latest is as in [kernel.Hold]: the last lines of a running cell's text, once that is too long for its outputs.
	Latest string
	// Pending lists the inline expressions that have no value yet, as they were written.
	Pending []string
}

// A Snapshot is the newest version of a notebook, as far as it has run. It never changes.
type Snapshot struct {
	// Notebook has the outputs and inline values so far. It is nil before the first update.
	Notebook *document.Notebook
	// States has that of each of its cells.
	States []State
	// Ended says whether the update has ended, and Err is then its error.
	Ended bool
	Err   error
	// Ran is then how many cells and inline expressions it has run. One that ran again, unseen, to make
	// what another needed counts too.
	Ran int
}

// Snapshot returns how things now stand.
func (l *Live) Snapshot() Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.latest
	if r == nil {
		return Snapshot{}
	}
	n := *r.notebook
	n.Cells = nil
	for _, c := range r.notebook.Cells {
		n.Cells = append(n.Cells, new(*c))
	}
	return Snapshot{Notebook: &n, States: r.fill(n.Cells), Ended: r.ended, Err: r.err, Ran: r.ran}
}

// fill gives the notebook's cells, or copies of them, their results so far, and returns their states.
func (r *run) fill(cells []*document.Cell) []State {
	for _, c := range cells {
		c.Count, c.Outputs, c.Values = 0, nil, nil
	}
	states, count := make([]State, len(cells)), 0
	for i, s := range r.steps {
		c, state, res := cells[s.cell], &states[s.cell], r.results[i]
		for res.standIn != nil {
			res = res.standIn
		}
		if s.code.Silent {
			c.Values = append(c.Values, res.cell.Values...)
			if state.Phase = max(state.Phase, res.Phase); res.Phase != Done && res.cell.Values == nil {
				state.Pending = append(state.Pending, s.expression)
			}
			continue
		}
		if *state, count = res.State, count+1; res.recorder != nil {
			c.Count, c.Outputs = count, res.recorder.resolve(res.cell.Outputs)
		}
	}
	return states
}
