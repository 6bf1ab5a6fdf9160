package vm

import (
	"math/bits"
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
	d, x, y := b.Dst, b.X, b.Y
	switch b.Op {
	case Add:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) + *ref[T, Y](f, y); return f, next }
	case Subtract:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) - *ref[T, Y](f, y); return f, next }
	case Multiply:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) * *ref[T, Y](f, y); return f, next }
	}
	return func(f *Frame) (*Frame, Step) {
		result := *ref[T, X](f, x) / *ref[T, Y](f, y) // It panics before a nil destination does.
		*ref[T, D](f, d) = result
		return f, next
	}
}

//go:noinline
func orderedStep[T integer | float32 | float64, D, X, Y mode](b Binary, next Step) Step {
	d, x, y := b.Dst, b.X, b.Y
	switch b.Op {
	case Min:
		return func(f *Frame) (*Frame, Step) {
			*ref[T, D](f, d) = min(*ref[T, X](f, x), *ref[T, Y](f, y))
			return f, next
		}
	case Max:
		return func(f *Frame) (*Frame, Step) {
			*ref[T, D](f, d) = max(*ref[T, X](f, x), *ref[T, Y](f, y))
			return f, next
		}
	}
	return numberStep[T, D, X, Y](b, next)
}

//go:noinline
func integerStep[T integer, D, X, Y mode](b Binary, next Step) Step {
	d, x, y := b.Dst, b.X, b.Y
	switch b.Op {
	case Remainder:
		return func(f *Frame) (*Frame, Step) {
			result := *ref[T, X](f, x) % *ref[T, Y](f, y)
			*ref[T, D](f, d) = result
			return f, next
		}
	case And:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) & *ref[T, Y](f, y); return f, next }
	case Or:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) | *ref[T, Y](f, y); return f, next }
	case Xor:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) ^ *ref[T, Y](f, y); return f, next }
	case AndNot:
		return func(f *Frame) (*Frame, Step) { *ref[T, D](f, d) = *ref[T, X](f, x) &^ *ref[T, Y](f, y); return f, next }
	case ShiftLeft:
		return func(f *Frame) (*Frame, Step) {
			result := *ref[T, X](f, x) << *ref[int, Y](f, y)
			*ref[T, D](f, d) = result
			return f, next
		}
	case ShiftRight:
		return func(f *Frame) (*Frame, Step) {
			result := *ref[T, X](f, x) >> *ref[int, Y](f, y)
			*ref[T, D](f, d) = result
			return f, next
		}
	case ShiftLeftUnsigned:
		return func(f *Frame) (*Frame, Step) {
			*ref[T, D](f, d) = *ref[T, X](f, x) << *ref[uint64, Y](f, y)
			return f, next
		}
	case ShiftRightUnsigned:
		return func(f *Frame) (*Frame, Step) {
			*ref[T, D](f, d) = *ref[T, X](f, x) >> *ref[uint64, Y](f, y)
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

// DivideBy returns the op for x / divisor, or with remainder x % divisor, for an int
// and a constant of at least 2. As the Go compiler does, it multiplies by a reciprocal.
//
//go:noinline
func DivideBy(dst, x Operand, divisor int64, remainder bool) Op {
	shift := uint(bits.Len64(uint64(divisor-1)) - 1)
	reciprocal, rest := bits.Div64(1<<shift, 0, uint64(divisor))
	if rest != 0 {
		reciprocal++
	}
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			n := *as[int64](x.at(f))
			sign := n >> 63
			high, _ := bits.Mul64(uint64(n^sign-sign), reciprocal)
			result := int64(high>>(shift&63)) ^ sign - sign
			if remainder {
				result = n - result*divisor
			}
			*as[int64](dst.at(f)) = result
			return f, next
		}
	}
}

// Apply returns the op for dst = fn(x).
//
//go:noinline
func Apply[X, R any](dst, x Slot, fn func(X) R) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[R](f, dst) = fn(*At[X](f, x))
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
