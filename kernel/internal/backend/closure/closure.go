// Package closure is the back end that compiles flat code to Go closures, the steps
// of package vm. Its functions mean just what they do in yaegi, and run some twenty
// times as fast.
//
// The two back ends share all values as they are. Closure code is called from
// yaegi, or from the library, as an ordinary Go function, and calls theirs in the
// same way.
//
// After package optimize, the compiler makes one pass over a function. An expression compiles to a place,
// which says where its value is: a variable, a constant or a field takes no step
// until something uses it. Each file takes one kind of construct.
package closure

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Backend compiles the cells of one notebook.
type Backend struct {
	runtime *rt.Runtime
	machine *vm.Machine
	kept    map[string]*vm.Function // by ID: see KeepFunctions

	mu         sync.Mutex // Running code asks for signatures too.
	signatures map[reflect.Type]*vm.Signature
}

// ErrUnsupported is the error of New on a system whose values package vm cannot handle.
var ErrUnsupported = errors.New("compiling needs a 64-bit, little-endian processor, and a Go release whose memory layout it knows")

// New returns a back end whose code runs under the given runtime.
func New(runtime *rt.Runtime) (*Backend, error) {
	if !vm.Supported() || !retype.Supported() {
		return nil, ErrUnsupported
	}
	return &Backend{runtime: runtime, machine: vm.NewMachine(runtime), signatures: map[reflect.Type]*vm.Signature{}}, nil
}

// Compile compiles a function, with the literals in it. The error says why it cannot,
// and leaves the function to yaegi.
func (b *Backend) Compile(fn *flat.Func) (compiled *vm.Closure, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("the compiler failed on it: %v", v)
		}
	}()
	return vm.NewClosure(b.newCompiler(fn).finish()), nil
}

// Wrap returns a closure that calls a Go function, such as one of yaegi's.
func (b *Backend) Wrap(fn reflect.Value) *vm.Closure {
	return b.signature(fn.Type()).Wrap(vm.CodeOf(fn))
}

// Fill puts a function in a slot, for both back ends to call.
func (b *Backend) Fill(slot *flat.Slot, c *vm.Closure) {
	targetOf(slot).Store(c)
	vm.SetCode(slot.Pointer, c.Code())
}

// Held returns what a slot was last filled with.
func (b *Backend) Held(slot *flat.Slot) *vm.Closure { return targetOf(slot).Load() }

// Forward makes a forwarder.
func (b *Backend) Forward(f flat.Forwarder) {
	to := &flat.Routine{Slot: f.To}
	c := b.newCompiler(passingOn(to.Type(), to, nil))
	c.fn.ID = f.ID
	c.markWrapper()
	vm.SetCode(f.Into, vm.NewClosure(c.finish()).Code())
}

// ReleaseFrames forgets the values that finished calls left in their frames.
func (b *Backend) ReleaseFrames() { b.machine.ReleaseFrames() }

func targetOf(slot *flat.Slot) *vm.Target {
	if slot.Cache == nil {
		slot.Cache = &vm.Target{}
	}
	target, _ := slot.Cache.(*vm.Target)
	return target
}
