// Package depend tracks what depends on what among a notebook's declarations.
//
// # The rule
//
// After any series of edits and reruns, a cell behaves as Go would with the latest
// version of every declaration, or it fails and names the cell to rerun.
//
//   - A function or method that a body names is the latest one, whether it is
//     called, passed, put in a table or taken as a method value.
//   - Code is outdated once a name that it uses has another signature, type,
//     definition or constant value. So are the constants and types that were made
//     from an outdated one, and the variables that have such a type.
//   - A name is gone once an edit removes it from its cell or its block, and so is a
//     variable that its cell failed to make. Code that used it is outdated.
//   - A type keeps the methods that other cells gave it, even if it is defined anew.
//   - A cell's var declarations are initialized in Go's order.
//   - A variable holds what was stored in it, and is not computed again when a
//     function or another variable changes. That goes for function values too:
//     after slow := solve, slow keeps its code, so that two versions can be compared.
//     Package record knows what each value was made from.
//
// # How it is kept
//
// Each declaration has a fingerprint, which is the same for as long as code that
// uses it needs no change. Code remembers the fingerprints that it was compiled
// with, as its [Needs], and [Names.Check] compares those with the declarations in
// force. Nothing is marked outdated for good: put a declaration back as it was, and
// what needs it works again.
//
// Most calls go through a variable that holds the function's latest version.
// Code that inlines it, instantiates it or calls it directly has a copy of it, and
// [Copies] says what to compile again.
//
// The package knows only names and fingerprints. Reading them from Go's syntax is
// the job of package cell.
//
// A stored function fails, and does not keep its code, if that is recursive or generic.
// Code is also outdated by a method that hides a promoted one which it called, and by a
// function or a type that hides one of Go's own, such as min, which it used.
package depend

import "maps"

// A Decl is what is tracked of one declaration.
type Decl struct {
	Cell *Cell
	// Gone is set, and nothing else but Cell, for a name that is no longer declared.
	Gone *Loss
	// ID differs for each declaration of a variable, even if all else is the same.
	ID string
	// Fingerprint stands for a signature, a type, a definition or a constant's value.
	Fingerprint string
	// CodeFingerprint is set for a function. It changes with the body too.
	CodeFingerprint string
	// Constant is set for a constant or an alias, which leave no trace of their
	// name in what is built from them: [N]int is just [3]int.
	Constant bool
	// Type is set for a type.
	Type bool
	// Overrides is set if it takes the place of a predeclared name, as func min does.
	Overrides bool
	// Header is what the declaration needs apart from a function's body.
	Header Needs
	// TypeNeeds is a variable's Header, with the constants in the lengths of its arrays.
	TypeNeeds Needs
	// Body is what a function's body needs. For a variable that can hold a
	// function, it is what its initializer and the values assigned to it name.
	Body Needs
	// Remake is set for a variable. It returns the cells to rerun if the value was made from
	// a constant that has changed since.
	Remake func() []*Cell
}

// Holding returns a copy of a variable's declaration whose Body also has the names in code
// that is stored in it.
func (d *Decl) Holding(names map[string]bool) *Decl {
	holder := *d
	holder.Body = Needs{}
	for name := range names {
		holder.Body[Need{Name: name}] = ""
	}
	maps.Copy(holder.Body, d.Body)
	return &holder
}

// Names looks up the declarations in force at some moment. It returns nil for a
// name that was never declared. A method's name is Type.Method.
type Names func(name string) *Decl

// Needs maps what some code relies on to the fingerprints that it was compiled with.
type Needs map[Need]string

// A Need is one aspect of one name.
type Need struct {
	Name   string
	Aspect Aspect
}

// An Aspect is what about a name must hold.
type Aspect int

const (
	// SameFingerprint holds while the name has the given Fingerprint.
	SameFingerprint Aspect = iota
	// SameCode holds while a function has the given CodeFingerprint.
	SameCode
	// Undeclared holds while the name is not declared. A use of a promoted method
	// needs that of each method that would hide it.
	Undeclared
	// Predeclared holds while no declaration Overrides the name.
	Predeclared
	// Redeclared holds once a variable's ID is no longer the given one. It keeps a
	// cell's functions from reading what the cell's last run left in its variables.
	Redeclared
	// Dispatched always holds. It notes that a method of any type may be called
	// through an interface. The name is the method's, after a dot.
	Dispatched
)

// Uses reports whether code with the need uses the name's declaration, and does not
// just rely on there being none.
func (n Need) Uses() bool { return n.Aspect != Undeclared && n.Aspect != Predeclared }

// holds reports whether a need is met by d, the declaration of its name or nil.
func (n Need) holds(d *Decl, fingerprint string) bool {
	switch {
	case n.Aspect == Dispatched:
		return true
	case d == nil || d.Gone != nil:
		return !n.Uses()
	case n.Aspect == Undeclared:
		return false
	case n.Aspect == Predeclared:
		return !d.Overrides
	case n.Aspect == SameCode:
		return d.CodeFingerprint == fingerprint
	case n.Aspect == Redeclared:
		return d.ID != fingerprint
	}
	return d.Fingerprint == fingerprint
}
