package lower

import (
	"go/ast"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// declare makes a variable. Unless it is to be zero, the caller assigns to it next.
func (f *function) declare(obj *types.Var, zeroed bool) value {
	defer f.probeVariable("Declare", obj)
	t := f.ctx.types.apply(obj.Type())
	d := f.cell.Decl(obj)
	if d == nil {
		return f.bind(obj, f.local(obj.Name(), f.rep(t), zeroed))
	}
	v := f.variable(d, t)
	f.assigned[obj] = true
	if zeroed {
		f.set(v, zero(t, v.rep))
	}
	return v
}

// bind makes v stand for a local variable of the source.
func (f *function) bind(obj *types.Var, v *flat.Var) value {
	bound := value{expr: v, typ: f.ctx.types.apply(obj.Type()), rep: v.Rep, stability: f.stabilityOf(obj)}
	v.Fixed = bound.stability == fixed
	f.private[v] = !f.escapes(obj) && obj.Kind() != types.ResultVar
	f.ctx.vars[obj] = bound
	return bound
}

func (f *function) escapes(obj *types.Var) bool { return f.usage[obj]&(addressed|captured) != 0 }

func (f *function) stabilityOf(obj *types.Var) stability {
	switch {
	case f.usage[obj]&(assigned|addressed) == 0 && obj.Kind() != types.ResultVar:
		return fixed
	case f.escapes(obj):
		return variable
	}
	return private
}

// defined returns the variable that e declares, or nil.
func (f *function) defined(e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	if v, ok := f.ctx.info.Defs[name].(*types.Var); ok && v.Name() != "_" {
		return v
	}
	return nil
}
