package vm

// Several comparisons in a row, such as those of r < 0 || r >= n, take one step.

import "reflect"

// An Exit is a Branch on integers that leaves a run of them only if its comparison has the value When.
type Exit struct {
	Branch
	When bool
}

func (e Exit) target() Step {
	if e.When {
		return e.Yes.target()
	}
	return e.No.target()
}

// A test is a type argument that says when a step takes an exit.
type (
	test interface {
		ifLess | unlessLess | ifEqual | unlessEqual
	}
	ifLess      [0]byte
	unlessLess  [1]byte
	ifEqual     [2]byte
	unlessEqual [3]byte
)

// TwoBranches returns the op for an exit and a branch, on ints, bytes or runes.
func TwoBranches(first Exit, second Branch) Op {
	return func(Step) Step {
		switch {
		case first.Kind == reflect.Uint8:
			return afterExit[uint8, either](first, second)
		case first.Kind == reflect.Int32:
			return afterExit[int32, either](first, second)
		case isAnyIndirect(first.Branch, second):
			return afterExit[int, either](first, second)
		}
		return afterExit[int, direct](first, second)
	}
}

func isAnyIndirect(branches ...Branch) bool {
	for _, b := range branches {
		if b.X.Indirect || b.Y.Indirect {
			return true
		}
	}
	return false
}

func afterExit[T uint8 | int32 | int, M mode](first Exit, second Branch) Step {
	switch {
	case first.Relation == Less && first.When:
		return twoBranchStep[T, M, ifLess](first, second)
	case first.Relation == Less:
		return twoBranchStep[T, M, unlessLess](first, second)
	case first.When:
		return twoBranchStep[T, M, ifEqual](first, second)
	}
	return twoBranchStep[T, M, unlessEqual](first, second)
}

//go:noinline
func twoBranchStep[T uint8 | int32 | int, M mode, First test](first Exit, second Branch) Step {
	x1, y1, exit, x2, y2, yes, no := first.X, first.Y, first.target(), second.X, second.Y, second.Yes.target(), second.No.target()
	var (
		m M
		t First
	)
	if second.Relation == Less {
		return func(f *Frame) (*Frame, Step) {
			if passes(len(t), int(*(*T)(x1.in(f, len(m)))), int(*(*T)(y1.in(f, len(m))))) {
				return f, exit
			}
			if *(*T)(x2.in(f, len(m))) < *(*T)(y2.in(f, len(m))) {
				return f, yes
			}
			return f, no
		}
	}
	return func(f *Frame) (*Frame, Step) {
		if passes(len(t), int(*(*T)(x1.in(f, len(m)))), int(*(*T)(y1.in(f, len(m))))) {
			return f, exit
		}
		if *(*T)(x2.in(f, len(m))) == *(*T)(y2.in(f, len(m))) {
			return f, yes
		}
		return f, no
	}
}

// passes takes the length of a test.
func passes(test, x, y int) bool {
	return test == len(ifLess{}) && x < y || test == len(unlessLess{}) && x >= y ||
		test == len(ifEqual{}) && x == y || test == len(unlessEqual{}) && x != y
}

// FourBranches returns the op for three exits and a branch, each on whether one int is less than another.
func FourBranches(exits [3]Exit, last Branch) Op {
	return func(Step) Step {
		if isAnyIndirect(exits[0].Branch, exits[1].Branch, exits[2].Branch, last) {
			return firstExit[either](exits, last)
		}
		return firstExit[direct](exits, last)
	}
}

func firstExit[M mode](exits [3]Exit, last Branch) Step {
	if exits[0].When {
		return secondExit[M, ifLess](exits, last)
	}
	return secondExit[M, unlessLess](exits, last)
}

func secondExit[M mode, A test](exits [3]Exit, last Branch) Step {
	switch {
	case exits[1].When && exits[2].When:
		return fourBranchStep[M, A, ifLess, ifLess](exits, last)
	case exits[1].When:
		return fourBranchStep[M, A, ifLess, unlessLess](exits, last)
	case exits[2].When:
		return fourBranchStep[M, A, unlessLess, ifLess](exits, last)
	}
	return fourBranchStep[M, A, unlessLess, unlessLess](exits, last)
}

//go:noinline
func fourBranchStep[M mode, A, B, C test](exits [3]Exit, last Branch) Step {
	x1, y1, x2, y2, x3, y3, x4, y4 := exits[0].X, exits[0].Y, exits[1].X, exits[1].Y, exits[2].X, exits[2].Y, last.X, last.Y
	first, second, third, yes, no := exits[0].target(), exits[1].target(), exits[2].target(), last.Yes.target(), last.No.target()
	return func(f *Frame) (*Frame, Step) {
		var (
			m M
			a A
			b B
			c C
		)
		switch {
		case passes(len(a), *(*int)(x1.in(f, len(m))), *(*int)(y1.in(f, len(m)))):
			return f, first
		case passes(len(b), *(*int)(x2.in(f, len(m))), *(*int)(y2.in(f, len(m)))):
			return f, second
		case passes(len(c), *(*int)(x3.in(f, len(m))), *(*int)(y3.in(f, len(m)))):
			return f, third
		}
		if *(*int)(x4.in(f, len(m))) < *(*int)(y4.in(f, len(m))) {
			return f, yes
		}
		return f, no
	}
}
