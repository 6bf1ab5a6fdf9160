// Package carry copies variables, with all the memory that they lead to, from one program
// to another that has been built from nearly the same source.
//
// The copy has the shape of the original. Pointers and slices that shared memory still do,
// at the same offsets, and unexported fields go along. Types and functions go by name.
// A variable is copied whole or not at all: one that leads to an open file, say, is left
// behind with a reason.
//
// Only the second program can tell whether it has a type or a function, and has it
// unchanged. If not, [Load] changes nothing and returns what it lacks, and the first program
// calls [Save] again with that.
//
// No goroutine may be changing the memory meanwhile.
package carry

import (
	"reflect"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// A Root is a variable to copy, or to copy into.
type Root struct {
	Name    string
	Pointer reflect.Value
	// Signals is set if the variable is to be left behind should it lead to a channel or a
	// sync.WaitGroup, and is the reason.
	Signals string
	// IfShared says that both programs have it alike, so that it need only be copied if another
	// root leads into its memory.
	IfShared bool
}

// A Program says what one of the two programs has. A name means the same in both.
type Program struct {
	Roots []Root
	// Types are those that it has made as it ran.
	Types map[string]reflect.Type
	// Fixtures are the pointers, maps, channels and functions that both programs have of their
	// own. They are not copied: what refers to the first's will refer to the second's.
	Fixtures map[string]reflect.Value
	// Closures is nil if it makes no functions as it runs.
	Closures Closures
	// Edited has the path of each package that is neither Go's nor ours, with whether the
	// second program has other code for it. An entry such as "path.Name" overrules that for
	// one function, or for the methods of one type. Only Save reads it.
	Edited map[string]bool
}

// Closures are function values that the Go compiler did not make.
type Closures interface {
	// Handle returns the pointer type by which they refer to each other.
	Handle() reflect.Type
	// Open returns the code of a function value or of a handle, and the memory that holds
	// what it has captured. It returns nil for a function that is not one of these.
	Open(value unsafe.Pointer, isHandle bool) (code *Code, captured unsafe.Pointer)
	// Find returns the code of that name and type, or nil.
	Find(name string, t reflect.Type) *Code
}

// Code is what the closures of one function literal have in common.
type Code struct {
	Name string
	Type reflect.Type // nil for native code
	// Captures has the offset and the type of each thing that a closure holds.
	Captures []reflect.StructField
	// New returns a closure that holds zeros, as a function value or as a handle.
	New func(isHandle bool) (value, captured unsafe.Pointer)
}

// Lacking holds what the second program lacks, each with the reason to give for a variable
// that needs it.
type Lacking map[string]string

// A header starts the stream. Then come a table of the blocks, maps, channels and closures,
// and for each state the content of all those. Entries of tables are counted from 1.
type header struct {
	Types    []typeEntry
	Roots    []namedEntry
	Fixtures []namedEntry
	Codes    []codeEntry
	// Boxes are the pairs of an interface type and a type that it holds.
	Boxes  [][2]int
	States int
	// Epoch is the time, in Unix nanoseconds, from which the monotonic clock counts.
	Epoch int64
}

type namedEntry struct {
	Name string
	Type int
}

type codeEntry struct {
	Name   string
	Type   int    // 0 for native code
	Layout string // of its captures
}

// A typeEntry says how to find a type: by one of its Names in Program.Types, or else as
// compiled, or else, if it is Composite, by making it of its Parts.
type typeEntry struct {
	Title     string // for messages
	Layout    string
	Names     []string
	Compiled  *retype.ID
	Composite bool
	Kind      reflect.Kind
	Parts     []int
	// N is an array's length, a channel's direction, or how many parameters a function has.
	N        int
	Variadic bool
}

// A refusal is the panic that leaves a variable behind. It follows "because".
type refusal string
