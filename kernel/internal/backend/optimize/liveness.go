package optimize

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// variables are those of a body.
type variables struct {
	// numbers has the private ones, as many as a set has room for.
	numbers map[*flat.Var]int
	shown   map[*rt.Site][]flat.Shown
}

// A set has a bit for each of the variables.
type set [8]uint64

func numberVariables(body []flat.Stmt, shown map[*rt.Site][]flat.Shown, isPrivate func(*flat.Var) bool) variables {
	vars := variables{map[*flat.Var]int{}, shown}
	for _, s := range body {
		for e := range flat.Walk(flat.Operands(s)...) {
			if v, ok := e.(*flat.Var); ok && !vars.has(v) && len(vars.numbers) < 64*len(set{}) && isPrivate(v) {
				vars.numbers[v] = len(vars.numbers)
			}
		}
	}
	return vars
}

func (vars variables) has(v *flat.Var) bool {
	_, ok := vars.numbers[v]
	return ok
}

func (vars variables) setOf(list []*flat.Var) (s set) {
	for _, v := range list {
		if n, ok := vars.numbers[v]; ok {
			s[n/64] |= 1 << (n % 64)
		}
	}
	return s
}

// isDead reports whether v is private, and is not among the live ones.
func (vars variables) isDead(v *flat.Var, live set) bool {
	n, ok := vars.numbers[v]
	return ok && live[n/64]&(1<<(n%64)) == 0
}

// shownBy returns the variables that the stack shows if s panics. They must have their values by then.
func (vars variables) shownBy(s flat.Stmt) (list []*flat.Var) {
	for _, site := range flat.Sites(s) {
		for ; site != nil; site = site.Caller {
			for _, v := range vars.shown[site] {
				list = append(list, v.Var)
			}
		}
	}
	return list
}

// An effect is what a statement does to the set of live variables.
type effect struct{ reads, assigns set }

func (vars variables) effectOf(s flat.Stmt) effect {
	reads, assigns, _ := flat.Effects(s)
	return effect{vars.setOf(append(reads, vars.shownBy(s)...)), vars.setOf(assigns)}
}

// before returns the variables that are live before the statement, given those after it.
func (e effect) before(after set) set {
	for i := range after {
		after[i] = after[i]&^e.assigns[i] | e.reads[i]
	}
	return after
}

// Liveness knows the variables whose values may yet be read, at each statement of a body.
type Liveness struct {
	vars   variables
	places map[flat.Stmt]int
	before []set
}

// IsDead reports whether the value that v has just before a statement is sure not to be read.
func (l *Liveness) IsDead(v *flat.Var, at flat.Stmt) bool {
	i, ok := l.places[at]
	return ok && l.vars.isDead(v, l.before[i])
}

// after returns the variables that are live after s, given those before the next statement.
func (l *Liveness) after(s flat.Stmt, next set) set {
	if !goesOn(s) {
		next = set{}
	}
	if jump, ok := s.(*flat.Jump); ok {
		return effect{reads: l.before[l.places[jump.To]]}.before(next)
	}
	return next
}

func (vars variables) liveness(body []flat.Stmt) *Liveness {
	l := &Liveness{vars, make(map[flat.Stmt]int, len(body)), make([]set, len(body))}
	effects := make([]effect, len(body))
	for i, s := range body {
		l.places[s], effects[i] = i, vars.effectOf(s)
	}
	for changed := true; changed; {
		var live set
		changed = false
		for i, s := range slices.Backward(body) {
			live = effects[i].before(l.after(s, live))
			changed = changed || live != l.before[i] && isLabel(s)
			l.before[i] = live
		}
	}
	return l
}
