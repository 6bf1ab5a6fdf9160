package yaegi

import (
	"fmt"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func (fr *frame) expr(e flat.Expr) value {
	switch e := e.(type) {
	case *flat.Var:
		return fr.variable(e)
	case *flat.Const:
		if e.Value.Kind() == reflect.Func {
			return fr.constant(e, e.Value)
		}
		return fr.literal(e.Value.Interface())
	case *flat.Zero:
		return fr.zero(e.Rep)
	case *flat.Routine:
		return deref(fr.literal(e.Slot.Pointer.Interface()))
	case *flat.Method:
		return fr.constant(*e, e.Func())
	case *flat.Deref:
		return fr.indirect(e)
	case *flat.Field:
		return fr.field(fr.expr(e.X), e.Field)
	case *flat.Index:
		return fr.index(e)
	case *flat.Lookup:
		return fr.entry(fr.expr(e.Map), fr.expr(e.Key))
	case *flat.Len:
		return fr.length(fr.expr(e.X), e.Cap)
	case *flat.Unary:
		return prefix(e.Op, fr.varying(fr.expr(e.X)))
	case *flat.Binary:
		return fr.binary(e, e.Op)
	case *flat.Builtin:
		return fr.builtin(e)
	case *flat.Convert:
		return fr.convert(fr.expr(e.X), e.Rep)
	case *flat.ToInterface:
		return fr.toInterface(e)
	case *flat.Address:
		return fr.address(fr.expr(e.X))
	case *flat.Slice:
		return fr.slice(e)
	case *flat.Composite:
		return fr.composite(e)
	case *flat.New:
		return fr.compute(e.Type(), "new(%s)", fr.spell(e.Elem))
	case *flat.Make:
		return fr.compute(e.Rep, "make(%s)", list(append([]value{{code: fr.spell(e.Rep)}}, fr.simples(e.Sizes)...)))
	case *flat.Append:
		return fr.appendCall(e)
	case *flat.Literal:
		return fr.closure(e.Type(), fr.definition(e.Func))
	case *flat.Bind:
		bound := fr.scratch(e.Rep)
		fr.emit("%s(&%s, %s, %s)", fr.host("BindReceiver"), bound, fr.expr(e.Fn), fr.byPointer(fr.expr(e.Receiver)))
		return bound
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

// simples returns each expression as a name.
func (fr *frame) simples(exprs []flat.Expr) []value {
	return lists.Map(exprs, func(e flat.Expr) value { return fr.simple(fr.expr(e)) })
}
