package vm

// A comparison of two elements, as in a[i].key < a[j].key, takes one step.

import "reflect"

// A Pair is a Branch on the elements X and Y, which are found in that order. They are ints, bytes or
// float64s. Each has one subscript, which is of a slice or a string and has no Times.
type Pair struct {
	// Relation is Equal or Less.
	Relation Relation
	// Swapped says that it is the relation of Y to X.
	Swapped bool
	Kind    reflect.Kind
	X, Y    Access
	Yes, No *Label
}

// A comparing is a type argument that says how a step compares its first value with its second.
type comparing interface{ equals64 | isLess | isGreater }

// Step is the pair's Op.
func (p Pair) Step(Step) Step {
	switch p.Kind {
	case reflect.Uint8:
		return pairOf[uint8](p)
	case reflect.Float64:
		return pairOf[float64](p)
	}
	return pairOf[int64](p)
}

func pairOf[T uint8 | int64 | float64](p Pair) Step {
	switch {
	case p.Relation == Equal:
		return pairStep[T, equals64](p)
	case p.Swapped:
		return pairStep[T, isGreater](p)
	}
	return pairStep[T, isLess](p)
}

//go:noinline
func pairStep[T uint8 | int64 | float64, C comparing](p Pair) Step {
	xs, x, xFails, ys, y, yFails := p.X.base, p.X.first, p.X.fail, p.Y.base, p.Y.first, p.Y.fail
	yes, no := p.Yes.target(), p.No.target()
	return func(f *Frame) (*Frame, Step) {
		s, i := (*stringHeader)(xs.at(f)), *(*int)(f.Address(x.Index))+x.Bias
		if uint(i) >= uint(s.len) {
			return f, xFails
		}
		first := *(*T)(add(s.data, uintptr(i)*x.Size+x.Offset))
		if s, i = (*stringHeader)(ys.at(f)), *(*int)(f.Address(y.Index))+y.Bias; uint(i) >= uint(s.len) {
			return f, yFails
		}
		second := *(*T)(add(s.data, uintptr(i)*y.Size+y.Offset))
		var c C
		if len(c) == len(equals64{}) && first == second || len(c) == len(isLess{}) && first < second || len(c) == len(isGreater{}) && first > second {
			return f, yes
		}
		return f, no
	}
}
