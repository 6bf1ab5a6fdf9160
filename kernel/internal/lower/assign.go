package lower

// yaegi assigns several values one by one as it computes them, and a := that
// reuses a name makes a new variable. Here all operands come first, in temporaries.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"
)

// store assigns v to an addressable value.
func (f *function) store(place, v value) {
	v = f.represent(v, place.typ, place.rep)
	if place.form < variable || !f.retarget(v, place) {
		f.set(place, v.code)
	}
}

// storeAll assigns all the values at once.
func (f *function) storeAll(places, values []value) {
	pinned := f.pinAll(values)
	for i, place := range places {
		f.store(place, pinned[i])
	}
}

func (f *function) pinAll(values []value) []value {
	if len(values) == 1 {
		return values
	}
	pinned := make([]value, len(values))
	for i, v := range values {
		pinned[i] = f.pinned(v)
		pinned[i].disposable = false
	}
	return pinned
}

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

// defined returns the variable that e declares, or nil.
func (f *function) defined(e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	if v, ok := f.ctx.info.Defs[name].(*types.Var); ok && v.Name() != "_" {
		return v
	}
	return nil
}

// assign assigns a value to the left side of =, := or var.
func (f *function) assign(left ast.Expr, v value) {
	if isBlank(left) {
		if v.form < variable && !v.isNil() {
			f.copied(v) // A comparison or a map's key may yet panic.
		}
		return
	}
	if obj := f.defined(left); obj != nil {
		place, _ := f.declare(obj)
		f.store(place, v)
	} else if m, key, ok := f.mapOperands(left); ok {
		f.storeEntry(m, key, v)
	} else {
		f.store(f.expr(left), v)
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
		for _, e := range left {
			f.pinOperands(e)
		}
	}
	values := right()
	if interfere {
		values = f.pinAll(values)
	}
	for i, v := range values {
		f.assign(left[i], v)
	}
}

// pinOperands evaluates the pointers and indexes that say which place e is.
func (f *function) pinOperands(e ast.Expr) {
	pin := func(e ast.Expr) { f.ctx.evaluated[e] = []value{f.pinned(f.expr(e))} }
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		pin(e.X)
	case *ast.IndexExpr:
		if _, isArray := f.typeOf(e.X).Underlying().(*types.Array); isArray {
			f.pinOperands(e.X)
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
			f.pinOperands(e.X)
		}
	}
}

// update is left op= right, or with no right, ++ and --.
func (f *function) update(left ast.Expr, op token.Token, right ast.Expr) {
	f.hoist(left, right)
	at := f.pos
	var operand value
	if right == nil {
		operand = f.constant(f.typeOf(left), exact.MakeInt64(1))
	} else {
		operand = f.rightOperand(op, right)
	}
	f.visitAt(at)
	operand = f.checkOperand(op, operand)
	if m, key, ok := f.mapOperands(left); ok {
		f.storeEntry(m, key, f.operate(entry(m, key, m.typ.Underlying().(*types.Map)), op, operand))
		return
	}
	f.emit("%s %s= %s", f.expr(left), op, operand)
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
				f.declareZero(obj)
			}
		}
		if spec.Values != nil {
			f.assignAll(names, spec.Values)
		}
	}
}
