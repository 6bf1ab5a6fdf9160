package lower

// The copy of a function that stands for a call of it. A panic there has the stack that the call would give.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A copier copies the statements of one function into another.
type copier struct {
	*unit
	from, into *flat.Func
	// caller is the site of the call. It is nil for a literal within the callee, which is not called yet.
	caller *rt.Site
	sites  map[*rt.Site]*rt.Site

	// These are shared with the copiers of literals.
	depth  int // as in a provenance
	owners map[*flat.Func]*flat.Func
	vars   map[*flat.Var]flat.Expr
	labels map[*flat.Label]*flat.Label
}

// splice returns the statements that do what a call of callee does. r is its routine, unless it is a literal.
func (u *unit) splice(callee *flat.Func, r *routine, call *flat.Call, into *flat.Func) []flat.Stmt {
	c := &copier{
		unit: u, from: callee, into: into, caller: call.Site, sites: map[*rt.Site]*rt.Site{},
		owners: map[*flat.Func]*flat.Func{callee: into}, vars: map[*flat.Var]flat.Expr{}, labels: map[*flat.Label]*flat.Label{},
	}
	if c.depth = u.provenances[call].depth; r != nil && r.function.Source != nil {
		c.depth++
	}
	out := newFrame(into)
	into.Gotos = into.Gotos || callee.Gotos
	for i, param := range callee.Params {
		if arg := call.Args[i]; param.Fixed && !param.Escapes() && arg.Type() == param.Rep && outlastsCall(arg) {
			c.vars[param] = arg
		} else {
			own := c.variable(param).(*flat.Var)
			out.emit(&flat.Declare{Var: own})
			out.emit(&flat.Assign{Dst: own, Src: arg})
		}
	}
	end := out.newLabel()
	for i, s := range callee.Body {
		switch s = c.statement(s); s.(type) {
		case *flat.Poll, *flat.Call:
			if from := u.provenances[s]; from.guard == nil {
				_, polls := s.(*flat.Poll)
				from.guard, from.atEntry, from.inLiteral = u.guards[callee.Guard], polls && i == 0, r == nil
				u.provenances[s] = from
			}
		}
		if leave, ok := s.(*flat.Return); ok {
			for j, result := range call.Results {
				out.emit(&flat.Assign{Dst: result, Src: leave.Values[j]})
			}
			out.jump(end)
		} else {
			out.emit(s)
		}
	}
	out.place(end)
	return out.body
}

// outlastsCall reports whether an argument can stand for its parameter, as the callee cannot change it.
// A constant number cannot: to the callee it is no constant, and may be a divisor of 0.
func outlastsCall(arg flat.Expr) bool {
	switch arg := arg.(type) {
	case *flat.Var:
		return arg.Fixed || !arg.Escapes()
	case *flat.Const:
		return arg.Type().Kind() == reflect.Pointer
	case *flat.Address:
		return flat.Root(arg.X) != nil && isLocal(arg.X, nil)
	}
	return false
}

func (c *copier) statement(s flat.Stmt) flat.Stmt {
	if protect, ok := s.(*flat.Protect); ok {
		return &flat.Protect{Defers: c.variable(protect.Defers).(*flat.Var), Body: lists.Map(protect.Body, c.statement)}
	}
	own := flat.Transform(s, c.node)
	switch from := c.provenances[s]; s.(type) {
	case *flat.Poll, *flat.Call:
		from.depth = max(from.depth, c.depth)
		c.provenances[own] = from
	}
	return own
}

var siteRep = reflect.TypeFor[*rt.Site]()

func (c *copier) node(node any) any {
	switch n := node.(type) {
	case *flat.Var:
		return c.variable(n)
	case *flat.Label:
		if c.labels[n] == nil {
			c.labels[n] = &flat.Label{}
		}
		return c.labels[n]
	case *flat.Func:
		return c.literal(n)
	case *rt.Site:
		if n == nil && c.from.Site != nil {
			return n
		}
		return c.site(n)
	case *flat.Const, *flat.Zero:
		return c.siteArgument(n.(flat.Expr))
	case *flat.Deref:
		if address, ok := n.X.(*flat.Address); ok && outlastsCall(address) {
			return address.X
		}
		if _, isConst := n.X.(*flat.Const); isConst || !n.Check {
			n.Check, n.Site = false, nil
		}
	// In a library's source no site is given, so these may have got one that they do not need.
	case *flat.Index:
		if !n.Check {
			n.Site = nil
		}
	case *flat.Binary:
		if !checksOperand(n.Op) {
			n.Site = nil
		}
	case *flat.Call:
		if len(n.Args) > 0 && n.Args[0].Type() == siteRep {
			n.Site = nil
		}
	}
	return node
}

func (c *copier) variable(v *flat.Var) flat.Expr {
	if c.owners[v.Owner] == nil {
		return v
	}
	if c.vars[v] == nil {
		own := *v
		own.Owner, c.vars[v] = c.owners[v.Owner], &own
	}
	return c.vars[v]
}

func (c *copier) literal(fn *flat.Func) *flat.Func {
	own, inner := *fn, *c
	inner.from, inner.into, inner.caller, inner.sites = fn, &own, nil, map[*rt.Site]*rt.Site{}
	c.owners[fn] = &own
	if from := c.guards[fn.Guard]; !from.ofStatements {
		guard := c.newGuard()
		guard.add(from.Parts)
		own.Guard, guard.late = &guard.Guard, from.late
	}
	own.Shown = nil
	own.Params = lists.Map(fn.Params, func(v *flat.Var) *flat.Var { return c.variable(v).(*flat.Var) })
	own.Body = lists.Map(fn.Body, inner.statement)
	return &own
}

// site returns a site with the caller at the end of its chain.
func (c *copier) site(site *rt.Site) *rt.Site {
	if site == nil {
		return c.caller
	}
	if c.sites[site] != nil {
		return c.sites[site]
	}
	own := cell.Position{Source: c.siteSources[site]}.Site(*site)
	own.Caller, c.sites[site], c.siteSources[own] = c.site(site.Caller), own, c.siteSources[site]
	for _, shown := range c.from.Shown[site] {
		if shown.Var != nil {
			switch e := c.variable(shown.Var).(type) {
			case *flat.Var:
				shown.Var = e
			case *flat.Const:
				shown.Var, shown.Value = nil, e.Value
			default:
				continue
			}
		}
		c.into.Show(own, shown)
	}
	return own
}

// siteArgument is site for a constant, which may be one that is passed to the host.
func (c *copier) siteArgument(e flat.Expr) flat.Expr {
	var site *rt.Site
	if e.Type() != siteRep {
		return e
	} else if k, ok := e.(*flat.Const); ok {
		site, _ = reflect.TypeAssert[*rt.Site](k.Value)
	}
	return siteValue(c.site(site)).expr
}
