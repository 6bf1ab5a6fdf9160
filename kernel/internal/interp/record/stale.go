package record

import (
	"maps"
	"slices"
)

// A Cause says that some variables were made from something that has changed since.
type Cause struct {
	Variables []string
	// Source is a name of the notebook, or a [FileName].
	Source string
}

// Staleness finds which values are stale as a cell is about to run.
type Staleness struct {
	ledger        Ledger
	version       func(name string) string
	run           Run
	onlyConstants bool
	sources       map[string][]string // by variable
	stamps        map[string]string
}

// Staleness returns the means to ask about the ledger as it is. What the run is about to
// write again does not count. version returns the present one of a definition, or "".
func (l Ledger) Staleness(version func(name string) string, run Run, onlyConstants bool) *Staleness {
	return &Staleness{ledger: l, version: version, run: run, onlyConstants: onlyConstants, sources: map[string][]string{}, stamps: map[string]string{}}
}

// Causes returns why some variables are stale, if any is.
func (s *Staleness) Causes(variables []string) (causes []Cause) {
	for _, name := range variables {
		for _, source := range s.changedSources(name) {
			if i := slices.IndexFunc(causes, func(c Cause) bool { return c.Source == source }); i >= 0 {
				causes[i].Variables = append(causes[i].Variables, name)
			} else {
				causes = append(causes, Cause{[]string{name}, source})
			}
		}
	}
	return causes
}

// changedSources returns what a variable was made from and has changed, at any remove.
func (s *Staleness) changedSources(name string) []string {
	sources, known := s.sources[name]
	if known || s.ledger[name] == nil {
		return sources
	}
	s.sources[name] = nil // Two variables may each have gone into the other.
	constants, others := Set{}, Set{}
	history := s.ledger[name].History
	for i, w := range history {
		// A collection that has had a later result is meant to keep this one.
		if s.run.repeats(w.Run) || w.Collects && i+1 < len(history) && history[i+1].Collects {
			continue
		}
		for c := range w.Constants {
			if s.version(c.Name) != c.Fingerprint {
				constants[c.Name] = true
			}
		}
		for source, read := range w.From {
			if s.onlyConstants {
				break
			} else if s.differs(name, source, read) {
				others[source] = true
			} else {
				others.Add(s.changedSources(source)...)
			}
		}
	}
	maps.DeleteFunc(others, func(source string, _ bool) bool { return constants[source] || source == name })
	s.sources[name] = append(constants.Sorted(), others.Sorted()...)
	return s.sources[name]
}

// differs reports whether something that the named variable was made from has changed.
func (s *Staleness) differs(name, source string, read Read) bool {
	if path, isFile := FilePath(source); isFile {
		if _, known := s.stamps[path]; !known {
			s.stamps[path] = Stamp(path)
		}
		return s.stamps[path] != read.Version
	}
	v := s.ledger[source]
	switch {
	case v == nil:
		return s.version(source) != read.Version
	case read.Born:
		return v.Born != read.Version
	}
	// After best := pick(xs) and xs[best] = 0, making best again would only change xs again.
	return v.Version != read.Version && (len(v.History) == 0 || !s.usedBy(v.History[len(v.History)-1], name, Set{}))
}

// usedBy reports whether a variable went into a write, at any remove.
func (s *Staleness) usedBy(w *Write, name string, seen Set) bool {
	for source := range w.From {
		if source == name {
			return true
		}
		if v := s.ledger[source]; v != nil && !seen[source] {
			seen[source] = true
			if slices.ContainsFunc(v.History, func(earlier *Write) bool { return s.usedBy(earlier, name, seen) }) {
				return true
			}
		}
	}
	return false
}

// Rerun returns the cells that make some variables afresh, each after those that it relies on.
// A cell that changes a value comes with all that have made it, so that no change is made twice.
// If one of them declares a variable whose change is the cause, the cells of that change come too.
func (s *Staleness) Rerun(variables []string) (cells []string) {
	// For each cell: what it has a part in, what it read, and the cells that come before it.
	wrote, read, after, order := map[string]Set{}, map[string]Set{}, map[string]Set{}, map[string]int{}
	for name, v := range s.ledger {
		for i, w := range v.History {
			if order[w.Cell] == 0 {
				wrote[w.Cell], read[w.Cell], after[w.Cell] = Set{}, Set{}, Set{}
			}
			if order[w.Cell] = max(order[w.Cell], w.Order); !w.Collects {
				wrote[w.Cell][name] = true
			}
			for _, earlier := range v.History[:i] {
				after[w.Cell][earlier.Cell] = true
			}
			read[w.Cell].Add(slices.Collect(maps.Keys(w.From))...)
		}
	}
	chosen, remade, causes := Set{}, Set{}, Set{}
	for _, name := range variables {
		causes.Add(s.changedSources(name)...)
	}
	var remake func(name string)
	remake = func(name string) {
		if remade[name] {
			return
		}
		remade[name] = true
		for i, w := range s.ledger[name].History {
			if chosen[w.Cell] || w.Failed && i > 0 {
				continue
			}
			chosen[w.Cell] = true
			for other := range wrote[w.Cell] {
				remake(other)
			}
			for _, declared := range w.Declares {
				if v := s.ledger[declared]; causes[declared] && v != nil && len(v.History) > 0 {
					after[v.History[0].Cell][w.Cell] = true
					remake(declared)
				}
			}
			for source := range read[w.Cell] {
				if s.changedSources(source) != nil {
					remake(source)
				}
			}
		}
	}
	for _, name := range variables {
		if s.changedSources(name) != nil {
			remake(name)
		}
	}
	var place func(Set)
	place = func(candidates Set) {
		for _, cell := range slices.SortedFunc(maps.Keys(candidates), func(a, b string) int { return order[a] - order[b] }) {
			if chosen[cell] {
				delete(chosen, cell)
				for source := range read[cell] {
					if v := s.ledger[source]; v != nil && len(v.History) > 0 && !wrote[cell][source] {
						after[cell][v.History[0].Cell] = true
						if causes[source] {
							after[cell][v.History[len(v.History)-1].Cell] = true
						}
					}
				}
				place(after[cell])
				cells = append(cells, cell)
			}
		}
	}
	place(maps.Clone(chosen))
	return cells
}

// Mixed returns each of some variables that was made from an old definition of a constant, while
// another of them has a different one, or the code that uses them names it. That code only adds
// an entry to the variable called added, if there is one.
func (s *Staleness) Mixed(variables []string, named Set, added string) (causes []Cause) {
	type use struct{ variable, fingerprint string }
	uses := map[string][]use{}
	for _, name := range variables {
		for c := range s.constantsOf(name, name == added) {
			uses[c.Name] = append(uses[c.Name], use{name, c.Fingerprint})
		}
	}
	for _, constant := range slices.Sorted(maps.Keys(uses)) {
		cause, now := Cause{Source: constant}, s.version(constant)
		for _, old := range uses[constant] {
			clashes := func(other use) bool { return other.variable != old.variable && other.fingerprint != old.fingerprint }
			if old.fingerprint != now && (named[constant] || slices.ContainsFunc(uses[constant], clashes)) {
				cause.Variables = append(cause.Variables, old.variable)
			}
		}
		if cause.Variables = slices.Compact(cause.Variables); cause.Variables != nil {
			causes = append(causes, cause)
		}
	}
	return causes
}

// constantsOf returns the constants that count if a variable is mixed with others. If the run
// repeats a write to it or only adds to it, those are its declaration's alone.
func (s *Staleness) constantsOf(name string, adds bool) map[Constant]bool {
	if s.ledger[name] == nil {
		return nil
	}
	history, constants := s.ledger[name].History, map[Constant]bool{}
	if at := slices.IndexFunc(history, func(w *Write) bool { return s.run.repeats(w.Run) }); at >= 0 {
		history = history[:min(at, 1)]
	} else if adds {
		history = history[:min(len(history), 1)]
	}
	for _, w := range history {
		if !w.Collects {
			maps.Copy(constants, w.Constants)
		}
	}
	return constants
}
