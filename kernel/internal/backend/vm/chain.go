package vm

import "reflect"

// A Chain is Dst = (X First Y) Second Z, for words or float64s. Each operator is Add,
// Subtract or Multiply, and each result is rounded, as it is by a step of its own.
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
		plus | minus | times | minusSwapped
	}
	plus         [0]byte
	minus        [1]byte
	times        [2]byte
	minusSwapped [3]byte
)

// Step is the chain's Op.
func (c Chain) Step(next Step) Step {
	switch isDirect := !c.Dst.Indirect && !c.X.Indirect && !c.Y.Indirect && !c.Z.Indirect; {
	case c.Kind == reflect.Float64 && isDirect:
		return chainFirst[float64, direct](c, next)
	case c.Kind == reflect.Float64:
		return chainFirst[float64, either](c, next)
	case isDirect:
		return chainFirst[int64, direct](c, next)
	}
	return chainFirst[int64, either](c, next)
}

func chainFirst[T int64 | float64, M mode](c Chain, next Step) Step {
	switch c.First {
	case Add:
		return chainSecond[T, M, plus](c, next)
	case Subtract:
		return chainSecond[T, M, minus](c, next)
	}
	return chainSecond[T, M, times](c, next)
}

func chainSecond[T int64 | float64, M mode, First operation](c Chain, next Step) Step {
	switch {
	case c.Second == Add:
		return chainStep[T, M, First, plus](c, next)
	case c.Second == Multiply:
		return chainStep[T, M, First, times](c, next)
	case c.Swapped:
		return chainStep[T, M, First, minusSwapped](c, next)
	}
	return chainStep[T, M, First, minus](c, next)
}

//go:noinline
func chainStep[T int64 | float64, M mode, First, Second operation](c Chain, next Step) Step {
	d, x, y, z := c.Dst, c.X, c.Y, c.Z
	return func(f *Frame) (*Frame, Step) {
		*ref[T, M](f, d) = operate[Second](operate[First](*ref[T, M](f, x), *ref[T, M](f, y)), *ref[T, M](f, z))
		return f, next
	}
}

func operate[O operation, T int64 | float64](x, y T) T {
	var o O
	switch len(o) {
	case len(plus{}):
		return x + y
	case len(minus{}):
		return x - y
	case len(times{}):
		return T(x * y) //nolint:unconvert // It forbids a fused multiply and add.
	}
	return y - x
}
