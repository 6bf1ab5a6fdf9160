package optimize

// This pass goes backwards, and drops the assignments that are not needed.

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

func (vars variables) compact(body []flat.Stmt) (kept []flat.Stmt) {
	liveness, body := vars.liveness(body), slices.Clone(body)
	var live set
	for len(body) > 0 {
		s := body[len(body)-1]
		body, live = body[:len(body)-1], liveness.after(s, live)
		if vars.isUseless(s, live) || vars.assignEarlier(body, s, live) {
			continue
		}
		for len(body) > 0 {
			both := vars.merge(body[len(body)-1], s, live)
			if both == nil {
				break
			}
			body, s = body[:len(body)-1], both
		}
		kept, live = append(kept, s), vars.effectOf(s).before(live)
	}
	slices.Reverse(kept)
	return kept
}

// assignment returns the parts of v = e, for a private variable v. Otherwise v is nil.
func (vars variables) assignment(s flat.Stmt) (v *flat.Var, e flat.Expr) {
	if a, ok := s.(*flat.Assign); ok {
		if v, ok := a.Dst.(*flat.Var); ok && vars.has(v) {
			return v, a.Src
		}
	}
	return nil, nil
}

// isUseless reports whether s only assigns a value that is never read.
func (vars variables) isUseless(s flat.Stmt, live set) bool {
	v, e := vars.assignment(s)
	return v != nil && (e == flat.Expr(v) || vars.isDead(v, live) && isHarmless(nil, e))
}

// reach is how many statements assignEarlier looks back.
const reach = 8

// assignEarlier takes the place of a copy v = t that is the last use of t. It makes the statement
// that assigned t assign v instead, and reports whether it could.
func (vars variables) assignEarlier(earlier []flat.Stmt, s flat.Stmt, live set) bool {
	v, e := vars.assignment(s)
	t, ok := e.(*flat.Var)
	if !ok || t.Rep != v.Rep || !vars.isDead(t, live) {
		return false
	}
	for i := len(earlier) - 1; i >= max(0, len(earlier)-reach); i-- {
		switch earlier[i].(type) {
		case *flat.Label, *flat.Jump, *flat.Return:
			return false
		}
		reads, assigns, changes := flat.Effects(earlier[i])
		switch {
		case slices.Contains(changes, v):
			return false
		case slices.Contains(assigns, t):
			earlier[i] = flat.Rewrite(earlier[i], func(v *flat.Var) flat.Expr { return v }, func(written *flat.Var) *flat.Var {
				if written == t {
					return v
				}
				return written
			})
			return true
		case slices.ContainsFunc(append(reads, vars.shownBy(earlier[i])...), func(used *flat.Var) bool { return used == t || used == v }):
			return false
		}
	}
	return false
}

// merge returns one statement that does what two in a row do, or nil. live is for after the second.
func (vars variables) merge(first, second flat.Stmt, live set) flat.Stmt {
	if isCheckOfReceiver(first, second) {
		return second
	}
	t, e := vars.assignment(first)
	if t == nil || !isWorthMerging(e) || e.Type() != t.Rep {
		return nil
	}
	switch second.(type) {
	case *flat.Assign, *flat.Update, *flat.Jump, *flat.Return, *flat.Call:
	default:
		return nil
	}
	reads, assigns, _ := flat.Effects(second)
	i := slices.Index(reads, t)
	if i < 0 || slices.Contains(reads[i+1:], t) || !vars.isDead(t, live) && !slices.Contains(assigns, t) ||
		slices.Contains(vars.shownBy(second), t) {
		return nil
	}
	// Either all that can fail is in one of the two, or it is nil pointers on one line, which nothing can tell apart.
	if site, others := firstSite(e), flat.Operands(second); !isHarmless(nil, e) && !isHarmless(nil, others...) &&
		(!isHarmless(site, e) || !isHarmless(site, others...)) {
		return nil
	}
	replaced := false
	both := flat.Rewrite(second, func(v *flat.Var) flat.Expr {
		if v != t {
			return v
		}
		replaced = true
		return e
	}, itself)
	if !replaced { // It is changed in place, or captured.
		return nil
	}
	return both
}

func itself(v *flat.Var) *flat.Var { return v }

// isWorthMerging reports whether a step may be able to work out e on its way.
func isWorthMerging(e flat.Expr) bool {
	switch e := e.(type) {
	case *flat.Deref, *flat.Field, *flat.Index, *flat.Len, *flat.Unary, *flat.Binary:
		return e.Type().Kind() != reflect.Func
	case *flat.Convert:
		return flat.IsInteger(e.Rep) || flat.IsFloat(e.Rep)
	}
	return false
}

// isCheckOfReceiver reports whether first only tests for nil the interface whose method second
// calls. The call fails in the same way by itself.
func isCheckOfReceiver(first, second flat.Stmt) bool {
	check, _ := first.(*flat.Check)
	call, _ := second.(*flat.Call)
	if check == nil || call == nil || call.Site == nil || flat.HostName(check.Fail) != "FailNil" {
		return false
	}
	_, isMethod := call.Fn.(*flat.Method)
	test, _ := check.If.(*flat.Binary)
	site, _ := check.Fail.Args[0].(*flat.Const)
	return isMethod && test != nil && site != nil && flat.Same(test.X, call.Args[0]) &&
		site.Value.Interface() == any(call.Site) && isHarmless(call.Site, call.Args...)
}

// firstSite returns the site of the first pointer in e that may be nil, if any.
func firstSite(e flat.Expr) *rt.Site {
	for part := range flat.Walk(e) {
		if deref, ok := part.(*flat.Deref); ok && deref.Check {
			return deref.Site
		}
	}
	return nil
}

// isHarmless reports whether evaluating the expressions changes nothing and cannot panic, other
// than by following nil at the given site, if there is one.
func isHarmless(site *rt.Site, exprs ...flat.Expr) bool {
	for part := range flat.Walk(exprs...) {
		ok := true
		switch part := part.(type) {
		case *flat.Var, *flat.Const, *flat.Zero, *flat.Routine, *flat.Method, *flat.Len, *flat.Unary, *flat.Builtin,
			*flat.Convert, *flat.Composite, *flat.New:
		case *flat.Deref:
			ok = !part.Check || site != nil && part.Site == site
		case *flat.Field:
			ok = len(part.Field.Index) == 1
		case *flat.Index:
			ok = !part.Check
		case *flat.Binary:
			k, _ := part.Y.(*flat.Const)
			checks := flat.IsShift(part.Op) || (part.Op == token.QUO || part.Op == token.REM) && flat.IsInteger(part.Type())
			ok = !checks || k != nil && isPositive(k)
		case *flat.ToInterface:
			ok = part.X.Type().Kind() != reflect.Interface || part.Rep == flat.Any
		default:
			ok = false
		}
		if !ok {
			return false
		}
	}
	return true
}

func isPositive(k *flat.Const) bool {
	return k.Value.CanInt() && k.Value.Int() > 0 || k.Value.CanUint() && k.Value.Uint() > 0
}
