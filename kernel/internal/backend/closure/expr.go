package closure

import (
	"fmt"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// operand evaluates an expression, and returns where its value is.
func (c *compiler) operand(e flat.Expr) place { return c.evaluate(e, nil) }

// slot evaluates an expression into a slot. A function is held there as a Go function.
func (c *compiler) slot(e flat.Expr) vm.Slot { return c.exported(c.operand(e)).Slot }

// argument is like slot, but a function is held as a *vm.Closure.
func (c *compiler) argument(e flat.Expr) vm.Slot {
	if e.Type().Kind() == reflect.Func {
		return c.loaded(c.closureOf(e)).Slot
	}
	return c.slot(e)
}

// closureOf evaluates a function, as a closure.
func (c *compiler) closureOf(e flat.Expr) place {
	if k, ok := e.(*flat.Const); ok {
		return inSlot(c.Constant(reflect.ValueOf(c.Wrap(k.Value))), e.Type())
	}
	return c.imported(c.operand(e))
}

// into evaluates an expression into a place.
func (c *compiler) into(dst place, e flat.Expr) {
	if _, isZero := e.(*flat.Zero); isZero {
		c.clear(dst)
	} else if dst.isClosure {
		c.move(dst, c.closureOf(e))
	} else if dst.site != nil && !isAllAt(dst.site, e) {
		c.move(dst, c.operand(e))
	} else if p := c.evaluate(e, &dst); p.Operand != dst.Operand || p.site != nil && isPlace(e) {
		c.move(dst, p)
	}
}

func isPlace(e flat.Expr) bool {
	switch e.(type) {
	case *flat.Deref, *flat.Field, *flat.Index:
		return true
	}
	return false
}

// isAtHand reports whether an expression takes no step to evaluate, as x, p.f and len(s)
// do: the step that uses it reads it in place.
func (c *compiler) isAtHand(e flat.Expr) bool {
	switch e := e.(type) {
	case *flat.Var, *flat.Const, *flat.Zero:
		return true
	case *flat.Field:
		return len(e.Field.Index) == 1 && c.isAtHand(e.X)
	case *flat.Len:
		return hasHeader(e.X.Type()) && c.isAtHand(e.X)
	case *flat.Index:
		_, known := constantIndex(e)
		return known && c.isAtHand(e.X)
	case *flat.Deref:
		_, isConst := e.X.(*flat.Const)
		root := flat.Root(e.X)
		return isConst || root != nil && !isBoxed(root) && c.isAtHand(e.X)
	}
	return false
}

// isInFrame reports whether e is at hand, and is a part of a variable that only this function can change.
func (c *compiler) isInFrame(e flat.Expr) bool {
	root := flat.Root(e)
	return root != nil && !isBoxed(root) && c.isAtHand(e)
}

// evaluate emits the steps of an expression, and returns where its value is. wanted,
// which may be nil, is where the caller will put that value. The last step writes there
// if it can, and no earlier one does, as e may read that place.
func (c *compiler) evaluate(e flat.Expr, wanted *place) place {
	switch e := e.(type) {
	case *flat.Var:
		return c.variable(e)
	case *flat.Const:
		if e.Value.Kind() == reflect.Func {
			return c.constant(e, e.Value)
		}
		return c.literalValue(e.Value.Interface())
	case *flat.Zero:
		return c.zero(e.Rep)
	case *flat.Routine:
		target, dst := targetOf(e.Slot), inSlot(c.scratch(pointerType).Slot, e.Type())
		c.Emit(vm.Do(func(f *vm.Frame) { *vm.At[*vm.Closure](f, dst.Slot) = target.Load() }), nil)
		return dst
	case *flat.Method:
		return c.constant(*e, e.Func())
	case *flat.Deref, *flat.Field, *flat.Index:
		return c.load(c.path(e), wanted)
	case *flat.Lookup:
		return c.lookup(e, wanted)
	case *flat.Len:
		return c.length(e, wanted)
	case *flat.Unary:
		return c.unary(e, wanted)
	case *flat.Binary:
		return c.binary(e, wanted)
	case *flat.Builtin:
		return c.builtin(e, wanted)
	case *flat.Convert:
		return c.convert(c.operand(e.X), e.Rep, wanted)
	case *flat.ToInterface:
		return c.toInterface(e, wanted)
	case *flat.Address:
		return c.address(c.path(e.X), wanted).as(e.Type())
	case *flat.Slice:
		return c.slice(e, wanted)
	case *flat.Composite:
		return c.composite(e)
	case *flat.New:
		dst := c.directPlace(wanted, e.Type())
		if e.Transient {
			own := inMemory(c.Slot(e.Elem), e.Elem)
			c.clear(own)
			c.Emit(vm.AddressOf(dst.Slot, own.Operand), nil)
		} else {
			c.Emit(vm.New(vm.LayoutOf(e.Elem), dst.Slot), nil)
		}
		return dst
	case *flat.Make:
		return c.makeCall(e, wanted)
	case *flat.Append:
		return c.appendCall(e)
	case *flat.Literal:
		return c.literal(c.newCompiler(e.Func))
	case *flat.Bind:
		return c.bind(e.Rep, e.Fn, e.Receiver)
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

// constantInt returns the value of an integer constant. An unsigned one keeps its bits.
func constantInt(e flat.Expr) (n int, ok bool) {
	switch k, _ := e.(*flat.Const); {
	case k != nil && k.Value.CanInt():
		return int(k.Value.Int()), true
	case k != nil && k.Value.CanUint():
		return int(k.Value.Uint()), true
	}
	return 0, false
}

// isWord reports whether t is an integer type of 64 bits.
func isWord(t reflect.Type) bool { return flat.IsInteger(t) && t.Size() == flat.Int.Size() }

// isWordOrFloat reports whether t is a type of real number with 64 bits.
func isWordOrFloat(t reflect.Type) bool { return isWord(t) || t.Kind() == reflect.Float64 }

// isInt reports whether t is a signed integer type of 64 bits.
func isInt(t reflect.Type) bool { return isWord(t) && !flat.IsUnsigned(t) }

// hasHeader reports whether t's values hold their own length.
func hasHeader(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.String }
