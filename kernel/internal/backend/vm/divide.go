package vm

import "math/bits"

// A Division is Dst = X / Divisor, or with Remainder X % Divisor, for an int and a constant
// of at least 2. As the Go compiler does, it shifts, or multiplies by a reciprocal.
type Division struct {
	Dst, X    Operand
	Divisor   int64
	Remainder bool
	// Y, unless it is 0, makes the dividend X First Y, where First is Add, Subtract or
	// Multiply. No operand is then indirect.
	Y     Slot
	First Operator
}

// A division is a type argument that says what a step works out, and how.
type (
	division interface {
		quotient | remainder | quotientByShift | remainderByMask
	}
	quotient        [0]byte
	remainder       [1]byte
	quotientByShift [2]byte
	remainderByMask [3]byte
)

// Step is the division's Op.
func (d Division) Step(next Step) Step {
	switch {
	case d.Dst.Indirect || d.X.Indirect:
		return divideBy[either, unchanged](d, next)
	case d.Y == 0:
		return divideBy[direct, unchanged](d, next)
	case d.First == Add:
		return divideBy[direct, plus](d, next)
	case d.First == Subtract:
		return divideBy[direct, minus](d, next)
	}
	return divideBy[direct, times](d, next)
}

func divideBy[M mode, First operation](d Division, next Step) Step {
	switch isPower := d.Divisor&(d.Divisor-1) == 0; {
	case isPower && d.Remainder:
		return divideStep[M, First, remainderByMask](d, next)
	case isPower:
		return divideStep[M, First, quotientByShift](d, next)
	case d.Remainder:
		return divideStep[M, First, remainder](d, next)
	}
	return divideStep[M, First, quotient](d, next)
}

// reciprocalOf returns r such that n / divisor is n * r >> (64 + shift), for any n up to 1<<63.
func reciprocalOf(divisor int64) (r uint64, shift uint) {
	shift = uint(bits.Len64(uint64(divisor-1)) - 1)
	r, rest := bits.Div64(1<<shift, 0, uint64(divisor))
	return r + min(rest, 1), shift
}

//go:noinline
func divideStep[M mode, First operation, D division](d Division, next Step) Step {
	dst, x, y, divisor, mask := d.Dst, d.X, d.Y, d.Divisor, d.Divisor-1
	reciprocal, shift := reciprocalOf(divisor)
	return func(f *Frame) (*Frame, Step) {
		var (
			m     M
			first First
			how   D
		)
		n := *(*int64)(x.in(f, len(m)))
		switch other := *At[int64](f, y); len(first) {
		case len(plus{}):
			n += other
		case len(minus{}):
			n -= other
		case len(times{}):
			n *= other
		}
		var result int64
		switch sign := n >> 63; len(how) {
		case len(quotientByShift{}):
			result = (n + sign&mask) >> ((shift + 1) & 63)
		case len(remainderByMask{}):
			result = (n+sign&mask)&mask - sign&mask
		default:
			high, _ := bits.Mul64(uint64(n^sign-sign), reciprocal)
			if result = int64(high>>(shift&63)) ^ sign - sign; len(how) == len(remainder{}) {
				result = n - result*divisor
			}
		}
		*(*int64)(dst.in(f, len(m))) = result
		return f, next
	}
}

// IfMultiple returns the op that goes to yes if x % divisor is 0, for an int and a constant of at least 2.
//
//go:noinline
func IfMultiple(x Slot, divisor int64, yes, no *Label) Op {
	reciprocal, shift := reciprocalOf(divisor)
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			n := *At[int64](f, x)
			size := uint64(max(n, -n))
			if high, _ := bits.Mul64(size, reciprocal); (high>>(shift&63))*uint64(divisor) == size {
				return f, yes
			}
			return f, no
		}
	}
}
