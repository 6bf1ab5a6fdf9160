package closure

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// widened returns an integer with 64 bits.
func (c *compiler) widened(x place, wanted *place) place {
	if isWord(x.typ) {
		return x
	}
	dst := c.directPlace(wanted, flat.Int)
	c.Emit(vm.Widen(x.typ.Kind(), dst.Slot, x.Operand), x.site)
	return dst
}

func (c *compiler) convert(x place, to reflect.Type, wanted *place) place {
	switch from := x.typ; {
	case flat.IsInteger(from) && flat.IsInteger(to) && to.Size() > from.Size():
		if !isWord(to) {
			wanted = nil
		}
		return c.widened(x, wanted).as(to)
	case from.Kind() == to.Kind(), flat.IsInteger(from) && flat.IsInteger(to):
		return x.as(to)
	case flat.IsInteger(from) && flat.IsFloat(to):
		wide, dst := c.widened(x, nil), c.directPlace(wanted, to)
		c.Emit(vm.ToFloat(to.Kind(), flat.IsUnsigned(wide.typ), dst.Slot, wide.Operand), wide.site)
		return dst
	case flat.IsFloat(from):
		dst := c.directPlace(wanted, to)
		c.Emit(vm.FromFloat(from.Kind(), to.Kind(), dst.Slot, x.Operand), x.site)
		return dst
	case from.Kind() == reflect.Complex64:
		return compute(c, x, to, wanted, func(z complex64) complex128 { return complex128(z) })
	case from.Kind() == reflect.Complex128:
		return compute(c, x, to, wanted, func(z complex128) complex64 { return complex64(z) })
	case to.Kind() == reflect.String || from.Kind() == reflect.String:
		return c.convertText(x, to, wanted)
	case to.Kind() == reflect.Pointer: // A slice starts with the pointer to its elements.
		return x.as(to)
	case to.Kind() == reflect.Array && to.Size() == 0:
		return c.zero(to)
	case to.Kind() == reflect.Array:
		return pointee(c.loaded(x).Slot, to, nil)
	}
	panic("no conversion from " + x.typ.String() + " to " + to.String())
}

func (c *compiler) convertText(x place, to reflect.Type, wanted *place) place {
	switch from := x.typ; {
	case flat.IsInteger(from):
		return compute(c, c.widened(x, nil), to, wanted, func(n int64) string {
			if n != int64(rune(n)) {
				n = -1
			}
			return string(rune(n))
		})
	case from.Kind() == reflect.String && to.Elem().Size() == 1:
		return compute(c, x, to, wanted, func(s string) []byte { return []byte(s) })
	case from.Kind() == reflect.String:
		return compute(c, x, to, wanted, func(s string) []rune { return []rune(s) })
	case from.Elem().Size() == 1:
		return compute(c, x, to, wanted, func(b []byte) string { return string(b) })
	}
	return compute(c, x, to, wanted, func(r []rune) string { return string(r) })
}
