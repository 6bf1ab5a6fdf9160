package vm

import "reflect"

// A Slot is the offset of a value in a frame.
type Slot uintptr

// An Operand is where a step finds a value, or puts one: in Slot or, if it is
// Indirect, at Offset from the pointer in Slot.
type Operand struct {
	Slot     Slot
	Offset   uintptr
	Indirect bool
}

// Plus returns the operand so many bytes further on.
func (o Operand) Plus(offset uintptr) Operand {
	if o.Indirect {
		o.Offset += offset
	} else {
		o.Slot += Slot(offset)
	}
	return o
}

// at returns where the operand is, in a step that is not generic in its mode.
func (o Operand) at(f *Frame) Pointer { return o.in(f, len(either{})) }

// A mode is a type argument that says how a step reaches an operand.
type (
	mode     interface{ direct | indirect | either }
	direct   [0]byte
	indirect [1]byte
	either   [2]byte // The step looks at Operand.Indirect.
)

// modes has the modes of a step's destination and operands, to take their lengths from.
type modes[D, X, Y mode] struct {
	d D
	x X
	y Y
}

// A View is a slot that holds a settable reflect.Value of another slot in its
// frame. It saves making that value each time.
type View Slot

// In returns the view's value.
func (v View) In(f *Frame) reflect.Value { return *At[reflect.Value](f, Slot(v)) }
