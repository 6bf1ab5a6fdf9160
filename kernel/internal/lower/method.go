package lower

// yaegi binds a method's receiver late, and loses methods that are declared
// again. A method here is a function that takes its receiver first.

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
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
		v = f.field(v, fieldName(s, i), s.Field(i).Type())
	}
	c := callee{signature: m.Signature()}
	switch base := pointee(v.typ); {
	case types.IsInterface(v.typ):
		v = f.simple(v)
		f.checkNotNil(v, "FailNil")
		c.fn = f.dispatcher(v.rep, m)
	case compiled(base) != nil:
		fn := f.libraryMethod(base, m)
		c.library = m
		c.fn = value{code: f.once(methodOf{f.rep(base), m}, func() string { return f.export(m.Name(), fn) }), rep: fn.Type(), form: constant}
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

type methodOf struct {
	receiver reflect.Type
	method   *types.Func
}

// dispatcher returns a function that calls a method of an interface's content.
func (f *function) dispatcher(iface reflect.Type, m *types.Func) value {
	rep, name := f.funcRep(iface, m.Signature()), m.Name()
	if declared, ok := iface.MethodByName(name); ok {
		in := append([]reflect.Type{iface}, slices.Collect(declared.Type.Ins())...)
		rep = reflect.FuncOf(in, slices.Collect(declared.Type.Outs()), declared.Type.IsVariadic())
	}
	code := f.once(methodOf{rep, m}, func() string {
		method := f.requirement(m)
		return f.export(name, reflect.MakeFunc(rep, func(args []reflect.Value) []reflect.Value {
			return method.Call(args[0].Interface(), args[1:])
		}))
	})
	return value{code: code, rep: rep, form: constant}
}

// methodValue returns x.m, bound to x as it is now.
func (f *function) methodValue(e *ast.SelectorExpr) value {
	c := f.resolve(e)
	bound := f.temp(f.typeOf(e))
	f.emit("%s(&%s, %s, %s)", f.host("BindReceiver"), bound, c.kept(f), f.byPointer(c.receiver[0]))
	return bound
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
	return value{code: f.export(name, wrapper), typ: t, rep: wrapper.Type(), form: constant}
}
