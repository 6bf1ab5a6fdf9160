package closure

import (
	"cmp"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A place is where a value is, or is to go.
type place struct {
	vm.Operand
	typ reflect.Type
	// isClosure says that a function is held as a *vm.Closure, not as a Go function.
	isClosure bool
	// site is blamed if the place is reached through a nil pointer, which the step
	// that uses it will find out.
	site *rt.Site
}

// inSlot returns the place of a variable, a parameter or a result.
func inSlot(slot vm.Slot, t reflect.Type) place {
	return place{Operand: vm.Operand{Slot: slot}, typ: t, isClosure: t.Kind() == reflect.Func}
}

// inMemory returns the place of a value in a slot that is held as it would be anywhere.
func inMemory(slot vm.Slot, t reflect.Type) place {
	return place{Operand: vm.Operand{Slot: slot}, typ: t}
}

// pointee returns the place that the pointer in a slot points to.
func pointee(pointer vm.Slot, t reflect.Type, site *rt.Site) place {
	return place{Operand: vm.Operand{Slot: pointer, Indirect: true}, typ: t, site: site}
}

// part returns the place of a field or an element.
func (p place) part(offset uintptr, t reflect.Type) place {
	return place{Operand: p.Plus(offset), typ: t, site: p.site}
}

// as reinterprets the place as type t, which may be narrower: the low bytes come first.
func (p place) as(t reflect.Type) place {
	p.typ = t
	return p
}

func (p place) asInterface() vm.Interface {
	return vm.Interface{Operand: p.Operand, HasMethods: p.typ.NumMethod() > 0}
}

// scratch returns a slot, whose content is arbitrary.
func (c *compiler) scratch(t reflect.Type) place {
	var slot vm.Slot
	if free := c.free[t]; len(free) > 0 {
		slot, c.free[t] = free[len(free)-1], free[:len(free)-1]
	} else {
		slot = c.Slot(t)
	}
	c.inUse = append(c.inUse, inMemory(slot, t))
	return inMemory(slot, t)
}

// release frees the scratch slots taken since len(c.inUse) was mark.
func (c *compiler) release(mark int) {
	for _, p := range c.inUse[mark:] {
		c.free[p.typ] = append(c.free[p.typ], p.Slot)
	}
	c.inUse = c.inUse[:mark]
}

// anyPlace returns where a step is to put a value of type t: in the wanted place, if there is one.
func (c *compiler) anyPlace(wanted *place, t reflect.Type) place {
	if wanted == nil || wanted.isClosure {
		return c.scratch(t)
	}
	return *wanted
}

// directPlace is anyPlace for a step that can only write to a slot.
func (c *compiler) directPlace(wanted *place, t reflect.Type) place {
	if wanted != nil && wanted.Indirect {
		wanted = nil
	}
	return c.anyPlace(wanted, t)
}

// constant returns a slot that holds v. Values with one id share it.
func (c *compiler) constant(id any, v reflect.Value) place {
	if _, ok := c.constants[id]; !ok {
		c.constants[id] = c.Constant(v)
	}
	return inMemory(c.constants[id], v.Type())
}

// literalValue is constant for a comparable value, which is its own id.
func (c *compiler) literalValue(x any) place { return c.constant([1]any{x}, reflect.ValueOf(x)) }

// zero returns a slot that is never written to.
func (c *compiler) zero(t reflect.Type) place {
	held := t
	if t.Size() <= flat.Int.Size() && !vm.LayoutOf(t).HasPointers() {
		held = flat.Int
	}
	if _, ok := c.constants[held]; !ok {
		c.constants[held] = c.Slot(held)
	}
	return inSlot(c.constants[held], t)
}

// smallValue is the size up to which a value is copied as quickly as it is pointed to.
const smallValue = 32

func (c *compiler) clear(p place) {
	if p.typ.Size() <= smallValue {
		zero := c.zero(p.typ)
		zero.isClosure = p.isClosure
		c.move(p, zero)
	} else {
		c.Emit(vm.Clear(vm.LayoutOf(p.typ), p.Operand), p.site)
	}
}

func (c *compiler) move(dst, src place) {
	if src.site != nil && dst.site != nil && src.site != dst.site {
		src = c.checkNow(src)
	}
	site := cmp.Or(src.site, dst.site)
	switch {
	case dst.isClosure && !src.isClosure:
		c.move(dst, c.imported(src))
	case src.isClosure && !dst.isClosure:
		c.Emit(vm.ExportOp(dst.Operand, src.Operand), site)
	case dst.Operand != src.Operand || site != nil:
		c.Move(vm.LayoutOf(dst.typ), dst.Operand, src.Operand, site)
	}
}

// imported returns a function as a closure.
func (c *compiler) imported(p place) place {
	if p.isClosure {
		return p
	}
	closure := inSlot(c.Slot(pointerType), p.typ)
	c.Emit(c.machine.ImportOp(closure.Slot, p.Operand, c.signature(p.typ)), p.site)
	return closure
}

// copied returns a copy of the value at p, in a scratch slot.
func (c *compiler) copied(p place) place {
	scratch := c.scratch(p.typ)
	scratch.isClosure = p.isClosure
	c.move(scratch, p)
	return scratch
}

// loaded returns the value at p in a slot.
func (c *compiler) loaded(p place) place {
	if p.Indirect {
		return c.copied(p)
	}
	return p
}

// exported is like loaded, but turns a *vm.Closure into a Go function.
func (c *compiler) exported(p place) place {
	if !p.isClosure {
		return c.loaded(p)
	}
	scratch := c.scratch(p.typ)
	c.move(scratch, p)
	return scratch
}

func (c *compiler) viewOf(p place) vm.View { return c.View(c.exported(p).Slot, p.typ) }

// A delivery is a move from where a step put a result to its variable.
type delivery struct{ to, from place }

// output returns a slot for a step to put a variable's new value in. For a variable on the
// heap, or a function, that is a scratch slot, which is moved at the end of the statement.
func (c *compiler) output(v *flat.Var) place {
	p := c.variable(v)
	if !p.Indirect && !p.isClosure {
		return p
	}
	scratch := c.scratch(v.Rep)
	c.deliveries = append(c.deliveries, delivery{p, scratch})
	return scratch
}
