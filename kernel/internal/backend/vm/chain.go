package vm

import "reflect"

// A Chain is Dst = (X First Y) Second Z, for integers of 32 or 64 bits, or float64s. Each operator
// is Add, Subtract or Multiply, and each result is rounded, as it is by a step of its own.
type Chain struct {
	First, Second Operator
	// Swapped says that Z is the left operand of Second.
	Swapped      bool
	Kind         reflect.Kind
	Dst, X, Y, Z Operand
}

// An operation is a type argument that says what a step does with two numbers.
type (
	operation interface {
		plus | minus | times | minusSwapped | unchanged
	}
	plus         [0]byte
	minus        [1]byte
	times        [2]byte
	minusSwapped [3]byte
	unchanged    [4]byte // The result is the first.
)

type chained interface{ int32 | int64 | float64 }

// Step is the chain's Op.
func (c Chain) Step(next Step) Step {
	switch c.Kind {
	case reflect.Int32, reflect.Uint32:
		return chainFirst[int32, either, either](c, next)
	case reflect.Float64:
		return chainOf[float64](c, next)
	}
	return chainOf[int64](c, next)
}

func chainOf[T chained](c Chain, next Step) Step {
	switch inner, outer := c.X.Indirect || c.Y.Indirect, c.Dst.Indirect || c.Z.Indirect; {
	case !inner && !outer:
		return chainFirst[T, direct, direct](c, next)
	case !inner && c.Dst == c.Z:
		return chainFirst[T, direct, indirect](c, next)
	case !outer:
		return chainFirst[T, either, direct](c, next)
	}
	return chainFirst[T, either, either](c, next)
}

// chainFirst takes the mode of X and Y, and that of Z and Dst. If that is indirect, they are one place.
func chainFirst[T chained, Inner, Outer mode](c Chain, next Step) Step {
	switch c.First {
	case Add:
		return chainSecond[T, Inner, Outer, plus](c, next)
	case Subtract:
		return chainSecond[T, Inner, Outer, minus](c, next)
	}
	return chainSecond[T, Inner, Outer, times](c, next)
}

func chainSecond[T chained, Inner, Outer mode, First operation](c Chain, next Step) Step {
	switch {
	case c.Second == Add:
		return chainStep[T, Inner, Outer, First, plus](c, next)
	case c.Second == Multiply:
		return chainStep[T, Inner, Outer, First, times](c, next)
	case c.Swapped:
		return chainStep[T, Inner, Outer, First, minusSwapped](c, next)
	}
	return chainStep[T, Inner, Outer, First, minus](c, next)
}

//go:noinline
func chainStep[T chained, Inner, Outer mode, First, Second operation](c Chain, next Step) Step {
	d, x, y, z := c.Dst, c.X, c.Y, c.Z
	return func(f *Frame) (*Frame, Step) {
		var (
			inner  Inner
			outer  Outer
			first  First
			second Second
		)
		result := *(*T)(x.in(f, len(inner)))
		switch other := *(*T)(y.in(f, len(inner))); len(first) {
		case len(plus{}):
			result += other
		case len(minus{}):
			result -= other
		default:
			result = T(result * other) //nolint:unconvert // It forbids a fused multiply and add.
		}
		p := (*T)(z.in(f, len(outer)))
		switch len(second) {
		case len(plus{}):
			result += *p
		case len(minus{}):
			result -= *p
		case len(times{}):
			result *= *p
		default:
			result = *p - result
		}
		if len(outer) != len(indirect{}) {
			p = (*T)(d.in(f, len(outer)))
		}
		*p = result
		return f, next
	}
}

// Products is Dst = A*B + C*D, or with Subtract A*B - C*D, for float64s. Each product is rounded.
type Products struct {
	Subtract   bool
	Dst        Slot
	A, B, C, D Operand
}

// Step is the Op of the products.
func (p Products) Step(next Step) Step {
	switch isDirect := !p.A.Indirect && !p.B.Indirect && !p.C.Indirect && !p.D.Indirect; {
	case isDirect && p.Subtract:
		return productsStep[direct, minus](p, next)
	case isDirect:
		return productsStep[direct, plus](p, next)
	case p.Subtract:
		return productsStep[either, minus](p, next)
	}
	return productsStep[either, plus](p, next)
}

//go:noinline
func productsStep[M mode, O operation](p Products, next Step) Step {
	dst, a, b, c, d := p.Dst, p.A, p.B, p.C, p.D
	return func(f *Frame) (*Frame, Step) {
		var (
			m M
			o O
		)
		left := float64(*(*float64)(a.in(f, len(m))) * *(*float64)(b.in(f, len(m))))
		right := float64(*(*float64)(c.in(f, len(m))) * *(*float64)(d.in(f, len(m))))
		if len(o) == len(plus{}) {
			*At[float64](f, dst) = left + right
		} else {
			*At[float64](f, dst) = left - right
		}
		return f, next
	}
}
