// Package record keeps the one record of a run: what each statement read and wrote, and
// so what every variable was made from.
//
// Package cell describes a function or a statement as [Code], which says where values
// flow and what is written. [Analyze] works out from that which variables a [Step] may
// change, through any alias, closure or library call. Where it is unsure it counts a
// write, and the machine takes that back if the memory turns out to be as it was.
//
// A [Ledger] adds up the steps. It says which values are stale, and which statements
// would mix old and new. A [Report] says what one cell changed, for a caller that decides
// which cells must run.
//
// It is all plain data, which can go from one process to another.
package record

import (
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"slices"
	"strings"
)

// State that is not the notebook's is kept as variables, by names that no other can have.
const (
	// Process is what any code may depend on: the environment, and libraries' own variables.
	Process = "the process"
	// Goroutines stands for those that cells have left running.
	Goroutines = "the goroutines"
	// Packages is the state of imported packages that are not built in.
	Packages = "the imported packages"
)

// IsOutside reports whether a variable is one of those.
func IsOutside(name string) bool { return name == Process || name == Goroutines || name == Packages }

// Acts is a set of the things that code does to the world outside.
type Acts uint8

// The acts.
const (
	// Varies is for a result that may differ each time, as the clock's and the network's do.
	Varies Acts = 1 << iota
	// Configures is for a change of the [Process].
	Configures
	// Seeds and Draws are for the shared source of math/rand.
	Seeds
	Draws
	// Starts is for starting a goroutine.
	Starts
	// Escapes is for native code or another program, which may use any file unseen.
	Escapes
)

// A Set is a set of names.
type Set map[string]bool

// Sorted returns the names in order.
func (s Set) Sorted() []string { return slices.Sorted(maps.Keys(s)) }

// Add adds names.
func (s Set) Add(names ...string) {
	for _, name := range names {
		s[name] = true
	}
}

// With adds the names of another set, and returns the first.
func (s Set) With(other Set) Set {
	maps.Copy(s, other)
	return s
}

// Digest returns a short text that stands for the parts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base64.RawStdEncoding.EncodeToString(sum[:15])
}
