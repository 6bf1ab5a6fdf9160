package lower

// Pointers, fields, elements and slices.

import (
	"go/ast"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// indirect returns *p.
func (f *function) indirect(p value) value {
	if p.notNil {
		return deref(p, pointee(p.typ))
	}
	return operation(pointee(p.typ), &flat.Deref{X: p.expr, Check: true, Site: f.here()})
}

// address returns &v.
func (f *function) address(v value) value {
	if v.root != nil {
		v.root.Shared = true
	}
	p := operation(types.NewPointer(v.typ), &flat.Address{X: v.expr})
	switch place := v.expr.(type) {
	case *flat.Var:
		p.stability = fixed
	case *flat.Deref:
		if global, ok := place.X.(*flat.Const); ok {
			p.expr, p.stability = global, constant
		}
	}
	p.notNil = true
	return p
}

// allocate returns a pointer to a new variable that holds v.
func (f *function) allocate(v value) value {
	p := f.newVariable(v.typ)
	p.disposable = false
	f.set(deref(p, v.typ), v)
	return p
}

func (f *function) newVariable(t types.Type) value {
	p := f.compute(types.NewPointer(t), &flat.New{Elem: f.rep(t)})
	p.notNil = true
	return p
}

func (f *function) selector(e *ast.SelectorExpr) value {
	selection := f.ctx.info.Selections[e]
	if selection == nil {
		return f.identifier(e.Sel)
	}
	switch selection.Kind() {
	case types.MethodVal:
		return f.methodValue(e)
	case types.MethodExpr:
		return f.methodExpression(e)
	}
	v := f.expr(e.X)
	f.visit(e.Sel)
	path := selection.Index()
	for i, index := range path {
		if isPointer(v.typ) {
			v = f.indirect(v)
		}
		s := v.typ.Underlying().(*types.Struct)
		if i < len(path)-1 && libraryStruct(s) != nil && !s.Field(index).Exported() {
			return field(v, e.Sel.Name, f.typeOf(e)) // reflect finds a promoted field
		}
		v = field(v, fieldNameIn(v.rep, s, index), s.Field(index).Type())
	}
	return v
}

func field(v value, name string, t types.Type) value {
	if _, clashes := reflect.PointerTo(v.rep).MethodByName(name); clashes {
		refuse("the field "+name+" of "+typeName(v.typ, false), "use the library's type itself")
	}
	described, _ := v.rep.FieldByName(name)
	part := operation(t, &flat.Field{X: v.expr, Field: described})
	part.root = v.root
	return part
}

// sequence returns an operand to index or to slice: for a pointer, its array.
func (f *function) sequence(v value) value {
	if isPointer(v.typ) {
		return f.indirect(v)
	}
	return v
}

func (f *function) index(e *ast.IndexExpr) value {
	x, key := f.expr(e.X), f.expr(e.Index)
	f.visitAt(e.Lbrack)
	if m, ok := x.typ.Underlying().(*types.Map); ok {
		return operation(m.Elem(), &flat.Lookup{Map: x.expr, Key: f.mapKey(x, key).expr})
	}
	x = f.sequence(x)
	v := element(x, key)
	if x.rep.Kind() != reflect.Array || key.known == nil || f.ctx.info.Types[e.Index].Value == nil {
		index := v.expr.(*flat.Index)
		index.Check, index.Site = true, f.here()
	}
	return v
}

// element returns x[i], for an index that is in range.
func element(x, i value) value {
	v := operation(types.Typ[types.Byte], &flat.Index{X: x.expr, I: i.expr})
	switch t := x.typ.Underlying().(type) {
	case *types.Array:
		v.typ, v.root = t.Elem(), x.root
	case *types.Slice:
		v.typ = t.Elem()
	}
	return v
}

// length returns len(x), for anything but an array.
func length(x value) value { return operation(intType, &flat.Len{X: x.expr}) }

func (f *function) slice(e *ast.SliceExpr) value {
	f.hoist(e.X, e.Low, e.High, e.Max)
	x := f.expr(e.X)
	f.visitAt(e.Lbrack)
	x = f.sequence(x)
	rep := x.rep
	if rep.Kind() == reflect.Array {
		rep = reflect.SliceOf(rep.Elem())
		if x.root != nil {
			x.root.Shared = true
		}
	}
	site := f.here()
	bound := func(index ast.Expr) flat.Expr {
		if index == nil {
			return nil
		}
		return f.expr(index).expr
	}
	return f.compute(f.typeOf(e), &flat.Slice{X: x.expr, Low: bound(e.Low), High: bound(e.High), Max: bound(e.Max), Rep: rep, Site: site})
}
