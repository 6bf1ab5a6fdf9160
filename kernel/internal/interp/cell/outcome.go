package cell

// Before a cell runs, the ledger has all that it may do. This file puts what it did in
// place of that, and reports it.

import (
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// An Outcome is what was seen as a cell ran.
type Outcome struct {
	Failed bool
	// Defined is how many variables its statements declared.
	Defined int
	// Unchanged holds those of [Unit.MayChange] that are as they were.
	Unchanged record.Set
	// MainStarted says that it ran main, and OwnInput that it had a %%stdin of its own. Restarted
	// holds the variables that may have been put back for either, as they were before an earlier main.
	MainStarted, OwnInput bool
	Restarted             record.Set
	// Files holds its uses of files, by the number of variables that were declared by then.
	Files map[int][]record.Access
	// Input stands for what it read of standard input.
	Input string
	// Goroutines says that it has left some running.
	Goroutines bool
	// Value returns what stands for the value of a variable that is simple enough, or "".
	Value func(*Decl) string
}

// MayChange returns the earlier cells' variables that the cell may change, and whose memory
// would show it.
func (u *Unit) MayChange() (variables []*Decl) {
	ledger, changed, hidden := maps.Clone(u.before), record.Set{}, record.Set{}
	for _, s := range u.steps {
		maps.Copy(changed, ledger.Apply(&s.Step, u.run, record.Observed{}))
		maps.Copy(hidden, s.Replaces)
		for name := range s.Hidden {
			hidden.Add(name)
			hidden.Add(ledger[name].Aliases...)
		}
	}
	for _, name := range changed.Sorted() {
		d := u.scope.decls[name]
		if d != nil && d.Kind == Var && d.Source != u.Source && !hidden[name] {
			variables = append(variables, d)
		}
	}
	return variables
}

// Settle enters in the ledger what the cell did, and reports that. If the cell failed, it
// must be abandoned after.
func (u *Unit) Settle(o Outcome) record.Report {
	s := u.scope
	s.ledger = maps.Clone(u.before)
	report := record.Report{Names: map[string]record.Change{}, Shared: record.Set{}, Addressed: record.Set{}}
	changed, replaced, read, varied := record.Set{}, record.Set{}, record.Set{}, record.Set{}
	for _, step := range u.stepsRun(o) {
		seen := u.observe(step, o)
		varies := step.Acts&(record.Varies|record.Draws) != 0 || slices.ContainsFunc(step.Reads.Sorted(), func(name string) bool { return varied[name] })
		for name := range s.ledger.Apply(&step.Step, u.run, seen) {
			if step.Replaces[name] && !changed[name] && !read[name] && !step.Reads[name] && (!seen.Unfinished || step.Declared(name)) {
				replaced[name] = true
			}
			changed[name], varied[name] = true, varied[name] || varies
			if d := s.decls[name]; varies && d != nil && d.Type != "time.Time" && d.Type != "time.Duration" {
				report.Varied = true
			}
		}
		maps.Copy(read, step.Reads)
		maps.Copy(report.Shared, s.ledger.Shared(&step.Step))
		maps.Copy(report.Addressed, step.Addressed)
		report.Links, report.Acts = append(report.Links, step.Links...), report.Acts|step.Acts
	}
	report.Touched = u.touched(o)
	for name := range report.Touched {
		if o.Restarted[name] || s.ledger[name].Input {
			s.ledger.Touch(name, u.run)
		}
	}
	if s.seeded = s.seeded || report.Acts&record.Seeds != 0; u.changesProcess(report, changed) {
		s.ledger.Touch(record.Process, u.run)
		changed[record.Process] = true
	}
	values := map[string]string{}
	for name := range changed {
		if d := s.decls[name]; d != nil && d.Kind == Var {
			if value := o.Value(d); value != "" {
				values[name] = record.Digest(d.typeKey, value)
			}
		}
	}
	s.ledger.Settle(u.run, changed, values)
	inLedger := s.ledger.Cells()
	maps.DeleteFunc(s.writers, func(key string, _ *depend.Cell) bool { return !inLedger[key] })

	maps.DeleteFunc(report.Shared, func(name string, _ bool) bool { return !changed[name] })
	report.Unchanged, report.UsedPackages = o.Unchanged, read[record.Packages]
	for _, count := range slices.Sorted(maps.Keys(o.Files)) {
		report.Files = append(report.Files, o.Files[count]...)
	}
	u.reportNames(&report, changed, replaced)
	for _, d := range u.allVariables() {
		if o.Failed && (s.decls[d.Name] != d || len(u.Globals) > 0 && !o.MainStarted) {
			report.Names[d.Name] = record.Change{Declared: true, Version: record.Gone}
		}
	}
	return report
}

// touched returns the variables that the kernel may have changed for the cell, or will treat
// differently for what it did: main's, and the readers of standard input.
func (u *Unit) touched(o Outcome) record.Set {
	s, touched := u.scope, record.Set{}
	for name, v := range s.ledger {
		if v.Input && (o.OwnInput || o.MainStarted) {
			touched[name] = true
		}
	}
	if o.MainStarted {
		for _, d := range s.Variables(MainNeeds()) {
			touched[d.Name] = true
		}
	}
	for _, step := range u.steps {
		for name := range s.ledger.Changed(&step.Step) {
			if s.usedByMains[name] {
				touched[name] = true
			}
		}
	}
	maps.DeleteFunc(touched, func(name string, _ bool) bool { return s.ledger[name] == nil })
	return touched
}

// stepsRun returns the steps that may have started, and one more for goroutines that are left.
func (u *Unit) stepsRun(o Outcome) []*step {
	steps := slices.DeleteFunc(slices.Clone(u.steps), func(s *step) bool { return o.Failed && s.defined > o.Defined })
	if !o.Goroutines {
		return steps
	}
	last := &step{defined: o.Defined}
	last.Sets, last.Addressed, last.Lasts, last.Acts = record.Set{record.Goroutines: true}, record.Set{}, record.Set{}, record.Varies
	ledger := maps.Clone(u.before)
	for _, s := range steps {
		changed := ledger.Apply(&s.Step, u.run, record.Observed{})
		if s.Acts&record.Starts != 0 {
			maps.Copy(last.Addressed, changed)
			maps.Copy(last.Lasts, s.Reads)
			last.Lasts.Add(slices.Collect(maps.Keys(s.Definitions))...)
		}
	}
	maps.Copy(last.Sets, last.Addressed)
	last.Links = [][]string{last.Sets.Sorted()}
	return append(steps, last)
}

// observe returns what was seen of one step.
func (u *Unit) observe(s *step, o Outcome) record.Observed {
	seen := record.Observed{Unchanged: record.Set{record.Process: true}, Input: o.Input, Unfinished: o.Failed && s.defined >= o.Defined}
	if !o.Goroutines {
		maps.Copy(seen.Unchanged, o.Unchanged)
	}
	written := record.Set{}
	for _, accesses := range o.Files {
		for _, a := range accesses {
			written[a.Path] = written[a.Path] || a.Use != shim.ReadsFile
		}
	}
	isLast := len(u.steps) > 0 && u.steps[len(u.steps)-1].defined == s.defined
	seen.Files = map[string]string{}
	for count, accesses := range o.Files {
		for _, a := range accesses {
			if s.Calls && a.Use == shim.ReadsFile && (count == s.defined || count > s.defined && isLast) {
				seen.Files[record.FileName(a.Path)] = a.Stamp
				if written[a.Path] {
					seen.OwnFiles = append(seen.OwnFiles, record.FileName(a.Path))
				}
			}
		}
	}
	return seen
}

// changesProcess reports whether the cell has changed what any code may depend on.
func (u *Unit) changesProcess(report record.Report, changed record.Set) bool {
	s := u.scope
	return report.Acts&record.Configures != 0 || s.seeded && report.Acts&record.Draws != 0 ||
		slices.ContainsFunc(s.ledger[record.Process].Aliases, func(name string) bool { return changed[name] && report.Shared[name] }) ||
		u.Program && u.before[record.Process].Version != "" || len(u.dotImports) > u.dotImportsBefore
}

// reportNames adds all that the cell declared, changed or removed.
func (u *Unit) reportNames(report *record.Report, changed, replaced record.Set) {
	s := u.scope
	for name, loss := range u.removed {
		if report.Names[name] = (record.Change{Declared: true}); loss != nil {
			report.Names[name] = record.Change{Declared: true, Version: record.Gone}
		}
	}
	for _, d := range u.pending {
		if d.Source == u.Source && d.Kind != Var {
			report.Names[d.Name] = s.changeOf(d)
		}
	}
	declared := u.allVariables()
	for name := range changed {
		v := s.ledger[name]
		change := record.Change{Version: v.Digest(), Uses: v.Uses().Sorted(), New: replaced[name], Declared: declared[name] != nil, Input: v.Input}
		if d := s.decls[name]; d != nil && d.Kind == Var {
			change.Type, change.Block = d.typeKey, d.block
			change.Retyped = slices.ContainsFunc(u.variables, func(v *Decl) bool { return v.Name == name && v.typeKey != d.typeKey })
			change.Uses = append(change.Uses, usedNames(d.tracked.Header)...)
		}
		report.Names[name] = change
	}
}

// allVariables returns the last declaration of each of the cell's variables, with a program's.
func (u *Unit) allVariables() map[string]*Decl {
	declared := u.latestVariables()
	for _, v := range u.Globals {
		declared[v.Name()] = u.Decl(v)
	}
	return declared
}

// changeOf describes a declaration that is no variable's.
func (s *Scope) changeOf(d *Decl) record.Change {
	change := record.Change{Declared: true, New: true, Block: d.block}
	if path, _ := s.library.PathOf(d.Name); d.Kind == Import && path == d.Type && s.library.IsBuiltIn(path) {
		return change // The name means that package anyway.
	}
	change.Version = record.Digest(append(slices.Sorted(maps.Values(d.tracked.Header)), d.version(), d.Type)...)
	if d.snippet != nil {
		change.Version += " compiled"
	}
	change.Uses = append(usedNames(d.tracked.Header), usedNames(d.tracked.Body)...)
	if d.Kind == Import && !s.library.IsBuiltIn(d.Type) || d.code != nil && d.code.Uses()[record.Packages] {
		change.Uses = append(change.Uses, record.Packages)
	}
	return change
}

// usedNames returns the names on whose declaration, or lack of one, some needs rely.
func usedNames(needs Needs) (names []string) {
	for need := range needs {
		if need.Aspect != depend.Dispatched {
			names = append(names, need.Name)
		}
	}
	return names
}
