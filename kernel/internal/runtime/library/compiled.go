package library

import (
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// Compiled is what the Go compiler has made of the cells under %%compile, in the worker that it
// has built with them. Package modules generates it. Types are known by their keys, as in package cell.
type Compiled struct {
	// Program is the source that it was made from.
	Program string
	Native  *rt.Native
	// Funcs holds each function by its ID. A method takes its receiver first, and none is variadic.
	Funcs map[string]any
	// Variables holds a pointer to each variable, by its name and its type's key.
	Variables map[string]any
	// Types holds a nil pointer to each type that reflect could not make.
	Types   map[string]any
	Methods []CompiledMethod
	Shims   []CompiledShim
}

// A CompiledShim is a variable that the code uses in place of a package's function or method, or
// of the address of a package's variable.
type CompiledShim struct {
	// Receiver is the name of a method's type, or "".
	Path, Receiver, Name string
	Pointer              any
}

// A CompiledMethod is a member of a compiled type's method set.
type CompiledMethod struct {
	Name, SignatureKey string
	// Func takes the receiver first.
	Func any
}
