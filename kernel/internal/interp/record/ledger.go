package record

import (
	"maps"
	"slices"
)

// A Ledger holds what is known of each variable. An entry is replaced and never changed, so
// a copy of the map is a ledger of its own.
type Ledger map[string]*Variable

// NewLedger returns a ledger that has only the state outside.
func NewLedger() Ledger {
	outside := &Variable{Traits: Traits{Writable: true, HoldsCode: true, HoldsInterfaces: true, Stream: true}}
	return Ledger{Process: outside, Goroutines: outside, Packages: outside}
}

// Traits are what a variable's type allows.
type Traits struct {
	// Writable says that it can lead to memory that may be written to.
	Writable bool
	// HoldsCode says that it can lead to a function, and HoldsInterfaces to an interface,
	// which ShowsInterfaces says that cells can get at.
	HoldsCode, HoldsInterfaces, ShowsInterfaces bool
	// Stream says that it is a reader, a writer or a random generator. What goes through
	// such a value is no part of what it was made from.
	Stream bool
}

// A Variable is what is known of one of the notebook's variables.
type Variable struct {
	Traits
	Gain
	// Version is the same for equal values, as far as can be told: it stands for the statements
	// that made the value and for what they read. Born is the one that it had when it was last
	// given a whole new value.
	Version, Born string
	// Aliases holds, in order, the variables that may share its memory, with itself. It is
	// empty if there is no other.
	Aliases []string
	// Addressed says that one of those may point to the variable itself.
	Addressed bool
	// Holds names the types that its interfaces may hold, and the state outside that it may use.
	Holds Set
	// History holds each cell's part in making its value, oldest first.
	History []*Write
}

// Uses returns the names that a variable leads to.
func (v *Variable) Uses() Set {
	names := Set{}
	maps.Copy(names, v.Holds)
	for _, c := range v.Code {
		maps.Copy(names, c.Uses())
	}
	for _, w := range v.History {
		for c := range w.Constants {
			names[c.Name] = true
		}
	}
	if slices.Contains(v.Aliases, Goroutines) {
		names[Goroutines] = true
	}
	return names
}

// Digest returns what stands for a variable's version and for the constants in it.
func (v *Variable) Digest() string {
	constants := Set{}
	for _, w := range v.History {
		for c := range w.Constants {
			constants[c.Name+" "+c.Fingerprint] = true
		}
	}
	return Digest(append(constants.Sorted(), v.Version)...)
}

// A Run identifies one run of a cell.
type Run struct {
	// Cell is the same through the cell's edits, and Text for the same source.
	Cell, Text string
	// Serial differs for each run, and Order counts them from 1.
	Serial string
	Order  int
	// Declares names the variables that the cell declares.
	Declares []string
}

// repeats reports whether a run takes the place of an earlier one.
func (r Run) repeats(earlier Run) bool {
	return r.Serial != earlier.Serial && (r.Cell == earlier.Cell || r.Text == earlier.Text)
}

// A Write is what one run of a cell has put into a variable.
type Write struct {
	Run
	// From holds the variables, functions and files that it read.
	From map[string]Read
	// Constants holds those that went into it, also by way of other variables.
	Constants map[Constant]bool
	// Collects says that it only added results to a collection, where old ones are meant to stay.
	Collects bool
	// Failed says that the cell failed, perhaps before it got to the write.
	Failed bool
}

// A Read is the version of something that was read.
type Read struct {
	Version string
	// Born says that it is a variable's [Variable.Born]. That is all that counts of a variable
	// that the reader changed, such as a memo, or shares memory with.
	Born bool
}

// A Constant is one definition of a constant or an alias, or of a type in an interface.
type Constant struct{ Name, Fingerprint string }

// A Step is one of a cell's statements.
type Step struct {
	Effects
	// Text stands for its code.
	Text string
	// Reads holds the variables whose values it may use.
	Reads Set
	// Definitions holds the version of each function, type and constant that it may use.
	Definitions map[string]string
	// Functions and Types name those of the definitions.
	Functions, Types []string
	Constants        []Constant
	// Named holds those that it is sure to use, if it uses any: no function value or interface is in between.
	Named Set
	// Declares holds the variables that it declares. Replaces holds those too, and the ones to
	// which it is sure to give a whole new value.
	Declares map[string]Traits
	Replaces Set
	// Lasts holds the names that the goroutines which it leaves running may use.
	Lasts Set
	// Collects names the variable to which it adds one result, or is "".
	Collects string
	// Calls says that it calls a function.
	Calls bool
}

// Declared reports whether the step declares a variable.
func (s *Step) Declared(name string) bool {
	_, declared := s.Declares[name]
	return declared
}

// Observed is what is known of a step only once it has run.
type Observed struct {
	// Unchanged holds the variables that turned out to be as they were.
	Unchanged Set
	// Files holds the stamp of each file that it read, by [FileName].
	Files map[string]string
	// OwnFiles names those of them that its cell also wrote.
	OwnFiles []string
	// Input stands for what it may have read of standard input.
	Input string
	// Unfinished says that it may have failed part of the way, or not have started.
	Unfinished bool
}

// Changed returns the variables that a step may change, with all that share their memory.
// The step's links must have been made.
func (l Ledger) Changed(s *Step) Set {
	changed := maps.Clone(s.Sets)
	for name := range l.Shared(s) {
		changed.Add(name)
		changed.Add(l[name].Aliases...)
	}
	return changed
}

// Shared returns the variables in which a step may change memory that others share.
func (l Ledger) Shared(s *Step) Set {
	shared := Set{}
	for _, names := range []Set{s.Writes, s.Hidden, s.Sets} {
		for name := range names {
			if v := l[name]; v != nil && (v.Addressed || s.Writes[name] || s.Hidden[name]) {
				shared[name] = true
			}
		}
	}
	return shared
}

// Apply enters a step, and returns the variables that it has changed.
func (l Ledger) Apply(s *Step, run Run, seen Observed) Set {
	inherited := l.inherited(s, run)
	recipe, write := l.recipe(s, run, seen), l.write(s, run, seen, inherited)
	for name := range s.Replaces {
		l.renew(name, s, seen.Unfinished)
	}
	for _, names := range s.Links {
		l.Link(names)
	}
	for name := range s.Addressed {
		l.edit(name).Addressed = true
	}
	changed := l.Changed(s)
	maps.DeleteFunc(changed, func(name string, _ bool) bool {
		return l[name] == nil || seen.Unchanged[name] && !s.Replaces[name]
	})
	for name, read := range write.From {
		if v := l[name]; v != nil && !s.Replaces[name] && (changed[name] || !s.Calls && l.linked(name, s.Replaces)) {
			read.Version, read.Born = v.Born, true
			write.From[name] = read
		}
	}
	for name := range changed {
		v, isNew := l.edit(name), s.Replaces[name] && (!seen.Unfinished || s.Declared(name))
		if isNew && !s.Reads[name] {
			v.Version, v.History = "", nil
		}
		if v.Version = Digest(recipe, name, v.Version); isNew {
			v.Born = v.Version
		}
		if !v.Stream || isNew {
			v.History = v.with(write, inherited, name, s)
		}
	}
	l.gain(s, changed)
	return changed
}

// edit returns a variable's entry as a copy that may be changed.
func (l Ledger) edit(name string) *Variable {
	v := &Variable{}
	if old := l[name]; old != nil {
		*v = *old
	}
	l[name] = v
	return v
}

// renew prepares for a step that gives a variable a whole new value.
func (l Ledger) renew(name string, s *Step, unfinished bool) {
	v := l.edit(name)
	if traits, declared := s.Declares[name]; declared {
		v.Traits = traits
	}
	if unfinished && !s.Declared(name) || s.Reads[name] {
		return
	}
	if v.Gain, v.Holds = (Gain{}), nil; !v.Addressed {
		l.Unlink(name)
	}
}

// Link notes that some variables may share memory.
func (l Ledger) Link(names []string) {
	all := Set{}
	for _, name := range names {
		if v := l[name]; v != nil {
			all.Add(name)
			all.Add(v.Aliases...)
		}
	}
	if aliases := all.Sorted(); len(aliases) > 1 {
		for _, name := range aliases {
			if len(l[name].Aliases) < len(aliases) {
				l.edit(name).Aliases = aliases
			}
		}
	}
}

// Unlink notes that a variable shares no memory any more.
func (l Ledger) Unlink(name string) {
	v := l[name]
	if v == nil || v.Aliases == nil {
		return
	}
	others := slices.DeleteFunc(slices.Clone(v.Aliases), func(alias string) bool { return alias == name })
	for _, other := range others {
		if l.edit(other).Aliases = others; len(others) == 1 {
			l[other].Aliases = nil
		}
	}
	l.edit(name).Aliases = nil
}

// Remove takes out a variable that is no more. One that is pointed to may come back.
func (l Ledger) Remove(name string) {
	if v := l[name]; v != nil && v.Addressed && v.Aliases != nil {
		l.edit(name).History = nil
		return
	}
	l.Unlink(name)
	delete(l, name)
}

func (l Ledger) linked(name string, others Set) bool {
	return slices.ContainsFunc(l[name].Aliases, func(alias string) bool { return others[alias] })
}

// recipe returns what stands for a step and all that it reads.
func (l Ledger) recipe(s *Step, run Run, seen Observed) string {
	parts := []string{s.Text}
	for _, name := range s.Reads.Sorted() {
		if v := l[name]; v != nil {
			parts = append(parts, name, v.Version)
		}
	}
	for _, versions := range []map[string]string{s.Definitions, seen.Files} {
		for _, name := range slices.Sorted(maps.Keys(versions)) {
			parts = append(parts, name, versions[name])
		}
	}
	if s.Calls {
		parts = append(parts, seen.Input)
	}
	if seen.Unfinished || s.Acts&(Varies|Draws|Escapes) != 0 {
		parts = append(parts, run.Serial)
	}
	return Digest(parts...)
}

// write returns what a step puts into each variable that it changes.
func (l Ledger) write(s *Step, run Run, seen Observed, inherited map[string][]*Write) *Write {
	w := &Write{Run: run, From: map[string]Read{}, Constants: map[Constant]bool{}, Failed: seen.Unfinished}
	for name := range s.Reads {
		v := l[name]
		if v == nil || IsOutside(name) {
			continue
		}
		// What a cell has made for its own use may serve another cell for something else.
		if len(v.History) == 1 && v.History[0].Serial == run.Serial {
			maps.Copy(w.From, v.History[0].From)
		} else {
			w.From[name] = Read{Version: v.Version}
		}
	}
	for _, name := range s.Functions {
		w.From[name] = Read{Version: s.Definitions[name]}
	}
	for name, stamp := range seen.Files {
		if !slices.Contains(seen.OwnFiles, name) {
			w.From[name] = Read{Version: stamp}
		}
	}
	known := Set{}
	for _, parts := range inherited {
		for _, part := range parts {
			for c := range part.Constants {
				known[c.Name] = true
			}
		}
	}
	for _, c := range s.Constants {
		if s.Named[c.Name] || !known[c.Name] { // An old result holds old code, which cannot run.
			w.Constants[c] = true
		}
	}
	return w
}

// inherited returns, for each variable that a step reads, the writes whose constants it passes on.
func (l Ledger) inherited(s *Step, run Run) map[string][]*Write {
	parts := map[string][]*Write{}
	for name := range s.Reads {
		if v := l[name]; v != nil {
			parts[name] = slices.DeleteFunc(slices.Clone(v.History), func(w *Write) bool { return run.repeats(w.Run) || w.Collects })
		}
	}
	return parts
}

// with returns the named variable's history with one more write. That takes the place of
// what an earlier run of the cell wrote, and joins what this run has.
func (v *Variable) with(write *Write, inherited map[string][]*Write, name string, s *Step) []*Write {
	own := &Write{Run: write.Run, From: maps.Clone(write.From), Constants: maps.Clone(write.Constants), Collects: s.Collects == name, Failed: write.Failed}
	delete(own.From, name)
	for source, parts := range inherited {
		for _, part := range parts {
			if source != name {
				maps.Copy(own.Constants, part.Constants)
			}
		}
	}
	for _, t := range s.Types {
		if v.ShowsInterfaces {
			own.Constants[Constant{t, s.Definitions[t]}] = true
		}
	}
	var history []*Write
	for _, earlier := range v.History {
		if earlier.Serial == write.Serial {
			maps.Copy(own.From, earlier.From)
			maps.Copy(own.Constants, earlier.Constants)
			own.Collects, own.Failed = own.Collects && earlier.Collects, own.Failed && earlier.Failed
		} else if !write.repeats(earlier.Run) {
			history = append(history, earlier)
		}
	}
	return append(history, own)
}

// gain enters what the variables have come to lead to. Whatever shares their memory has too.
func (l Ledger) gain(s *Step, changed Set) {
	for name := range changed {
		v := l.edit(name)
		for _, source := range append([]string{name}, v.Aliases...) {
			gain := s.Gains[source]
			v.Input = v.Input || gain.Input && v.Writable
			for _, code := range gain.Code {
				if v.HoldsCode && !slices.Contains(v.Code, code) {
					v.Code = append(slices.Clip(v.Code), code)
				}
			}
		}
		if v.HoldsInterfaces || v.HoldsCode || s.Reads[Packages] {
			holds := Set{}
			maps.Copy(holds, v.Holds)
			if holds.Add(s.Types...); s.Reads[Packages] && v.Writable {
				holds[Packages] = true
			}
			if name == Goroutines {
				maps.Copy(holds, s.Lasts)
			}
			v.Holds = holds
		}
	}
}

// Cells returns those that have a part in some variable.
func (l Ledger) Cells() Set {
	cells := Set{}
	for _, v := range l {
		for _, w := range v.History {
			cells[w.Cell] = true
		}
	}
	return cells
}

// Touch gives a variable another version, for a change that no statement has made.
func (l Ledger) Touch(name string, run Run) {
	v := l.edit(name)
	v.Version = Digest(v.Version, run.Serial)
}

// Settle ends a run, which has changed the given variables. values holds what stands for the
// value of each that is simple enough: that is a better version than how it was made.
// A variable that the run both read and changed counts as read as the run left it.
func (l Ledger) Settle(run Run, changed Set, values map[string]string) {
	for name, value := range values {
		v := l.edit(name)
		if v.Born == v.Version {
			v.Born = value
		}
		v.Version = value
	}
	for name := range changed {
		v := l[name]
		if v == nil || len(v.History) == 0 || v.History[len(v.History)-1].Serial != run.Serial {
			continue
		}
		from := v.History[len(v.History)-1].From // which no other entry has yet
		for source, read := range from {
			if now := l[source]; now != nil && changed[source] {
				if read.Version = now.Version; read.Born {
					read.Version = now.Born
				}
				from[source] = read
			}
		}
	}
}
