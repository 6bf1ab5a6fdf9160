package vm

import (
	"math"
	"reflect"
)

// An Operator is an operation on two values of one type.
type Operator int

// The operators. The count of a shift is an int or, for the last two, a uint64.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	Min
	Max
	Remainder
	And
	Or
	Xor
	AndNot
	ShiftLeft
	ShiftRight
	ShiftLeftUnsigned
	ShiftRightUnsigned
)

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

// A Binary is Dst = X Op Y, for numbers or strings of one kind.
type Binary struct {
	Op        Operator
	Kind      reflect.Kind
	Dst, X, Y Operand
}

// canonical returns the kind whose steps do op on values of kind k.
func canonical(op Operator, k reflect.Kind) reflect.Kind {
	switch k {
	case reflect.Int:
		return reflect.Int64
	case reflect.Uint, reflect.Uint64, reflect.Uintptr:
		switch op {
		case Divide, Remainder, Min, Max, ShiftRight, ShiftRightUnsigned:
			return reflect.Uint64
		}
		return reflect.Int64
	}
	return k
}

// TakesIndirect reports whether the operands may be indirect.
func (b Binary) TakesIndirect() bool { return b.Kind != reflect.String }

// Step is the operation's Op.
func (b Binary) Step(next Step) Step {
	switch canonical(b.Op, b.Kind) {
	case reflect.Int64, reflect.Float64:
		if b.Dst.Indirect {
			return wordArithmetic[indirect](b, next)
		}
		return wordArithmetic[direct](b, next)
	case reflect.Int8:
		return integerStep[int8, either, either, either](b, next)
	case reflect.Int16:
		return integerStep[int16, either, either, either](b, next)
	case reflect.Int32:
		return integerStep[int32, either, either, either](b, next)
	case reflect.Uint8:
		return integerStep[uint8, either, either, either](b, next)
	case reflect.Uint16:
		return integerStep[uint16, either, either, either](b, next)
	case reflect.Uint32:
		return integerStep[uint32, either, either, either](b, next)
	case reflect.Uint64:
		return integerStep[uint64, either, either, either](b, next)
	case reflect.Float32:
		return orderedStep[float32, either, either, either](b, next)
	case reflect.Complex64:
		return numberStep[complex64, either, either, either](b, next)
	case reflect.Complex128:
		return numberStep[complex128, either, either, either](b, next)
	}
	return stringStep(b, next)
}

func wordArithmetic[D mode](b Binary, next Step) Step {
	switch {
	case b.X.Indirect && b.Y.Indirect:
		return wordStep[D, indirect, indirect](b, next)
	case b.X.Indirect:
		return wordStep[D, indirect, direct](b, next)
	case b.Y.Indirect:
		return wordStep[D, direct, indirect](b, next)
	}
	return wordStep[D, direct, direct](b, next)
}

func wordStep[D, X, Y mode](b Binary, next Step) Step {
	if b.Kind == reflect.Float64 {
		return orderedStep[float64, D, X, Y](b, next)
	}
	return integerStep[int64, D, X, Y](b, next)
}

//go:noinline
func numberStep[T integer | float32 | float64 | complex64 | complex128, D, X, Y mode](b Binary, next Step) Step {
	d, x, y, m := b.Dst, b.X, b.Y, modes[D, X, Y]{}
	switch b.Op {
	case Add:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) + *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case Subtract:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) - *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case Multiply:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) * *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	}
	return func(f *Frame) (*Frame, Step) {
		result := *(*T)(x.in(f, len(m.x))) / *(*T)(y.in(f, len(m.y))) // It panics before a nil destination does.
		*(*T)(d.in(f, len(m.d))) = result
		return f, next
	}
}

//go:noinline
func orderedStep[T integer | float32 | float64, D, X, Y mode](b Binary, next Step) Step {
	d, x, y, m := b.Dst, b.X, b.Y, modes[D, X, Y]{}
	switch b.Op {
	case Min:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = min(*(*T)(x.in(f, len(m.x))), *(*T)(y.in(f, len(m.y))))
			return f, next
		}
	case Max:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = max(*(*T)(x.in(f, len(m.x))), *(*T)(y.in(f, len(m.y))))
			return f, next
		}
	}
	return numberStep[T, D, X, Y](b, next)
}

//go:noinline
func integerStep[T integer, D, X, Y mode](b Binary, next Step) Step {
	d, x, y, m := b.Dst, b.X, b.Y, modes[D, X, Y]{}
	switch b.Op {
	case Remainder:
		return func(f *Frame) (*Frame, Step) {
			result := *(*T)(x.in(f, len(m.x))) % *(*T)(y.in(f, len(m.y)))
			*(*T)(d.in(f, len(m.d))) = result
			return f, next
		}
	case And:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) & *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case Or:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) | *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case Xor:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) ^ *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case AndNot:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) &^ *(*T)(y.in(f, len(m.y)))
			return f, next
		}
	case ShiftLeft:
		return func(f *Frame) (*Frame, Step) {
			result := *(*T)(x.in(f, len(m.x))) << *(*int)(y.in(f, len(m.y)))
			*(*T)(d.in(f, len(m.d))) = result
			return f, next
		}
	case ShiftRight:
		return func(f *Frame) (*Frame, Step) {
			result := *(*T)(x.in(f, len(m.x))) >> *(*int)(y.in(f, len(m.y)))
			*(*T)(d.in(f, len(m.d))) = result
			return f, next
		}
	case ShiftLeftUnsigned:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) << *(*uint64)(y.in(f, len(m.y)))
			return f, next
		}
	case ShiftRightUnsigned:
		return func(f *Frame) (*Frame, Step) {
			*(*T)(d.in(f, len(m.d))) = *(*T)(x.in(f, len(m.x))) >> *(*uint64)(y.in(f, len(m.y)))
			return f, next
		}
	}
	return orderedStep[T, D, X, Y](b, next)
}

func stringStep(b Binary, next Step) Step {
	d, x, y := b.Dst.Slot, b.X.Slot, b.Y.Slot
	switch b.Op {
	case Min:
		return Apply2(d, x, y, func(x, y string) string { return min(x, y) })(next)
	case Max:
		return Apply2(d, x, y, func(x, y string) string { return max(x, y) })(next)
	}
	return Apply2(d, x, y, func(x, y string) string { return x + y })(next)
}

// FloatFunction returns the maker of the step for dst = fn(x), if fn is a function of package math, named in
// full, that the processor has an instruction for. Otherwise it returns nil.
//
//go:noinline
func FloatFunction(fn string) func(dst, x Slot, next Step) Step {
	switch fn {
	case "math.Sqrt":
		return func(dst, x Slot, next Step) Step {
			return func(f *Frame) (*Frame, Step) { *At[float64](f, dst) = math.Sqrt(*At[float64](f, x)); return f, next }
		}
	case "math.Abs":
		return func(dst, x Slot, next Step) Step {
			return func(f *Frame) (*Frame, Step) { *At[float64](f, dst) = math.Abs(*At[float64](f, x)); return f, next }
		}
	}
	return nil
}

// Apply returns the op for dst = fn(x).
//
//go:noinline
func Apply[X, R any](dst, x Slot, fn func(X) R) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*(*R)(f.Address(dst)) = fn(*(*X)(f.Address(x)))
			return f, next
		}
	}
}

// Apply2 returns the op for dst = fn(x, y).
//
//go:noinline
func Apply2[X, R any](dst, x, y Slot, fn func(X, X) R) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[R](f, dst) = fn(*At[X](f, x), *At[X](f, y))
			return f, next
		}
	}
}
