package replay

// This file knows what the worker has, and plans what to run again to make that what some Go needs.

import (
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// A workerState is what the worker has. A time is a count of the pieces that have run.
type workerState struct {
	// live holds the time at which each name was last written to.
	live map[string]int
	// ran holds each piece's last run.
	ran map[*piece]lastRun
	// log holds the pieces that have run, in order, while nothing else has happened.
	log            []*piece
	clock, started int

	losses int // see [supervisor.Supervisor.Losses]
	// places holds where it takes each piece to be.
	places map[int]eval.Place
	// dropped holds the keys of the pieces whose places it need no longer keep.
	dropped []int
}

type lastRun struct {
	at int
	// on is what live had then, for the names that the piece needed.
	on map[string]int
}

func newWorkerState() workerState {
	return workerState{live: map[string]int{}, ran: map[*piece]lastRun{}, places: map[int]eval.Place{}}
}

// clear is for a worker that is new. Files stay as they are.
func (w *workerState) clear() {
	maps.DeleteFunc(w.live, func(name string, _ int) bool { _, isFile := record.FilePath(name); return !isFile })
	w.log, w.started, w.places = nil, w.clock, map[int]eval.Place{}
}

// drop forgets the pieces of a run that no cell will have again.
func (w *workerState) drop(r *run) {
	for _, act := range r.actions {
		if _, hasRun := w.ran[act.piece]; hasRun {
			delete(w.ran, act.piece)
			delete(w.places, act.piece.Key)
			w.dropped = append(w.dropped, act.piece.Key)
		}
	}
}

// has reports whether a name is as a write left it.
func (w *workerState) has(wanted *write) bool {
	at := w.ran[wanted.by.piece].at
	return at != 0 && w.live[wanted.name] == at && w.ranOnBases(wanted, map[*write]bool{})
}

// ranOnBases reports whether a write was last made on the very memory that its bases are in.
func (w *workerState) ranOnBases(wanted *write, seen map[*write]bool) bool {
	if seen[wanted] {
		return true
	}
	seen[wanted] = true
	on := w.ran[wanted.by.piece].on
	for name, base := range wanted.bases {
		if base == nil && on[name] != 0 || base != nil && (on[name] != w.ran[base.by.piece].at || !w.ranOnBases(base, seen)) {
			return false
		}
	}
	return true
}

// toForget returns the names that the worker must forget as it runs a step.
func (w *workerState) toForget(st *step) (names []string) {
	for name, wanted := range st.needs {
		if wanted == nil && w.live[name] != 0 {
			names = append(names, name)
		}
	}
	// What it declares again stays if that is as a fresh run has it, since advice may tell of its past.
	for name := range st.outline.Declares {
		if _, isNeeded := st.needs[name]; !isNeeded && w.live[name] != 0 && !w.isFresh(st.above) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// enter notes that a step has run, and has written to some names.
func (w *workerState) enter(st *step, forgotten []string, written record.Set) {
	w.clock++
	last := lastRun{w.clock, map[string]int{}}
	for name, wanted := range st.needs {
		if wanted != nil || !slices.Contains(forgotten, name) {
			last.on[name] = w.live[name]
		}
	}
	for _, name := range forgotten {
		delete(w.live, name)
	}
	for name := range written {
		w.live[name] = w.clock
	}
	w.ran[st.piece], w.log = last, append(w.log, st.piece)
}

// isFresh reports whether the worker has run just some steps, in order, and nothing else.
func (w *workerState) isFresh(steps []*step) bool {
	return w.clock-w.started == len(steps) && slices.EqualFunc(w.log, steps, func(ran *piece, st *step) bool { return ran == st.piece })
}

// plan returns the steps to run again, in order, after which the worker has what is needed.
// restart says that it must first be replaced.
func (w *workerState) plan(wanted needs) (steps []*step, restart bool) {
	for {
		trial := workerState{live: maps.Clone(w.live), ran: maps.Clone(w.ran), clock: w.clock}
		if restart {
			trial.clear()
		}
		missing, stuck := trial.try(steps, wanted)
		switch {
		case stuck && !restart:
			steps, restart = nil, true
		case len(missing) == 0:
			return steps, restart
		default:
			steps = append(steps, missing...)
			slices.SortFunc(steps, func(a, b *step) int { return a.order - b.order })
		}
	}
}

// try goes through some steps as if to run them. It returns the other steps that they or the
// last needs turn out to want, and whether something would have to be undone that cannot be.
func (w *workerState) try(steps []*step, last needs) (missing []*step, stuck bool) {
	check := func(wanted needs) {
		for name, write := range wanted {
			switch {
			case write == nil:
				stuck = stuck || w.live[name] != 0 && (name == record.Process || name == record.Packages)
			case !w.has(write) && !slices.Contains(steps, write.by) && !slices.Contains(missing, write.by):
				missing = append(missing, write.by)
			}
		}
	}
	for _, st := range steps {
		check(st.needs)
		w.enter(st, w.toForget(st), st.written)
	}
	check(last)
	return missing, stuck
}
