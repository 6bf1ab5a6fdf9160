package vm

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Frame is the start of a function's frame. The slots follow it.
type Frame struct {
	caller *Frame
	call   *callSite
	// results is where the function puts its results, laid out as in its Signature.
	results Pointer
	// closure is the one whose captured variables are in the slots now.
	closure *Closure

	// These never change once they are set.
	thread *thread
	stack  *stack
	depth  int // its index in the stack
}

// A Function is closure code, with the plan of its frames.
type Function struct {
	machine   *Machine
	signature *Signature
	id        string                // see Identify
	captures  []reflect.StructField // see DescribeCapture
	bucket    uint8                 // of thread.recent
	entry     Label
	site      *rt.Site
	guards    []*rt.Guard // The runtime's own pointers to them are weak.
	// wrapper says that the function only passes a call on. It does not come between
	// a defer statement and a call of recover.
	wrapper bool
	// Either may say all that the function does: see [Sink].
	order    *Order
	exchange *Exchange

	frame reflect.Type
	// prepare fills the constants and views of a new frame.
	prepare []func(*Frame)
	// closure is the layout of a Closure with the variables that it captures, and
	// unpack copies those to a frame.
	closure *allocator
	unpack  Transfer

	// sites says where in the source the steps that can panic are.
	sites map[Pointer]*rt.Site
	// variables says what a panic's stack shows at each.
	variables map[*rt.Site][]Variable
}

// A Signature says where all functions of one type keep their parameters and results.
type Signature struct {
	Type reflect.Type
	// Params has the first parameter after the others, so that those are in the same
	// slots whatever the type of a method's receiver.
	Params []Slot
	// Results are slots for the results of a call from Go. A caller in the machine has
	// the function write to its own frame instead, at the same distances from the first.
	Results []Slot

	// Foreign returns the function that calls the Go function that its closure captures.
	Foreign func() *Function
	// Export returns a Go function that calls a closure. Its type has the CallType of Type.
	Export func(*Closure) reflect.Value

	slots record
}

// NewSignature lays out a function type. The caller sets Foreign and Export.
func NewSignature(t reflect.Type) *Signature {
	s := &Signature{Type: t, Params: make([]Slot, t.NumIn())}
	s.slots.add(reflect.TypeFor[Frame]())
	s.Results = lists.Map(slices.Collect(t.Outs()), s.slots.add)
	for i := range s.Params {
		at := (i + 1) % len(s.Params)
		s.Params[at] = s.slots.add(t.In(at))
	}
	return s
}
