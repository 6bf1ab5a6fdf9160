package lower

// An assignment evaluates all its operands before it stores to any place.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// store assigns v to an addressable value.
func (f *function) store(place, v value) {
	if v = f.represent(v, place.typ, place.rep); !f.retarget(v, place) {
		f.set(place, v)
	}
}

// storeAll assigns all the values at once.
func (f *function) storeAll(places, values []value) {
	if len(values) > 1 {
		for i, v := range values {
			values[i] = f.beforeStores(v, nil)
		}
	}
	for i, place := range places {
		f.store(place, values[i])
	}
}

// beforeStores returns v so that it keeps its value while the places on the left
// are assigned to. It needs no copy if it reads only other private variables.
func (f *function) beforeStores(v value, left []ast.Expr) value {
	undisturbed := func(read *flat.Var) bool {
		return f.private[read] && !slices.ContainsFunc(left, func(e ast.Expr) bool {
			return f.ctx.vars[rootVariable(f.ctx.info, e)].expr == flat.Expr(read)
		})
	}
	if v.isNil() || !isLocal(v.expr, undisturbed) {
		v = f.pinned(v)
	}
	v.disposable = false
	return v
}

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

// assign assigns a value to the left side of =, := or var.
func (f *function) assign(left ast.Expr, v value) {
	if isBlank(left) {
		f.discard(v)
	} else if obj := f.defined(left); obj != nil {
		v = f.convert(v, f.ctx.types.apply(obj.Type()))
		f.store(f.declare(obj, false), v)
	} else if m, key, ok := f.mapOperands(left); ok {
		f.storeEntry(m, key, v)
	} else {
		f.store(f.target(left, v))
	}
}

func (f *function) assignAll(left, right []ast.Expr) {
	f.hoist(append(left[:len(left):len(left)], right...)...)
	f.assignValues(left, func() []value { return f.operands(right) })
}

// assignValues assigns to several places, none of which the others disturb.
func (f *function) assignValues(left []ast.Expr, right func() []value) {
	// New variables are out of the reach of the other operands.
	interfere := len(left) > 1 && slices.ContainsFunc(left, func(e ast.Expr) bool {
		return f.defined(e) == nil || f.cell.Decl(f.defined(e)) != nil
	})
	if interfere {
		for i, e := range left {
			f.pinOperands(e, left[:i])
		}
	}
	values := right()
	if interfere {
		for i, v := range values {
			values[i] = f.beforeStores(v, left[:i])
		}
	}
	for i, v := range values {
		f.assign(left[i], v)
	}
}

// pinOperands evaluates the pointers and indexes that say which place e is, before
// the earlier places of its assignment are stored to.
func (f *function) pinOperands(e ast.Expr, earlier []ast.Expr) {
	pin := func(e ast.Expr) {
		v := f.expr(e)
		// The first place is evaluated before any store in any case.
		if len(earlier) > 0 && !f.isOutOfReach(e, earlier) {
			v = f.beforeStores(v, earlier)
		}
		f.ctx.evaluated[e] = []value{v}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		pin(e.X)
	case *ast.IndexExpr:
		if isType[*types.Array](f.typeOf(e.X)) {
			f.pinOperands(e.X, earlier)
		} else {
			pin(e.X)
		}
		pin(e.Index)
	case *ast.SelectorExpr:
		switch selection := f.ctx.info.Selections[e]; {
		case selection == nil:
		case len(selection.Index()) > 1 && selection.Indirect():
			// The pointer is an embedded field, which has no syntax to pin.
			place := f.expr(e)
			f.ctx.evaluated[e] = []value{deref(f.pinned(f.address(place)), place.typ)}
		case isPointer(f.typeOf(e.X)):
			pin(e.X)
		default:
			f.pinOperands(e.X, earlier)
		}
	}
}

// isOutOfReach reports whether e names a slice or a pointer, and the places are
// all numbers, booleans or strings, so that storing to them cannot change it.
func (f *function) isOutOfReach(e ast.Expr, places []ast.Expr) bool {
	isBasic := func(e ast.Expr) bool { return isBlank(e) || is(f.typeOf(e), types.IsConstType) }
	return isNode[*ast.Ident](e) && isReference(f.typeOf(e)) && !slices.ContainsFunc(places, func(e ast.Expr) bool { return !isBasic(e) })
}

func isReference(t types.Type) bool { return isSlice(t) || isPointer(t) }

// update is left op= right, or with no right, ++ and --.
func (f *function) update(left ast.Expr, op token.Token, right ast.Expr) {
	f.hoist(left, right)
	site := f.here()
	var operand value
	if right == nil {
		operand = f.constant(f.typeOf(left), exact.MakeInt64(1))
	} else {
		operand = f.rightOperand(op, right)
	}
	if m, key, ok := f.mapOperands(left); ok {
		f.emit(&flat.MapStore{Map: m.expr, Key: key.expr, Value: operand.expr, Op: op, Site: f.here()})
		return
	}
	place, operand := f.target(left, operand)
	f.emit(&flat.Update{Dst: place.expr, Op: op, Y: operand.expr, Site: site})
}

func (f *function) assignStmt(s *ast.AssignStmt) {
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		f.assignAll(s.Lhs, s.Rhs)
		return
	}
	f.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0])
}

func (f *function) declStmt(s *ast.DeclStmt) {
	decl := s.Decl.(*ast.GenDecl)
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if obj := f.defined(name); obj != nil && spec.Values == nil {
				f.declare(obj, true)
			}
		}
		if spec.Values != nil {
			f.assignAll(names, spec.Values)
		}
	}
}
