package yaegi

// yaegi reports an index out of range in reflect's words, with no numbers and no
// line, and lets some nil dereferences pass. Each is checked before it is made.

import (
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// deref returns *p, for a pointer that is not nil.
func deref(p value) value {
	return value{code: "*" + p.operand(unary), rep: p.rep.Elem(), form: unary, pointer: &p}
}

func (fr *frame) indirect(e *flat.Deref) value {
	p := fr.simple(fr.expr(e.X))
	if p.disposable = false; e.Check {
		fr.check(fr.varying(p).code+" == nil", e.Site, "FailNil")
	}
	return deref(p)
}

// address returns &v.
func (fr *frame) address(v value) value {
	if v.located != nil {
		v = v.located()
	}
	if v.pointer != nil {
		return fr.convert(*v.pointer, reflect.PointerTo(v.rep))
	}
	return fr.compute(reflect.PointerTo(v.rep), "&%s", v)
}

func (fr *frame) field(v value, field reflect.StructField) value {
	if len(field.Index) == 1 && fr.isBulky(field.Type, v) {
		return fr.locate(v, fr.literal(field.Index[0]), field.Type)
	}
	if v.pointer != nil && v.pointer.rep.Name() == "" {
		v = *v.pointer
	}
	return value{code: v.operand(postfix) + "." + field.Name, rep: field.Type, form: postfix}
}

// sequence returns an operand to index or to slice. An array is reached through
// its pointer where there is one, since yaegi makes room for a whole copy of *p.
func (fr *frame) sequence(v value) value {
	if v.rep.Kind() != reflect.Array {
		return fr.simple(v)
	}
	if p := v.pointer; p != nil {
		v.code, v.form = p.code, p.form
		if p.form == constant || p.rep.Name() != "" {
			v.code, v.form = fr.compute(reflect.PointerTo(v.rep), "%s", p).code, variable
		}
	}
	return v
}

func (fr *frame) index(e *flat.Index) value {
	x := fr.sequence(fr.expr(e.X))
	i := fr.simple(fr.expr(e.I))
	if e.Check {
		fr.checkIndex(x, i, e.Site)
	}
	v := value{code: x.operand(postfix) + "[" + i.code + "]", rep: e.Type(), form: postfix}
	located := func() value { return fr.locate(x, fr.convert(i, flat.Int), v.rep) }
	if fr.isBulky(v.rep, x) {
		return located()
	}
	if x.rep.Kind() == reflect.Array && x.pointer != nil {
		v.located = located
	}
	return v
}

// isBulky reports whether a part of v, such as a row of a table, is better
// reached by its address. yaegi allocates room for a copy of every part that a
// function mentions, on every call; locate costs a call each time it is reached.
func (fr *frame) isBulky(part reflect.Type, v value) bool {
	// The more often the code may run in one call, the more room it is worth.
	limit := [...]uintptr{2 << 10, 8 << 10, 64 << 10}[min(fr.loops, 2)]
	if fr.fn.Once && fr.loops > 0 {
		limit = 1 << 20
	}
	return part.Size() > limit && (v.pointer != nil || v.form >= variable)
}

// locate returns a field or an element of v, by way of its address.
func (fr *frame) locate(v, index value, rep reflect.Type) value {
	whole := pointerTo(v)
	if v.pointer != nil {
		whole = *v.pointer
	}
	p := fr.scratch(reflect.PointerTo(rep))
	fr.emit("%s(%s, %s, &%s)", fr.host("Locate"), whole, index, p)
	return deref(p)
}

func (fr *frame) checkIndex(x, index value, site *rt.Site) {
	i := fr.simple(fr.convert(index, flat.Int))
	// What FailIndex takes: an array's length, or else the operand itself.
	bound := x
	if x.rep.Kind() == reflect.Array {
		bound = fr.literal(x.rep.Len())
	}
	// A huge unsigned index is negative as an int.
	if !index.nonNegative && (!flat.IsUnsigned(index.rep) || index.rep.Bits() >= flat.Int.Bits()) {
		fr.check(fr.operate(i, token.LSS, fr.literal(0)).code, site, "FailIndex", index, bound)
	}
	length := bound
	if x.rep.Kind() != reflect.Array {
		length = fr.economical(fr.length(x, false))
	}
	fr.check(fr.operate(i, token.GEQ, length).code, site, "FailIndex", index, bound)
}

// length returns len(x) or cap(x).
func (fr *frame) length(x value, capacity bool) value {
	builtin := "len"
	if capacity {
		builtin = "cap"
	}
	return value{code: builtin + "(" + fr.varying(x).code + ")", rep: flat.Int, form: postfix, nonNegative: true}
}

func (fr *frame) slice(e *flat.Slice) value {
	x := fr.sequence(fr.varying(fr.expr(e.X)))
	var limit value
	if x.rep.Kind() == reflect.Array {
		limit = fr.literal(x.rep.Len())
	} else {
		limit = fr.copied(fr.length(x, x.rep.Kind() == reflect.Slice && e.High != nil))
	}
	low, high, most := fr.bounds(e, limit)
	if x.rep.Kind() == reflect.Array && x.pointer != nil {
		// yaegi takes a slice of a pointer to an array for an array.
		whole := fr.scratch(e.Rep)
		fr.emit("%s(%s, &%s)", fr.host("SliceArray"), x, whole)
		x = whole
	}
	if e.Max != nil {
		return fr.compute(e.Rep, "%s[%s:%s:%s]", x, low, high, most)
	}
	return fr.compute(e.Rep, "%s[%s:%s]", x, low, high)
}

// bounds returns the three indexes of a slice expression as ints, checked to be
// in order and within a limit.
func (fr *frame) bounds(e *flat.Slice, limit value) (low, high, most value) {
	given := []value{fr.literal(0), limit, limit}
	chain := []value{fr.literal(0)}
	for i, index := range []flat.Expr{e.Low, e.High, e.Max} {
		if index != nil {
			given[i] = fr.simple(fr.expr(index))
		}
		chain = append(chain, fr.simple(fr.convert(given[i], flat.Int)))
	}
	chain = append(chain, limit)
	for i, lesser := range chain[:len(chain)-1] {
		if greater := chain[i+1]; !inOrder(lesser, greater) {
			fr.check(fr.operate(lesser, token.GTR, greater).code, e.Site, "FailSlice",
				fr.literal(e.X.Type().Kind() == reflect.Slice), fr.literal(e.Max != nil), given[0], given[1], given[2], limit)
		}
	}
	return chain[1], chain[2], chain[3]
}

// inOrder reports whether a <= b is certain, for two ints.
func inOrder(a, b value) bool {
	if a.form == constant && b.form == constant {
		return a.known.Int() <= b.known.Int()
	}
	return a.code == b.code || a.form == constant && a.known.Int() == 0 && b.nonNegative
}
