package closure

// This file lets package carry copy closures to the back end of another worker.

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/carry"
)

// foreignID is the ID of each function that only calls a Go function.
const foreignID = "foreign"

// capturedType returns the type of what a closure holds for a variable.
func capturedType(v *flat.Var) reflect.Type {
	t := v.Rep
	if placeOf(v, 0).isClosure {
		t = reflect.TypeFor[*vm.Closure]()
	}
	if isBoxed(v) {
		return reflect.PointerTo(t)
	}
	return t
}

// KeepFunctions has the back end keep all that it compiles, for Find, until stop is called.
func (b *Backend) KeepFunctions() (stop func()) {
	b.kept = map[string]*vm.Function{}
	return func() { b.kept = nil }
}

// keep returns fn.
func (c *compiler) keep(fn *vm.Function) *vm.Function {
	if c.fn.ID != foreignID && c.kept != nil { // Running code makes those, on any goroutine.
		c.kept[c.fn.ID] = fn
	}
	return fn
}

// Handle implements [carry.Closures].
func (*Backend) Handle() reflect.Type { return reflect.TypeFor[*vm.Closure]() }

// Open implements [carry.Closures].
func (*Backend) Open(value unsafe.Pointer, isHandle bool) (*carry.Code, unsafe.Pointer) {
	c := (*vm.Closure)(value)
	if !isHandle {
		if c = exported(value); c == nil {
			return nil, nil
		}
	}
	return codeOf(c.Function()), unsafe.Pointer(c)
}

// Find implements [carry.Closures].
func (b *Backend) Find(id string, t reflect.Type) *carry.Code {
	if id == foreignID {
		return codeOf(b.signature(t).Foreign())
	}
	if fn := b.kept[id]; fn != nil && codeOf(fn).Type == t {
		return codeOf(fn)
	}
	return nil
}

func codeOf(fn *vm.Function) *carry.Code {
	code := &carry.Code{New: func(isHandle bool) (value, captured unsafe.Pointer) {
		c := fn.EmptyClosure()
		if isHandle {
			return unsafe.Pointer(c), unsafe.Pointer(c)
		}
		return c.Code(), unsafe.Pointer(c)
	}}
	code.Name, code.Type, code.Captures = fn.Describe()
	return code
}

// wordOf returns a word of the struct that a function value points to: first the address of
// its code, and then what it has captured.
//
//go:nocheckptr
func wordOf(fn unsafe.Pointer, i int) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Add(fn, uintptr(i)*unsafe.Sizeof(fn)))
}

// madeByReflect returns the code of every function from reflect.MakeFunc, and the word in
// which one keeps the function that it was given.
var madeByReflect = sync.OnceValues(func() (code unsafe.Pointer, word int) {
	given := func([]reflect.Value) []reflect.Value { return nil }
	made := vm.CodeOf(reflect.MakeFunc(reflect.TypeFor[func()](), given))
	for *(*uintptr)(unsafe.Add(made, uintptr(word)*unsafe.Sizeof(made))) != uintptr(vm.CodeOf(reflect.ValueOf(given))) {
		word++
	}
	return wordOf(made, 0), word
})

// exported returns the closure that a Go function stands for, or nil. The machine's table
// is only a cache. But each function that exports a closure has captured that first.
func exported(code unsafe.Pointer) *vm.Closure {
	fn := code
	if stub, word := madeByReflect(); wordOf(fn, 0) == stub {
		fn = wordOf(fn, word)
	}
	file, _ := runtime.FuncForPC(uintptr(wordOf(fn, 0))).FileLine(uintptr(wordOf(fn, 0)))
	if !strings.HasSuffix(file, "/closure/direct/direct_gen.go") && !strings.HasSuffix(file, "/backend/closure/foreign.go") {
		return nil
	}
	if c := (*vm.Closure)(wordOf(fn, 1)); c.IsExportedAs(code) {
		return c
	}
	return nil
}
