package closure

// The step that uses an operand also checks its pointer, and a step has one site in the
// source to blame. So operands get checks of their own where the order of panics, or the
// line in a stack, depends on it. The body of an inlined call counts as other lines.

import (
	"cmp"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// checkedBefore returns p, having checked its pointer if what is evaluated next could
// panic first, or is on another line: a step that used both could blame only one.
func (c *compiler) checkedBefore(p place, next flat.Expr) place {
	if p.site == nil || !mayPanic(next) && isAllAt(p.site, next) {
		return p
	}
	if p.typ.Size() <= smallValue {
		return c.copied(p)
	}
	return c.checkNow(p)
}

// loadedUnlessAt returns p, or its value if the step that uses it is blamed on another site.
func (c *compiler) loadedUnlessAt(site *rt.Site, p place) place {
	if p.site != nil && p.site != site {
		return c.copied(p)
	}
	return p
}

// checkNow returns p, having checked its pointer by a step of its own.
func (c *compiler) checkNow(p place) place {
	c.Emit(vm.AddressOf(c.scratch(pointerType).Slot, p.Operand), p.site)
	return p.checked()
}

// checked returns a place whose pointer a step has followed already.
func (p place) checked() place {
	p.site = nil
	return p
}

// mayPanic reports whether e can panic other than for a nil pointer.
func mayPanic(e flat.Expr) bool {
	for part := range flat.Walk(e) {
		switch part := part.(type) {
		case *flat.Index:
			if part.Check {
				return true
			}
		case *flat.Binary:
			if _, byConstant := part.Y.(*flat.Const); part.Site != nil && !byConstant && flat.IsInteger(part.Type()) {
				return true
			}
		case *flat.Slice:
			return true
		}
	}
	return false
}

// isAllAt reports whether every panic in the expressions is blamed on one site. If site
// is nil, any one will do.
func isAllAt(site *rt.Site, exprs ...flat.Expr) bool {
	for part := range flat.Walk(exprs...) {
		var own *rt.Site
		switch part := part.(type) {
		case *flat.Deref:
			own = part.Site
		case *flat.Index:
			own = part.Site
		case *flat.Binary:
			own = part.Site
		case *flat.Slice:
			own = part.Site
		}
		if site = cmp.Or(site, own); own != nil && own != site {
			return false
		}
	}
	return true
}

// listVariables says where the variables are that a panic's stack shows.
func (c *compiler) listVariables() {
	for site, variables := range c.fn.Shown {
		for _, v := range variables {
			if p, inFrame := c.vars[v.Var]; inFrame || v.Var == nil {
				c.ShowAt(site, vm.Variable{Variable: v.Variable, Operand: p.Operand})
			}
		}
	}
}
