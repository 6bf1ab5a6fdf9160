package closure

// Structs, arrays and slices.

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) composite(e *flat.Composite) place {
	dst := c.scratch(e.Rep)
	c.fill(dst, e)
	return dst
}

// canBuildIn reports whether a composite can be put together in its destination, as
// nothing can see that half done.
func (c *compiler) canBuildIn(dst flat.Expr, e *flat.Composite) bool {
	v := flat.Root(dst)
	return v != nil && !isBoxed(v) && !flat.Mentions(e, v) && (v.Temporary || !c.protected)
}

// fill builds a composite in a slot.
func (c *compiler) fill(dst place, e *flat.Composite) {
	parts := dst
	switch e.Rep.Kind() {
	case reflect.Slice:
		if e.Transient {
			parts = c.ownArray(dst, e)
			break
		}
		length := c.literalValue(e.Len).Slot
		c.Emit(vm.SliceOf(e.Rep.Elem()).Make(dst.Slot, length, length), nil)
		parts = pointee(dst.Slot, e.Rep.Elem(), nil)
	case reflect.Array:
		if len(e.Parts) < e.Rep.Len() {
			c.clear(dst)
		}
	default:
		if len(e.Parts) < e.Rep.NumField() {
			c.clear(dst)
		}
	}
	for _, part := range e.Parts {
		mark, t := len(c.inUse), part.Value.Type()
		offset := uintptr(part.Index) * t.Size()
		if e.Rep.Kind() == reflect.Struct {
			offset = e.Rep.Field(part.Index).Offset
		}
		c.into(parts.part(offset, t), part.Value)
		c.release(mark)
	}
}

// ownArray points the slice dst at an array in the frame, and returns that array.
func (c *compiler) ownArray(dst place, e *flat.Composite) place {
	t := reflect.ArrayOf(e.Len, e.Rep.Elem())
	array := inMemory(c.Slot(t), t)
	c.Emit(vm.Whole(dst.Slot, array.Operand, e.Len), nil)
	return array
}

func (c *compiler) makeCall(e *flat.Make, wanted *place) place {
	sizes := append([]vm.Slot{c.zero(flat.Int).Slot}, lists.Map(e.Sizes, c.slot)...)
	dst, t, last := c.directPlace(wanted, e.Rep), e.Rep, sizes[len(sizes)-1]
	switch t.Kind() {
	case reflect.Slice:
		c.Emit(vm.SliceOf(t.Elem()).Make(dst.Slot, sizes[1], last), nil)
	case reflect.Chan:
		c.Emit(vm.Apply(dst.Slot, last, func(n int) vm.Pointer { return reflect.MakeChan(t, n).UnsafePointer() }), nil)
	default:
		c.Emit(vm.Apply(dst.Slot, last, func(int) vm.Pointer { return reflect.MakeMap(t).UnsafePointer() }), nil)
	}
	return dst
}

// clearSlice compiles the host's Clear without making its argument an interface. It reports
// whether it could, which takes a slice whose elements hold no pointers.
func (c *compiler) clearSlice(arg flat.Expr) bool {
	e, ok := arg.(*flat.ToInterface)
	if !ok || e.X.Type().Kind() != reflect.Slice || vm.LayoutOf(e.X.Type().Elem()).HasPointers() {
		return false
	}
	c.Emit(vm.SliceOf(e.X.Type().Elem()).Clear(c.slot(e.X)), nil)
	return true
}

func (c *compiler) appendCall(e *flat.Append) place {
	dst, ops := c.scratch(e.Type()), vm.SliceOf(e.Type().Elem())
	c.into(dst, e.X)
	elems := lists.Map(e.Elems, c.slot)
	if e.Spread {
		c.Emit(ops.Extend(dst.Slot, elems[0]), nil)
		return dst
	}
	if len(elems) > 1 {
		c.Emit(ops.Reserve(dst.Slot, len(elems)), nil)
	}
	for _, elem := range elems {
		c.Emit(ops.Push(dst.Operand, elem), nil)
	}
	return dst
}

// appendInPlace is s = append(s, x).
func (c *compiler) appendInPlace(e *flat.Append) {
	s := c.reach(c.path(e.X))
	x := c.exported(c.operand(e.Elems[0]))
	if !s.Indirect && s.Slot <= x.Slot && x.Slot < s.Slot+vm.Slot(s.typ.Size()) {
		x = c.copied(x) // It is the slice itself, or its capacity.
	}
	c.Emit(vm.SliceOf(s.typ.Elem()).Push(s.Operand, x.Slot), s.site)
}

// truncate compiles s = s[:n], and reports whether e has that form.
func (c *compiler) truncate(e *flat.Slice) bool {
	if e.Low != nil || e.High == nil || e.Max != nil || e.X.Type().Kind() != reflect.Slice || !isInt(e.High.Type()) {
		return false
	}
	high, bias := splitBias(e.High)
	if !c.isAtHand(e.X) || !c.isAtHand(high) || !isAllAt(e.Site, e) {
		return false
	}
	c.Emit(vm.Truncate(c.operand(e.X).Operand, c.operand(high).Operand, bias), e.Site)
	return true
}

func (c *compiler) slice(e *flat.Slice, wanted *place) place {
	x := c.reach(c.path(e.X))
	if x.typ.Kind() == reflect.Array {
		whole := c.scratch(e.Rep)
		c.Emit(vm.Whole(whole.Slot, x.Operand, x.typ.Len()), x.site)
		if x = whole; e.Low == nil && e.High == nil {
			return whole
		}
	} else if x.site != nil && (!isAllAt(x.site, e) || slices.ContainsFunc([]flat.Expr{e.Low, e.High, e.Max}, mayPanic)) {
		x = c.copied(x)
	}
	// The low index, the high one, and the limit of the capacity.
	indexes := []place{c.zero(flat.Int), c.lengthAt(x), {}}
	for i, index := range []flat.Expr{e.Low, e.High, e.Max} {
		if index != nil {
			indexes[i] = c.loaded(c.widened(c.operand(index), nil))
		}
	}
	isUnsigned := func(p place) bool { return p.typ != nil && flat.IsUnsigned(p.typ) }
	if e.X.Type().Kind() == reflect.Array || slices.ContainsFunc(indexes, isUnsigned) {
		c.checkSlice(e, x, indexes)
	}
	dst := c.anyPlace(wanted, e.Rep)
	if e.Rep.Kind() == reflect.String {
		c.Emit(vm.Substring(dst.Operand, x.Operand, indexes[1].Operand, indexes[0].Slot), e.Site)
	} else {
		c.Emit(vm.SliceOf(e.Rep.Elem()).Reslice(dst.Operand, x.Operand, indexes[1].Operand, indexes[0].Slot, indexes[2].Slot), e.Site)
	}
	return dst
}

// checkSlice checks the indexes of a slice expression where Go's message is not the
// one for a slice and ints.
func (c *compiler) checkSlice(e *flat.Slice, x place, given []place) {
	isSlice, full := e.X.Type().Kind() == reflect.Slice, e.Max != nil
	limit := c.lengthAt(x)
	if isSlice && e.High != nil {
		limit = x.part(vm.CapOffset, flat.Int)
	}
	chain := []place{given[0], c.loaded(given[1]), given[2], c.loaded(limit)}
	if !full {
		chain[2] = chain[3]
	}
	runtime := c.runtime
	c.Emit(vm.Do(func(f *vm.Frame) {
		at := func(i int) uint { return *vm.At[uint](f, chain[i].Slot) }
		if at(0) <= at(1) && at(1) <= at(2) && at(2) <= at(3) {
			return
		}
		index := func(i int) any {
			if flat.IsUnsigned(chain[i].typ) {
				return at(i)
			}
			return int(at(i))
		}
		runtime.FailSlice(nil, isSlice, full, index(0), index(1), index(2), int(at(3)))
	}), e.Site)
}
