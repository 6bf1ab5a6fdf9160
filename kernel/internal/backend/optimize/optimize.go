// Package optimize rewrites a function of package flat so that it takes fewer steps. Lowering
// leaves many copies and repeated tests, most of all where it inlines a call, and to a
// back end with no registers each costs as much as real work does.
//
// It follows only variables that nothing else can see, so it needs to know nothing of pointers,
// calls or goroutines. It never moves what may panic past anything that could tell.
package optimize

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// mostStatements is the length of the longest body that is worth the time.
const mostStatements = 3000

// Body returns an equivalent of a function's body, or of its Protect's, which is left as it is.
// isPrivate says which variables are read and written only by the body's own statements, and
// by the making of its function literals. Those that a panic's stack shows keep their values for it.
func Body(body []flat.Stmt, shown map[*rt.Site][]flat.Shown, isPrivate func(*flat.Var) bool) ([]flat.Stmt, *Liveness) {
	if len(body) > mostStatements {
		return body, &Liveness{}
	}
	vars := numberVariables(body, shown, isPrivate)
	body = vars.compact(vars.withoutDeclarations(body))
	for range 2 { // Each pass makes work for the other.
		body = vars.compact(prune(vars.propagate(body)))
	}
	body = prune(body)
	return body, vars.liveness(body)
}

// withoutDeclarations drops those of private variables, or makes them assignments.
func (vars variables) withoutDeclarations(body []flat.Stmt) (kept []flat.Stmt) {
	for _, s := range body {
		switch d, ok := s.(*flat.Declare); {
		case !ok || !vars.has(d.Var):
			kept = append(kept, s)
		case d.Zero:
			kept = append(kept, &flat.Assign{Dst: d.Var, Src: &flat.Zero{Rep: d.Var.Rep}})
		}
	}
	return kept
}

// goesOn reports whether the statement after s can follow it.
func goesOn(s flat.Stmt) bool {
	_, returns := s.(*flat.Return)
	jump, jumps := s.(*flat.Jump)
	return !returns && (!jumps || jump.If != nil)
}

// prune drops the statements that cannot be reached, the jumps to the next statement, and the
// labels that nothing jumps to.
func prune(body []flat.Stmt) (kept []flat.Stmt) {
	places, reached := labelPlaces(body), make([]bool, len(body))
	for starts := []int{0}; len(starts) > 0; {
		i := starts[len(starts)-1]
		for starts = starts[:len(starts)-1]; i < len(body) && !reached[i]; i++ {
			reached[i] = true
			if jump, ok := body[i].(*flat.Jump); ok {
				starts = append(starts, places[jump.To])
			}
			if !goesOn(body[i]) {
				break
			}
		}
	}
	used, next := map[flat.Stmt]bool{}, []flat.Stmt(nil) // the labels just after a statement
	for i, s := range slices.Backward(body) {
		jump, isJump := s.(*flat.Jump)
		if !reached[i] || isJump && jump.If == nil && slices.Contains(next, flat.Stmt(jump.To)) {
			continue
		}
		if next = append(next, s); !isLabel(s) {
			next = next[:0]
		}
		if kept = append(kept, s); isJump {
			used[jump.To] = true
		}
	}
	slices.Reverse(kept)
	return slices.DeleteFunc(kept, func(s flat.Stmt) bool { return isLabel(s) && !used[s] })
}

func isLabel(s flat.Stmt) bool {
	_, ok := s.(*flat.Label)
	return ok
}

func labelPlaces(body []flat.Stmt) map[*flat.Label]int {
	places := map[*flat.Label]int{}
	for i, s := range body {
		if l, ok := s.(*flat.Label); ok {
			places[l] = i
		}
	}
	return places
}

// LoopEnds returns, for each label that is jumped to from below, the index of the last such jump.
func LoopEnds(body []flat.Stmt) map[*flat.Label]int {
	places, ends := labelPlaces(body), map[*flat.Label]int{}
	for i, s := range body {
		if jump, ok := s.(*flat.Jump); ok && places[jump.To] < i {
			ends[jump.To] = i
		}
	}
	return ends
}
