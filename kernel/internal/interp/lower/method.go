package lower

// A method is a function that takes its receiver first.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// method finds a method of v, and the part of v that is its receiver.
func (f *function) method(v value, selected types.Object) callee {
	obj, index, _ := types.LookupFieldOrMethod(v.typ, true, selected.Pkg(), selected.Name())
	m := obj.(*types.Func)
	path, _ := receiverPath(v.typ, index)
	for _, i := range path {
		if isPointer(v.typ) {
			v = f.indirect(v)
		}
		s := v.typ.Underlying().(*types.Struct)
		v = field(v, fieldNameIn(v.rep, s, i), s.Field(i).Type())
	}
	c := callee{signature: m.Signature()}
	switch base := pointee(v.typ); {
	case types.IsInterface(v.typ):
		v = f.simple(v)
		f.check(f.compare(v, token.EQL, value{}), "FailNil") // as for a nil pointer
		c.fn = f.dispatcher(v.rep, m)
	case compiled(base) != nil:
		c.library, c.fn = m, constantValue(f.libraryMethod(base, m))
	default:
		c.routine = f.declared(m, typeArguments(base))
	}
	switch wantPointer := c.rep().In(0).Kind() == reflect.Pointer; {
	case wantPointer && !isPointer(v.typ):
		v = f.address(v)
	case !wantPointer && isPointer(v.typ):
		v = f.indirect(v)
	}
	c.receiver = []value{v}
	return c
}

// dispatcher returns a function that calls a method of an interface's content.
func (f *function) dispatcher(iface reflect.Type, m *types.Func) value {
	rep, name := f.funcRep(iface, m.Signature()), m.Name()
	if declared, ok := iface.MethodByName(name); ok {
		in := append([]reflect.Type{iface}, slices.Collect(declared.Type.Ins())...)
		rep = reflect.FuncOf(in, slices.Collect(declared.Type.Outs()), declared.Type.IsVariadic())
	}
	if adapted, ok := f.shims.InterfaceMethod(m, rep, f.requirement(m)); ok {
		return constantValue(&flat.Const{Value: adapted, Name: name})
	}
	return value{expr: &flat.Method{Requirement: f.requirement(m), Rep: rep}, rep: rep, stability: constant}
}

// methodValue returns x.m, bound to x as it is now.
func (f *function) methodValue(e *ast.SelectorExpr) value {
	c, t := f.resolve(e), f.typeOf(e)
	if snapshot.HasReferences(c.receiver[0].rep) {
		c.receiver[0] = f.simple(c.receiver[0])
		f.reportHeld("held", c.receiver)
	}
	return f.compute(t, &flat.Bind{Fn: c.kept(f).expr, Receiver: c.receiver[0].expr, Rep: f.rep(t)})
}

// methodExpression returns T.m.
func (f *function) methodExpression(e *ast.SelectorExpr) value {
	t, receiver, name := f.typeOf(e), f.typeOf(e.X), e.Sel.Name
	obj, index, _ := types.LookupFieldOrMethod(receiver, true, f.ctx.info.Selections[e].Obj().Pkg(), name)
	m := obj.(*types.Func)
	if len(index) == 1 && !types.IsInterface(receiver) && isPointer(receiver) == isPointer(m.Signature().Recv().Type()) {
		itself := f.method(value{typ: receiver}, m).kept(f)
		return f.convert(itself.as(t), t)
	}
	// The wrapper is compiled, so that a method deferred through it can recover.
	described, method := f.describe(receiver), f.requirement(m)
	wrapper := reflect.MakeFunc(f.rep(t), func(args []reflect.Value) []reflect.Value {
		return method.Call(described.Interface(args[0]), args[1:])
	})
	return compiledValue(name, wrapper).as(t)
}
