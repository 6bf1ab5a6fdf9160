package yaegi

// yaegi converts to an interface by aliasing the variable, loses the type of a nil
// pointer, and confuses types of one shape. Here a conversion copies the value,
// boxed if need be, and package dyn makes the assertions.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func (fr *frame) toInterface(e *flat.ToInterface) value {
	switch v := fr.simple(fr.expr(e.X)); {
	case e.Box != nil:
		return fr.compute(e.Rep, "(%s{%s, %s})", fr.spell(reflect.TypeFor[dyn.Box]()), fr.literal(e.Box), v)
	case v.rep.Implements(e.Rep):
		return fr.compute(e.Rep, "%s", v)
	default:
		result := fr.scratch(e.Rep)
		fr.trace(e.Site)
		fr.emit("%s(%s, &%s)", fr.host("Store"), v, result)
		return result
	}
}

func (fr *frame) assert(s *flat.Assert) {
	x := fr.expr(s.X)
	if s.Site != nil {
		fr.trace(s.Site)
	}
	fr.store(fr.variable(s.OK), fr.callHost("Assert", fr.literal(s.Type), x, pointerTo(fr.variable(s.Value))))
}
