package lower

// yaegi reports an index out of range in reflect's words, with no numbers and no
// line, and lets some nil dereferences pass. Each is checked before it is made.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"reflect"
)

// indirect returns *p.
func (f *function) indirect(p value) value {
	p = f.simple(p)
	f.checkNotNil(p, "FailNil")
	return deref(p, pointee(p.typ))
}

func (f *function) checkNotNil(v value, failure string) {
	if !v.notNil && f.establish(f.notNil(v)) {
		f.check(v.code+" == nil", failure)
	}
}

// address returns &v.
func (f *function) address(v value) value {
	t := types.NewPointer(v.typ)
	if v.root != nil {
		v.root.Shared = true
	}
	if v.located != nil {
		v = v.located()
	}
	if v.pointer != nil {
		return f.represent(v.pointer.as(t), t, reflect.PointerTo(v.rep))
	}
	p := f.compute(t, reflect.PointerTo(v.rep), "&%s", v)
	p.notNil = true
	return p
}

// allocate returns a pointer to a new variable that holds v.
func (f *function) allocate(v value) value {
	p := f.newVariable(v.typ)
	f.set(deref(p, v.typ), v.code)
	return p
}

func (f *function) newVariable(t types.Type) value {
	return f.compute(types.NewPointer(t), reflect.PointerTo(f.rep(t)), "new(%s)", f.spell(f.rep(t)))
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
			return f.field(v, e.Sel.Name, f.typeOf(e)) // reflect finds a promoted field
		}
		v = f.field(v, fieldName(s, index), s.Field(index).Type())
	}
	return v
}

func (f *function) field(v value, name string, t types.Type) value {
	if _, clashes := reflect.PointerTo(v.rep).MethodByName(name); clashes {
		refuse("the field "+name+" of "+typeName(v.typ, false), "use the library's type itself")
	}
	from := v
	if v.pointer != nil && v.pointer.rep.Name() == "" {
		from = *v.pointer
	}
	field, _ := v.rep.FieldByName(name)
	if len(field.Index) == 1 && f.isBulky(field.Type, v) {
		return f.locate(v, f.integer(field.Index[0]), t, field.Type)
	}
	return value{code: from.operand(postfix) + "." + name, typ: t, rep: field.Type, form: postfix, root: v.root}
}

// sequence returns an operand to index or to slice, with its array type if it
// has one. An array is reached through its pointer where there is one, since
// yaegi makes room for a whole copy of *p.
func (f *function) sequence(v value) (value, *types.Array) {
	if isPointer(v.typ) {
		v = f.indirect(v)
	}
	array, isArray := v.typ.Underlying().(*types.Array)
	if !isArray {
		return f.simple(v), nil
	}
	if p := v.pointer; p != nil {
		v.code, v.form = p.code, p.form
		if p.form == constant || p.rep.Name() != "" {
			v.code, v.form = f.compute(p.typ, reflect.PointerTo(v.rep), "%s", p).code, temporary
		}
	}
	return v, array
}

func (f *function) index(e *ast.IndexExpr) value {
	x, key := f.expr(e.X), f.expr(e.Index)
	f.visitAt(e.Lbrack)
	if m, ok := x.typ.Underlying().(*types.Map); ok {
		return entry(f.varying(x), f.mapKey(x, key), m)
	}
	x, array := f.sequence(x)
	key = f.simple(key)
	f.checkIndex(x, array, key)
	v := element(x, key)
	located := func() value { return f.locate(x, f.convert(key, intType), v.typ, v.rep) }
	if f.isBulky(v.rep, x) {
		return located()
	}
	if array != nil && x.pointer != nil {
		v.located = located
	}
	return v
}

// isBulky reports whether a part of v, such as a row of a table, is better
// reached by its address. yaegi allocates room for a copy of every part that a
// function mentions, on every call; locate costs a call each time it is reached.
func (f *function) isBulky(part reflect.Type, v value) bool {
	// The more often the code may run in one call, the more room it is worth.
	limit := [...]uintptr{2 << 10, 8 << 10, 64 << 10}[min(f.loops, 2)]
	if f.entry && f.loops > 0 {
		limit = 1 << 20
	}
	return part.Size() > limit && (v.pointer != nil || v.form >= variable)
}

// locate returns a field or an element of v, by way of its address.
func (f *function) locate(v, index value, t types.Type, rep reflect.Type) value {
	whole := "&" + v.code
	if v.pointer != nil {
		whole = v.pointer.code
	}
	p := f.scratch(reflect.PointerTo(rep)).as(types.NewPointer(t))
	f.emit("%s(%s, %s, &%s)", f.host("Locate"), whole, index, p)
	p.notNil = true
	part := deref(p, t)
	if v.rep.Kind() != reflect.Slice {
		part.root = v.root
	}
	return part
}

// element returns x[i], for an index that is in range.
func element(x, i value) value {
	v := value{code: x.operand(postfix) + "[" + i.code + "]", form: postfix}
	switch t := x.typ.Underlying().(type) {
	case *types.Basic:
		v.typ, v.rep = types.Typ[types.Byte], reflect.TypeFor[byte]()
	case *types.Array:
		v.typ, v.rep, v.root = t.Elem(), x.rep.Elem(), x.root
	case *types.Slice:
		v.typ, v.rep = t.Elem(), x.rep.Elem()
	}
	return v
}

func (f *function) checkIndex(x value, array *types.Array, key value) {
	if array != nil && key.form == constant {
		return
	}
	// What FailIndex takes: an array's length, or else the operand itself.
	bound, inRange := x, f.below(key, "len "+x.code, x)
	if array != nil {
		bound = f.integer(int(array.Len()))
		inRange = f.below(key, bound.code)
	}
	// A huge unsigned index is negative as an int.
	checkSign := !key.natural && (!isNatural(key) || key.rep.Bits() >= intRep.Bits()) && f.establish(f.notNegative(key))
	checkLength := f.establish(inRange)
	if !checkSign && !checkLength {
		return
	}
	i := f.simple(f.convert(key, intType))
	if checkSign {
		f.check(f.compare(i, token.LSS, f.integer(0)).code, "FailIndex", key, bound)
	}
	if checkLength {
		length := bound
		if array == nil {
			length = f.economical(f.lengthOf("len", x))
		}
		f.check(f.compare(i, token.GEQ, length).code, "FailIndex", key, bound)
	}
}

// lengthOf returns len(x) or cap(x).
func (f *function) lengthOf(builtin string, x value) value {
	n := value{code: builtin + "(" + f.varying(x).code + ")", typ: intType, rep: intRep, form: postfix, natural: true}
	if builtin == "len" {
		n.lengthOf = &x
	}
	return n
}

// length returns len(x) in a temporary.
func (f *function) length(x value) value { return f.copied(f.lengthOf("len", x)) }

func (f *function) slice(e *ast.SliceExpr) value {
	f.hoist(e.X, e.Low, e.High, e.Max)
	operand := f.expr(e.X)
	f.visitAt(e.Lbrack)
	x, array := f.sequence(f.varying(operand))
	_, isSlice := x.typ.Underlying().(*types.Slice)
	rep := x.rep
	var limit value
	switch {
	case array != nil:
		limit, rep = f.integer(int(array.Len())), reflect.SliceOf(rep.Elem())
		if x.root != nil {
			x.root.Shared = true
		}
	case isSlice && e.High != nil:
		limit = f.copied(f.lengthOf("cap", x))
	default:
		limit = f.length(x)
	}
	low, high, most := f.bounds(e, isSlice, limit)
	if array != nil && x.pointer != nil {
		// yaegi takes a slice of a pointer to an array for an array.
		whole := f.scratch(rep)
		f.emit("%s(%s, &%s)", f.host("SliceArray"), x, whole)
		x = whole
	}
	if e.Slice3 {
		return f.compute(f.typeOf(e), rep, "%s[%s:%s:%s]", x, low, high, most)
	}
	return f.compute(f.typeOf(e), rep, "%s[%s:%s]", x, low, high)
}

// bounds returns the three indexes of a slice expression as ints, checked to be
// in order and within a limit.
func (f *function) bounds(e *ast.SliceExpr, isSlice bool, limit value) (low, high, most value) {
	given := []value{f.integer(0), limit, limit}
	chain := []value{f.integer(0)}
	for i, index := range []ast.Expr{e.Low, e.High, e.Max} {
		if index != nil {
			given[i] = f.simple(f.expr(index))
		}
		chain = append(chain, f.simple(f.convert(given[i], intType)))
	}
	chain = append(chain, limit)
	f.visitAt(e.Lbrack)
	for i, lesser := range chain[:len(chain)-1] {
		if greater := chain[i+1]; !inOrder(lesser, greater) {
			f.check(f.compare(lesser, token.GTR, greater).code, "FailSlice",
				f.boolean(isSlice), f.boolean(e.Slice3), given[0], given[1], given[2], limit)
		}
	}
	return chain[1], chain[2], chain[3]
}

// inOrder reports whether a <= b is certain.
func inOrder(a, b value) bool {
	if a.known != nil && b.known != nil {
		return exact.Compare(a.known, token.LEQ, b.known)
	}
	return a.code == b.code || a.known != nil && exact.Sign(a.known) == 0 && b.natural
}
