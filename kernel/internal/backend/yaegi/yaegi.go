// Package yaegi is the back end that runs flat code in the yaegi interpreter. It
// can run all of it.
//
// It prints the code as Go, in the narrow part of the language that yaegi gets right:
//
//   - Every type and every constant is a compiled symbol.
//   - Control flow is if and goto. Variables are declared once, at the top of
//     their function, unless something may outlive a turn of a loop with one.
//   - A statement makes at most one call.
//   - Whatever can panic is checked first, so that the error is Go's and has a line.
//   - Interfaces, channels, defer and go are calls to native functions.
//
// All that we know of yaegi's faults is here. Each file takes one kind of
// construct, and opens with the fault that it avoids.
package yaegi

// yaegi remembers too much from one Eval to the next: a repeated import fails,
// a redefined type is ignored, and nothing is ever freed. So each cell is a file
// for an interpreter of its own, and reaches earlier ones through compiled pointers.

import (
	"fmt"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// hostPath is the import path of a file's symbols.
const hostPath = "host"

// A Backend compiles the cells of one notebook.
type Backend struct {
	runtime *rt.Runtime
	support map[string]reflect.Value
}

// New returns a back end whose code runs under the given runtime.
func New(runtime *rt.Runtime) *Backend { return &Backend{runtime, support(runtime)} }

// Compile returns a Go function value for each of funcs. They call any other
// function of their unit through its slot.
func (b *Backend) Compile(funcs []*flat.Func) (compiled []reflect.Value, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("%v", v)
		}
	}()
	f := newFile(b)
	for _, fn := range funcs {
		f.names[fn] = f.name("f")
	}
	publish := f.export("publish", reflect.ValueOf(func(fn any) { compiled = append(compiled, reflect.ValueOf(fn)) }))
	for _, fn := range funcs {
		fmt.Fprintf(&f.functions, "func %s%s\n\n", f.names[fn], f.definition(fn))
		f.link("%s(%s)", publish, f.names[fn])
	}
	err = interpret(f.source(), f.symbols)
	return compiled, err
}
