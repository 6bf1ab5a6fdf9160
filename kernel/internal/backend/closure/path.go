package closure

// Pointers, fields and elements.

import (
	"cmp"
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A path leads to a place by subscripts that are yet to be applied, so that the step
// that uses the place can apply them. With none, it is just the place Base.
type path struct {
	vm.Element
	typ       reflect.Type
	isClosure bool
	site      *rt.Site // blamed for a nil pointer, or an index out of range
}

func pathTo(p place) path { return path{vm.Element{Base: p.Operand}, p.typ, p.isClosure, p.site} }

// part returns the path to a field, or to an element with a constant index.
func (p path) part(offset uintptr, t reflect.Type) path {
	if p.typ = t; p.Subscripts == nil {
		p.Base = p.Base.Plus(offset)
	} else {
		p.Subscripts[len(p.Subscripts)-1].Offset += offset
	}
	return p
}

func (c *compiler) path(e flat.Expr) path {
	switch e := e.(type) {
	case *flat.Deref:
		return pathTo(pointee(c.slot(e.X), e.Type(), e.Site))
	case *flat.Field:
		p := c.path(e.X)
		for _, i := range e.Field.Index {
			if p.typ.Kind() == reflect.Pointer { // an embedded one, in a library's struct
				p = pathTo(pointee(c.loaded(c.load(p, nil)).Slot, p.typ.Elem(), p.site))
			}
			p = p.part(p.typ.Field(i).Offset, p.typ.Field(i).Type)
		}
		return p
	case *flat.Index:
		return c.index(e)
	}
	return pathTo(c.operand(e))
}

// constantIndex returns the index of an array's element, if it is known to be in range.
func constantIndex(e *flat.Index) (i int, ok bool) {
	i, ok = constantInt(e.I)
	return i, ok && e.X.Type().Kind() == reflect.Array && 0 <= i && i < e.X.Type().Len()
}

func (c *compiler) index(e *flat.Index) path {
	p, size := c.path(e.X), e.Type().Size()
	if i, ok := constantIndex(e); ok {
		return p.part(uintptr(i)*size, e.Type())
	}
	mayBeHuge := isWord(e.I.Type()) && flat.IsUnsigned(e.I.Type())
	if p.site != nil && (mayPanic(e.I) || e.Site != nil && e.Site != p.site) {
		p = pathTo(pointee(c.address(p, nil).Slot, p.typ, nil))
	} else if len(p.Subscripts) == vm.MostSubscripts || mayBeHuge || p.Subscripts != nil && p.Subscripts[0].Times != 0 {
		p = pathTo(c.reach(p))
	}
	subscript := vm.Subscript{Size: size}
	if p.typ.Kind() == reflect.Array {
		subscript.Array = make([]struct{}, p.typ.Len())
	}
	index, bias := splitBias(e.I)
	isRow := e.Type().Kind() == reflect.Slice || e.Type().Kind() == reflect.Array
	if subscript.Bias = bias; isRow || p.Subscripts != nil || subscript.Array != nil || !c.scale(&subscript, index) {
		subscript.Index = c.loaded(c.widened(c.operand(index), nil)).Slot
	}
	if mayBeHuge {
		c.checkUnsigned(c.reach(p), subscript.Index, e.Site)
	}
	p.Subscripts, p.typ, p.site = append(p.Subscripts, subscript), e.Type(), cmp.Or(p.site, e.Site)
	return p
}

// isSimpleIndex reports whether e is an int in a slot, plus a constant.
func (c *compiler) isSimpleIndex(e flat.Expr) bool {
	i, _ := splitBias(e)
	return isInt(i.Type()) && c.isInSlot(i)
}

func (c *compiler) simpleIndex(e flat.Expr) vm.Subscript {
	i, bias := splitBias(e)
	return vm.Subscript{Index: c.slot(i), Bias: bias}
}

// isSimpleElement reports whether e is s[i] or a field of that, where s is a slice or a string
// that is at hand, and i is simple. Its path then takes no step.
func (c *compiler) isSimpleElement(e flat.Expr) bool {
	switch e := e.(type) {
	case *flat.Field:
		return len(e.Field.Index) == 1 && c.isSimpleElement(e.X)
	case *flat.Index:
		return hasHeader(e.X.Type()) && c.isAtHand(e.X) && c.isSimpleIndex(e.I)
	}
	return false
}

// scale evaluates the operands of an index such as i+j or r*n+c, for the step that uses it to
// work out. It reports whether the index has such a form.
func (c *compiler) scale(s *vm.Subscript, index flat.Expr) bool {
	e, ok := index.(*flat.Binary)
	if !ok || !isInt(e.Type()) {
		return false
	}
	switch product, _ := e.X.(*flat.Binary); {
	case e.Op == token.MUL:
		s.Index, s.Times, s.Plus = c.slot(e.X), c.slot(e.Y), c.zero(flat.Int).Slot
	case e.Op == token.SUB:
		s.Plus, s.Index, s.Times = c.slot(e.X), c.slot(e.Y), c.literalValue(-1).Slot
	case e.Op != token.ADD:
		return false
	case product != nil && product.Op == token.MUL:
		s.Index, s.Times, s.Plus = c.slot(product.X), c.slot(product.Y), c.slot(e.Y)
	default:
		s.Index, s.Plus, s.Times = c.slot(e.X), c.slot(e.Y), c.literalValue(1).Slot
	}
	return true
}

// splitBias returns an int expression as another plus a constant, which a step can add.
func splitBias(e flat.Expr) (rest flat.Expr, bias int) {
	if k, ok := constantInt(e); ok && isInt(e.Type()) {
		return &flat.Zero{Rep: e.Type()}, k
	}
	if sum, ok := e.(*flat.Binary); ok && isInt(e.Type()) {
		x, xKnown := constantInt(sum.X)
		y, yKnown := constantInt(sum.Y)
		switch {
		case yKnown && sum.Op == token.ADD:
			return sum.X, y
		case yKnown && sum.Op == token.SUB:
			return sum.X, -y
		case xKnown && sum.Op == token.ADD:
			return sum.Y, x
		}
	}
	return e, 0
}

// checkUnsigned panics for an index that an int would take for negative, with the
// true number in the message.
func (c *compiler) checkUnsigned(x place, index vm.Slot, site *rt.Site) {
	huge, fine := &vm.Label{}, &vm.Label{}
	c.Emit(vm.Branch{Relation: vm.Less, Kind: reflect.Int, X: vm.Operand{Slot: index}, Y: c.zero(flat.Int).Operand, Yes: huge, No: fine}.Step, nil)
	c.Place(huge)
	length, runtime := c.loaded(c.lengthAt(x)).Slot, c.runtime
	c.Emit(vm.Do(func(f *vm.Frame) { runtime.FailIndex(nil, *vm.At[uint64](f, index), *vm.At[int](f, length)) }), site)
	c.Place(fine)
}

// lengthAt returns the length of an array, a slice or a string.
func (c *compiler) lengthAt(x place) place {
	if x.typ.Kind() == reflect.Array {
		return c.literalValue(x.typ.Len())
	}
	return x.part(vm.LenOffset, flat.Int)
}

func (c *compiler) length(e *flat.Len, wanted *place) place {
	if hasHeader(e.X.Type()) {
		offset := uintptr(vm.LenOffset)
		if e.Cap {
			offset = vm.CapOffset
		}
		return c.load(c.path(e.X).part(offset, flat.Int), wanted)
	}
	measure := reflect.Value.Len
	if e.Cap {
		measure = reflect.Value.Cap
	}
	x, dst := c.viewOf(c.operand(e.X)), c.directPlace(wanted, flat.Int)
	c.Emit(vm.Apply(dst.Slot, vm.Slot(x), measure), nil)
	return dst
}

func (c *compiler) access(p path) vm.Access { return c.Access(p.Element, p.site) }

// reach returns the place that a path leads to.
func (c *compiler) reach(p path) place {
	if p.Subscripts == nil {
		return place{p.Base, p.typ, p.isClosure, p.site}
	}
	return pointee(c.address(p, nil).Slot, p.typ, nil)
}

// load returns the value that a path leads to.
func (c *compiler) load(p path, wanted *place) place {
	if p.Subscripts == nil || p.typ.Size() > smallValue && (wanted == nil || wanted.Indirect) {
		return c.reach(p)
	}
	dst := c.directPlace(wanted, p.typ)
	c.Emit(c.access(p).Load(vm.LayoutOf(p.typ), dst.Slot), p.site)
	return dst
}

// address returns a pointer to the place that a path leads to.
func (c *compiler) address(p path, wanted *place) place {
	if p.Subscripts == nil && p.Base.Indirect && p.Base.Offset == 0 && p.site == nil {
		return inMemory(p.Base.Slot, pointerType)
	}
	dst := c.directPlace(wanted, pointerType)
	if p.Subscripts == nil {
		c.Emit(vm.AddressOf(dst.Slot, p.Base), p.site)
	} else {
		c.Emit(c.access(p).Address(dst.Slot), p.site)
	}
	return dst
}
