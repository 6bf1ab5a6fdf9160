package vm

import (
	"cmp"
	"reflect"
)

// A Relation is a comparison. The others are these with the operands or the labels swapped.
type Relation int

// The relations. Only floats need LessOrEqual.
const (
	Equal Relation = iota
	Less
	LessOrEqual
)

// A Branch goes to Yes if X Relation Y, and otherwise to No. The operands are
// numbers that are not complex, or strings.
type Branch struct {
	Relation Relation
	Kind     reflect.Kind
	X, Y     Operand
	Yes, No  *Label
}

// Step is the branch's Op.
func (b Branch) Step(Step) Step {
	switch b.Kind {
	case reflect.Int8:
		return branchStep[int8, either, either](b)
	case reflect.Int16:
		return branchStep[int16, either, either](b)
	case reflect.Uint16:
		return branchStep[uint16, either, either](b)
	case reflect.Uint32:
		return branchStep[uint32, either, either](b)
	case reflect.Float32:
		return branchStep[float32, either, either](b)
	case reflect.String:
		return branchStep[string, either, either](b)
	case reflect.Int32:
		return branch[int32](b)
	case reflect.Uint8:
		return branch[uint8](b)
	case reflect.Int, reflect.Int64:
		return branch[int64](b)
	case reflect.Float64:
		return branch[float64](b)
	}
	return branchStep[uint64, either, either](b)
}

func branch[T cmp.Ordered](b Branch) Step {
	switch {
	case b.X.Indirect && b.Y.Indirect:
		return branchStep[T, indirect, indirect](b)
	case b.X.Indirect:
		return branchStep[T, indirect, direct](b)
	case b.Y.Indirect:
		return branchStep[T, direct, indirect](b)
	}
	return branchStep[T, direct, direct](b)
}

// choose returns the step at one label or the other.
func choose(condition bool, yes, no *Label) Step {
	if condition {
		return yes.step
	}
	return no.step
}

//go:noinline
func branchStep[T cmp.Ordered, X, Y mode](b Branch) Step {
	x, y, yes, no := b.X, b.Y, b.Yes, b.No
	switch b.Relation {
	case Equal:
		return func(f *Frame) (*Frame, Step) { return f, choose(*ref[T, X](f, x) == *ref[T, Y](f, y), yes, no) }
	case Less:
		return func(f *Frame) (*Frame, Step) { return f, choose(*ref[T, X](f, x) < *ref[T, Y](f, y), yes, no) }
	}
	return func(f *Frame) (*Frame, Step) { return f, choose(*ref[T, X](f, x) <= *ref[T, Y](f, y), yes, no) }
}

// A Count is the end of most loops. It adds By to Counter, and then branches on
// X+XBias < Y+YBias, for ints.
type Count struct {
	Branch
	Counter, By  Slot
	XBias, YBias int
}

// Step is the count's Op.
func (c Count) Step(Step) Step {
	switch {
	case c.X.Indirect && c.Y.Indirect:
		return countStep[indirect, indirect](c)
	case c.X.Indirect:
		return countStep[indirect, direct](c)
	case c.Y.Indirect:
		return countStep[direct, indirect](c)
	}
	return countStep[direct, direct](c)
}

//go:noinline
func countStep[X, Y mode](c Count) Step {
	counter, by, x, xBias, y, yBias, yes, no := c.Counter, c.By, c.X, c.XBias, c.Y, c.YBias, c.Yes, c.No
	return func(f *Frame) (*Frame, Step) {
		*At[int](f, counter) += *At[int](f, by)
		return f, choose(*ref[int, X](f, x)+xBias < *ref[int, Y](f, y)+yBias, yes, no)
	}
}

// TwoBranches returns the op for two branches on ints. If the first comparison has the
// value decides, it goes where that branch does. Otherwise it does the second.
func TwoBranches(first Branch, decides bool, second Branch) Op {
	return func(Step) Step {
		if first.X.Indirect || first.Y.Indirect || second.X.Indirect || second.Y.Indirect {
			return twoBranchStep[either](first, decides, second)
		}
		return twoBranchStep[direct](first, decides, second)
	}
}

//go:noinline
func twoBranchStep[M mode](first Branch, decides bool, second Branch) Step {
	x1, y1, x2, y2, decided, yes, no := first.X, first.Y, second.X, second.Y, first.No, second.Yes, second.No
	if decides {
		decided = first.Yes
	}
	switch {
	case first.Relation == Less && second.Relation == Less:
		return func(f *Frame) (*Frame, Step) {
			if *ref[int, M](f, x1) < *ref[int, M](f, y1) == decides {
				return f, decided.step
			}
			return f, choose(*ref[int, M](f, x2) < *ref[int, M](f, y2), yes, no)
		}
	case first.Relation == Less:
		return func(f *Frame) (*Frame, Step) {
			if *ref[int, M](f, x1) < *ref[int, M](f, y1) == decides {
				return f, decided.step
			}
			return f, choose(*ref[int, M](f, x2) == *ref[int, M](f, y2), yes, no)
		}
	case second.Relation == Less:
		return func(f *Frame) (*Frame, Step) {
			if *ref[int, M](f, x1) == *ref[int, M](f, y1) == decides {
				return f, decided.step
			}
			return f, choose(*ref[int, M](f, x2) < *ref[int, M](f, y2), yes, no)
		}
	}
	return func(f *Frame) (*Frame, Step) {
		if *ref[int, M](f, x1) == *ref[int, M](f, y1) == decides {
			return f, decided.step
		}
		return f, choose(*ref[int, M](f, x2) == *ref[int, M](f, y2), yes, no)
	}
}

// Switch returns the op that goes to labels[x-first], for an int x, or else to otherwise.
//
//go:noinline
func Switch(x Slot, first int, labels []*Label, otherwise *Label) Op {
	return func(Step) Step {
		return func(f *Frame) (*Frame, Step) {
			if i := uint(*At[int](f, x) - first); i < uint(len(labels)) {
				return f, labels[i].step
			}
			return f, otherwise.step
		}
	}
}

// SameBytes returns the op that goes to yes if two values have the same bytes.
//
//go:noinline
func SameBytes(l *Layout, x, y Operand, yes, no *Label) Op {
	return func(Step) Step {
		if l.size == 2*wordSize {
			return func(f *Frame) (*Frame, Step) {
				return f, choose(*as[twoWords](x.at(f)) == *as[twoWords](y.at(f)), yes, no)
			}
		}
		return func(f *Frame) (*Frame, Step) {
			return f, choose(string(sliceAt[byte](x.at(f), l.size)) == string(sliceAt[byte](y.at(f), l.size)), yes, no)
		}
	}
}

// If returns the op that goes to yes if a function says so.
//
//go:noinline
func If(condition func(*Frame) bool, yes, no *Label) Op {
	return func(Step) Step { return func(f *Frame) (*Frame, Step) { return f, choose(condition(f), yes, no) } }
}
