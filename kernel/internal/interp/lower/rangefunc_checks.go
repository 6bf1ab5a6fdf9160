package lower

// Once an iterator and the body of its range are both inlined, it can be seen whether the
// iterator stops when it is told to. If it does, the range need not check.

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func withoutRangeChecks(body []flat.Stmt) []flat.Stmt {
	needless := map[*flat.Var]bool{}
	for _, s := range body {
		if state, op := checkedState(s); op == token.EQL && !state.Escapes() {
			needless[state] = !goesOnAfterLeaving(body, state)
		}
	}
	return slices.DeleteFunc(body, func(s flat.Stmt) bool {
		checked, _ := checkedState(s)
		assigned, to := assignedState(s)
		return needless[checked] || needless[assigned] && to < rangeLeft
	})
}

// checkedState takes apart a check of a range's state. The operator is != in the body, and == after the loop.
func checkedState(s flat.Stmt) (*flat.Var, token.Token) {
	if check, ok := s.(*flat.Check); ok && flat.HostName(check.Fail) == "FailRange" {
		test := check.If.(*flat.Binary)
		return test.X.(*flat.Var), test.Op
	}
	return nil, token.ILLEGAL
}

// assignedState takes apart the assignment of a constant to an int.
func assignedState(s flat.Stmt) (*flat.Var, rangeState) {
	if a, ok := s.(*flat.Assign); ok {
		v, _ := a.Dst.(*flat.Var)
		if state, ok := constants(nil).valueOf(a.Src).(int); ok {
			return v, rangeState(state)
		}
	}
	return nil, 0
}

// goesOnAfterLeaving reports whether the body of a range may be entered after it has left the loop.
func goesOnAfterLeaving(body []flat.Stmt, state *flat.Var) bool {
	var starts []int
	places, started := map[*flat.Label]int{}, map[int]bool{}
	for i, s := range body {
		if l, ok := s.(*flat.Label); ok {
			places[l] = i
		} else if v, to := assignedState(s); v == state && to >= rangeLeft {
			starts = append(starts, i)
		}
	}
	// Each start is followed, with nothing known, for as long as there is one way forwards.
	for ; len(starts) > 0; starts = starts[1:] {
		if started[starts[0]] {
			continue
		}
		started[starts[0]] = true
		known := constants{}
	path:
		for i := starts[0]; i < len(body); i++ {
			switch checked, op := checkedState(body[i]); {
			case checked == state && op == token.NEQ:
				return true
			case checked == state:
				break path
			}
			switch s := body[i].(type) {
			case *flat.Return:
				break path
			case *flat.Jump:
				holds, decided := known.valueOf(s.If).(bool)
				if decided && holds != s.When {
					continue
				}
				if isOpen := s.If != nil && !decided; isOpen || places[s.To] < i {
					if starts = append(starts, places[s.To]); isOpen {
						starts = append(starts, i+1)
					}
					break path
				}
				i = places[s.To]
			default:
				known.follow(s)
			}
		}
	}
	return false
}

// constants holds the ints and bools that some variables are known to have.
type constants map[*flat.Var]any

// valueOf returns an int or a bool, or nil if the value is not known.
func (known constants) valueOf(e flat.Expr) any {
	switch e := e.(type) {
	case *flat.Var:
		return known[e]
	case *flat.Const:
		if kind := e.Type().Kind(); kind == reflect.Int || kind == reflect.Bool {
			return e.Value.Interface()
		}
	case *flat.Unary:
		if x, ok := known.valueOf(e.X).(bool); ok {
			return !x
		}
	case *flat.Binary:
		if x, y := known.valueOf(e.X), known.valueOf(e.Y); x != nil && y != nil && (e.Op == token.EQL || e.Op == token.NEQ) {
			return (x == y) == (e.Op == token.EQL)
		}
	}
	return nil
}

func (known constants) follow(s flat.Stmt) {
	if a, ok := s.(*flat.Assign); ok {
		if v, ok := a.Dst.(*flat.Var); ok && !v.Escapes() {
			known[v] = known.valueOf(a.Src)
			return
		}
	}
	_, _, changes := flat.Effects(s)
	for _, v := range changes {
		delete(known, v)
	}
}
