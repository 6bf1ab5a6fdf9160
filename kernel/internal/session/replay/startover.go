package replay

// A value that came from the clock or from unseeded randomness cannot be made again unseen: the
// outputs above would be of one value, and those below of another. The pass then starts over,
// and the cell that makes the value runs in its turn, as if it had been edited.

import (
	"errors"
	"slices"
)

// ErrStartOver ends a cell for which one above must run again. The pass goes on as [Pass.Again].
var ErrStartOver = errors.New("a cell above must run again")

// Again returns the pass that takes the place of one that has ended with [ErrStartOver].
func (p *Pass) Again() *Pass {
	next := p.Begin()
	next.ran, next.made = p.ran-1, p.made // The cell that ended it has not run.
	return next
}

// runsOf returns the runs that some steps are of.
func (p *Pass) runsOf(steps []*step) (runs []*run) {
	for _, placed := range p.placed {
		if slices.ContainsFunc(placed.actions, func(act *action) bool {
			return slices.ContainsFunc(steps, func(st *step) bool { return st.piece == act.piece })
		}) {
			runs = append(runs, placed.run)
		}
	}
	return runs
}

// varyingRuns returns those of some steps' runs that would make other values if they ran again for
// the running cell. It leaves out the runs of this pass, so that starting over comes to an end.
func (p *Pass) varyingRuns(steps []*step) []*run {
	if p.current == nil {
		return nil
	}
	var varying []*run
	for _, r := range p.runsOf(slices.DeleteFunc(slices.Clone(steps), func(st *step) bool { return !st.report.Varied })) {
		if !slices.Contains(p.made, r) {
			varying = append(varying, r)
		}
	}
	return varying
}

// startOverWithout drops some runs, and returns [ErrStartOver].
func (p *Pass) startOverWithout(runs []*run) error {
	p.runs = slices.DeleteFunc(p.runs, func(r *run) bool { return slices.Contains(runs, r) })
	p.startsOver = true
	return ErrStartOver
}
