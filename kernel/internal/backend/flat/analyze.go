package flat

import (
	"iter"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// operands returns the expressions directly under e. Some may be nil.
func operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Deref:
		return []Expr{e.X}
	case *Field:
		return []Expr{e.X}
	case *Index:
		return []Expr{e.X, e.I}
	case *Lookup:
		return []Expr{e.Map, e.Key}
	case *Len:
		return []Expr{e.X}
	case *Unary:
		return []Expr{e.X}
	case *Binary:
		return []Expr{e.X, e.Y}
	case *Builtin:
		return e.Args
	case *Convert:
		return []Expr{e.X}
	case *ToInterface:
		return []Expr{e.X}
	case *Address:
		return []Expr{e.X}
	case *Slice:
		return []Expr{e.X, e.Low, e.High, e.Max}
	case *Composite:
		return lists.Map(e.Parts, func(part Part) Expr { return part.Value })
	case *Make:
		return e.Sizes
	case *Append:
		return append([]Expr{e.X}, e.Elems...)
	case *Bind:
		return []Expr{e.Fn, e.Receiver}
	}
	return nil
}

// Walk yields the expressions and all that are under them, but for the bodies of
// function literals.
func Walk(exprs ...Expr) iter.Seq[Expr] {
	return func(yield func(Expr) bool) { walk(exprs, yield) }
}

func walk(exprs []Expr, yield func(Expr) bool) bool {
	for _, e := range exprs {
		if e != nil && (!yield(e) || !walk(operands(e), yield)) {
			return false
		}
	}
	return true
}

// Statements yields the statements of a body, and those in its Protect.
func Statements(body []Stmt) iter.Seq[Stmt] {
	return func(yield func(Stmt) bool) {
		for _, s := range body {
			if !yield(s) {
				return
			}
			if p, ok := s.(*Protect); ok && slices.ContainsFunc(p.Body, func(s Stmt) bool { return !yield(s) }) {
				return
			}
		}
	}
}

// Mentions reports whether evaluating e reads v.
func Mentions(e Expr, v *Var) bool {
	return lists.Any(Walk(e), func(part Expr) bool {
		literal, ok := part.(*Literal)
		return part == Expr(v) || ok && slices.Contains(literal.Func.Free, v)
	})
}

// Root returns the variable that a place is, or is a field or an array element of.
// It returns nil for a place that is reached through a pointer or a slice.
func Root(place Expr) *Var {
	switch e := place.(type) {
	case *Var:
		return e
	case *Field:
		return Root(e.X)
	case *Index:
		if e.X.Type().Kind() == reflect.Array {
			return Root(e.X)
		}
	}
	return nil
}

// Same reports whether two expressions are sure to be the same place or value,
// if nothing is assigned between them.
func Same(a, b Expr) bool {
	switch a := a.(type) {
	case *Const:
		b, ok := b.(*Const)
		return ok && a.Type() == b.Type() && a.Value.Comparable() && a.Value.Equal(b.Value)
	case *Deref:
		b, ok := b.(*Deref)
		return ok && Same(a.X, b.X)
	case *Field:
		b, ok := b.(*Field)
		return ok && a.Field.Name == b.Field.Name && Same(a.X, b.X)
	case *Index:
		b, ok := b.(*Index)
		return ok && Same(a.X, b.X) && Same(a.I, b.I)
	case *Binary:
		b, ok := b.(*Binary)
		return ok && a.Op == b.Op && IsInteger(a.Type()) && Same(a.X, b.X) && Same(a.Y, b.Y)
	}
	return a == b
}

// Analyze finds which variables of a function, and of the literals in it, are
// addressed or captured.
func Analyze(fn *Func) {
	free := map[*Var]bool{}
	use := func(v *Var) {
		if v.Owner != fn && !free[v] {
			free[v], v.Captured = true, true
			fn.Free = append(fn.Free, v)
		}
	}
	address := func(place Expr) {
		if v := Root(place); v != nil {
			v.Addressed = true
		}
	}
	for s := range Statements(fn.Body) {
		for e := range Walk(s.operands()...) {
			switch e := e.(type) {
			case *Var:
				use(e)
			case *Address:
				address(e.X)
			case *Slice:
				if e.X.Type().Kind() == reflect.Array {
					address(e.X)
				}
			case *Literal:
				Analyze(e.Func)
				for _, v := range e.Func.Free {
					use(v)
				}
			}
		}
	}
}

// Repeats reports whether any of a function's code can run more than once in a
// call: whether it has a loop, a function literal or a method value.
func Repeats(fn *Func) bool {
	placed := map[*Label]bool{}
	for s := range Statements(fn.Body) {
		switch s := s.(type) {
		case *Label:
			placed[s] = true
		case *Jump:
			if placed[s.To] {
				return true
			}
		}
		for e := range Walk(s.operands()...) {
			switch e.(type) {
			case *Literal, *Bind:
				return true
			}
		}
	}
	return false
}

// A Span says which jumps pass over a statement.
type Span struct {
	// Loops counts the loops that the statement is in.
	Loops int
	// Crossed says that some jump passes the point just before the statement.
	Crossed bool
}

// JumpSpans returns the span of each statement of a body.
func JumpSpans(body []Stmt) []Span {
	places, lastJump := map[*Label]int{}, map[*Label]int{}
	for i, s := range body {
		switch s := s.(type) {
		case *Label:
			places[s] = i
		case *Jump:
			lastJump[s.To] = i
		}
	}
	// How the counts of jumps and of loops change at each statement.
	jumps, loops := make([]int, len(body)+1), make([]int, len(body)+1)
	for i, s := range body {
		if jump, ok := s.(*Jump); ok {
			to := places[jump.To]
			jumps[min(i, to)+1]++
			jumps[max(i, to)+1]--
			if to < i && lastJump[jump.To] == i {
				loops[to]++
				loops[i+1]--
			}
		}
	}
	spans := make([]Span, len(body))
	crossing, depth := 0, 0
	for i := range spans {
		crossing, depth = crossing+jumps[i], depth+loops[i]
		spans[i] = Span{Loops: depth, Crossed: crossing > 0}
	}
	return spans
}
