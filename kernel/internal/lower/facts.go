package lower

// A check costs more than the operation that it guards. So a frame keeps the
// facts that hold on every path to the code being written, and a check whose
// outcome they give is left out. Facts are only about values that cannot change.

import (
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"
)

// facts is a set of conditions, each as text.
type facts struct {
	list []string
	// reachable is unset where no path leads, so that anything holds.
	reachable bool
}

// mostFacts bounds the work of a long function.
const mostFacts = 64

func (a facts) with(fact string) facts {
	if fact != "" {
		a.list = append(slices.Clone(a.list[max(0, len(a.list)-mostFacts):]), fact)
	}
	return a
}

// meet returns what holds where two paths join.
func (a facts) meet(b facts) facts {
	if !a.reachable {
		return b
	}
	if b.reachable {
		a.list = slices.DeleteFunc(slices.Clone(a.list), func(fact string) bool { return !slices.Contains(b.list, fact) })
	}
	return a
}

// about returns a fact, or "" if its operands may change.
func (f *function) about(fact string, operands ...value) string {
	if f.jumps || len(operands) == 0 || slices.ContainsFunc(operands, func(v value) bool { return v.form < fixed }) {
		return ""
	}
	return fact
}

// establish reports whether a fact needs checking, and takes it to hold from here on.
func (f *function) establish(fact string) (isNew bool) {
	if fact != "" && slices.Contains(f.known.list, fact) {
		return false
	}
	f.known = f.known.with(fact)
	return true
}

// notNegative is the fact that v is not negative, even as an int.
func (f *function) notNegative(v value) string { return f.about(v.code+" >= 0", v) }

func (f *function) notNil(v value) string { return f.about(v.code+" != nil", v) }

// below is the fact that i is less than n, the code of a constant or of a length.
func (f *function) below(i value, n string, of ...value) string {
	return f.about(i.code+" < "+n, append(of, i)...)
}

// implied returns a useful fact that follows from x op y, or "".
func (f *function) implied(x value, op token.Token, y value) string {
	switch {
	case y.isNil() && op == token.NEQ:
		return f.notNil(x)
	case y.isNil() || x.isNil() || !is(x.typ, types.IsInteger) || x.rep != y.rep:
	case (op == token.GEQ || op == token.GTR) && y.known != nil && exact.Sign(y.known) >= 0 && !is(x.typ, types.IsUnsigned):
		return f.notNegative(x)
	case op == token.LSS && y.lengthOf != nil:
		return f.below(x, "len "+y.lengthOf.code, *y.lengthOf)
	case op == token.LSS:
		return f.below(x, y.code, y)
	}
	return ""
}
