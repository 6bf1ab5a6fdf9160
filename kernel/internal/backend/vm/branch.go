package vm

import (
	"cmp"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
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
		if !b.Yes.isSettled() || !b.No.isSettled() {
			return loopTest(b)
		}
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

//go:noinline
func branchStep[T cmp.Ordered, X, Y mode](b Branch) Step {
	x, y, yes, no, m := b.X, b.Y, b.Yes.target(), b.No.target(), modes[X, X, Y]{}
	switch b.Relation {
	case Equal:
		return func(f *Frame) (*Frame, Step) {
			if *(*T)(x.in(f, len(m.x))) == *(*T)(y.in(f, len(m.y))) {
				return f, yes
			}
			return f, no
		}
	case Less:
		return func(f *Frame) (*Frame, Step) {
			if *(*T)(x.in(f, len(m.x))) < *(*T)(y.in(f, len(m.y))) {
				return f, yes
			}
			return f, no
		}
	}
	return func(f *Frame) (*Frame, Step) {
		if *(*T)(x.in(f, len(m.x))) <= *(*T)(y.in(f, len(m.y))) {
			return f, yes
		}
		return f, no
	}
}

// loopTest is branchStep for ints, where a loop's turn ends. It reads the labels itself, which saves a jump's step.
//
//go:noinline
func loopTest(b Branch) Step {
	x, y, yes, no := b.X, b.Y, b.Yes, b.No
	if b.Relation == Equal {
		return func(f *Frame) (*Frame, Step) {
			if *(*int)(x.at(f)) == *(*int)(y.at(f)) {
				return f, yes.step
			}
			return f, no.step
		}
	}
	return func(f *Frame) (*Frame, Step) {
		if *(*int)(x.at(f)) < *(*int)(y.at(f)) {
			return f, yes.step
		}
		return f, no.step
	}
}

// IfNoBits returns the op that goes to yes if x & y is 0, for words.
//
//go:noinline
func IfNoBits(x, y Slot, yes, no *Label) Op {
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			if *At[int](f, x)&*At[int](f, y) == 0 {
				return f, yes
			}
			return f, no
		}
	}
}

// IfBitClear returns the op that goes to yes if x & (1 << n) is 0, for a word x and an int n.
//
//go:noinline
func IfBitClear(x, n Slot, yes, no *Label) Op {
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			if *At[int](f, x)&(1<<*At[int](f, n)) == 0 {
				return f, yes
			}
			return f, no
		}
	}
}

// A Count is the end of most loops. It adds By to Counter, and then branches on
// X+XBias < Y+YBias, for ints.
type Count struct {
	Branch
	Counter, By  Slot
	XBias, YBias int
}

// isCounter is the mode of a Count's operand that is the counter itself.
type (
	isCounter [3]byte
	countMode interface{ mode | isCounter }
)

// Step is the count's Op.
func (c Count) Step(Step) Step {
	switch counter := (Operand{Slot: c.Counter}); {
	case c.X == counter && c.Y.Indirect:
		return countStep[isCounter, indirect](c)
	case c.X == counter:
		return countStep[isCounter, direct](c)
	case c.Y == counter && !c.X.Indirect:
		return countStep[direct, isCounter](c)
	}
	return countStep[either, either](c)
}

//go:noinline
func countStep[X, Y countMode](c Count) Step {
	counter, by, x, xBias, y, yBias, yes, no := c.Counter, c.By, c.X, c.XBias, c.Y, c.YBias, c.Yes, c.No
	return func(f *Frame) (*Frame, Step) {
		var (
			xMode X
			yMode Y
		)
		n := *At[int](f, counter) + *At[int](f, by)
		*At[int](f, counter) = n
		left, right := n, n
		if len(xMode) != len(isCounter{}) {
			left = *(*int)(x.in(f, len(xMode)))
		}
		if len(yMode) != len(isCounter{}) {
			right = *(*int)(y.in(f, len(yMode)))
		}
		if left+xBias < right+yBias {
			return f, yes.step
		}
		return f, no.step
	}
}

// Switch returns the op that goes to labels[x-first], for an int x, or else to otherwise.
//
//go:noinline
func Switch(x Slot, first int, labels []*Label, otherwise *Label) Op {
	return func(Step) Step {
		cases, otherwise := lists.Map(labels, (*Label).target), otherwise.target()
		return func(f *Frame) (*Frame, Step) {
			if i := uint(*At[int](f, x) - first); i < uint(len(cases)) {
				return f, cases[i]
			}
			return f, otherwise
		}
	}
}

// SameBytes returns the op that goes to yes if two values have the same bytes.
//
//go:noinline
func SameBytes(l *Layout, x, y Operand, yes, no *Label) Op {
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		if l.size == 2*wordSize {
			return func(f *Frame) (*Frame, Step) {
				if *as[twoWords](x.at(f)) == *as[twoWords](y.at(f)) {
					return f, yes
				}
				return f, no
			}
		}
		return func(f *Frame) (*Frame, Step) {
			if string(sliceAt[byte](x.at(f), l.size)) == string(sliceAt[byte](y.at(f), l.size)) {
				return f, yes
			}
			return f, no
		}
	}
}

// If returns the op that goes to yes if a function says so.
//
//go:noinline
func If(condition func(*Frame) bool, yes, no *Label) Op {
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			if condition(f) {
				return f, yes
			}
			return f, no
		}
	}
}
