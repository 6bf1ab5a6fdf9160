package lower

// A value of a cell's own type goes into an interface in a dyn.Box, with the
// description of its type that is made here.

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynjson"
)

// describe returns t's run-time type, and brings its methods up to date.
func (u *unit) describe(t types.Type) *dyn.Type {
	t = types.Unalias(t)
	d := cmp.Or(u.descriptors[u.key(t)], u.newDescriptors[u.key(t)])
	isNew := d == nil
	if isNew {
		_, named := t.(*types.Named)
		d = &dyn.Type{Name: typeName(t, false), Rep: u.rep(t), Native: u.native(t), Named: named, Format: dynfmt.FormatBox, MarshalJSON: dynjson.MarshalBox}
		key := u.key(t)
		u.newDescriptors[key] = d
		u.onCommit(func() { u.descriptors[key] = d })
	}
	if u.described[d] || !isNew && u.probing != nil { // Its methods are to stay without probes.
		return d
	}
	u.described[d] = true
	parts := u.describeParts(t)
	if isNew {
		d.Elem, d.Key, d.Fields, d.Requires, d.Pointer = parts.Elem, parts.Key, parts.Fields, parts.Requires, parts.Pointer
		d.Result = parts.Result
	}
	if !d.Native && !types.IsInterface(t) {
		u.cell.Follow(t)
		methods := u.methodSet(t)
		u.onCommit(func() { d.SetMethods(methods) })
		if declared := cell.DeclaredTypes(u.key(t)); declared != nil {
			u.onCommit(func() { u.supersede(d, declared) })
		}
	}
	return d
}

// An OldValue is the reason why an assertion or a comparison cannot be made: a value is of
// an earlier definition of a type, and the latest would give another answer.
type OldValue struct {
	Type string // as %T prints it
	// Declared names the notebook's types that it is made of.
	Declared []string
}

func (e *OldValue) Error() string { return e.Type + " has been defined anew" }

// supersede makes latest the definition in force of the types that have its name.
func (l *Linker) supersede(latest *dyn.Type, declared []string) {
	earlier := slices.DeleteFunc(l.definitions[latest.Name], func(d *dyn.Type) bool { return d == latest })
	for _, d := range earlier {
		d.SetSuccessor(&dyn.Successor{Type: latest, Fail: func() { l.runtime.FailOutdated(nil, &OldValue{d.Name, declared}) }})
	}
	latest.SetSuccessor(nil)
	l.definitions[latest.Name] = append(earlier, latest)
}

func (u *unit) describeParts(t types.Type) *dyn.Type {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		return &dyn.Type{Requires: lists.Map(slices.Collect(iface.Methods()), u.requirement)}
	}
	parts := &dyn.Type{}
	if u.native(t) {
		return parts
	}
	if _, ok := t.(*types.Named); ok {
		parts.Pointer = u.describe(types.NewPointer(t))
	}
	switch under := t.Underlying().(type) {
	case *types.Map:
		parts.Key, parts.Elem = u.describe(under.Key()), u.describe(under.Elem())
	case interface{ Elem() types.Type }:
		parts.Elem = u.describe(under.Elem())
	case *types.Signature:
		if under.Results().Len() == 1 {
			parts.Result = u.describe(under.Results().At(0).Type())
		}
	case *types.Struct:
		if libraryStruct(under) != nil {
			break
		}
		parts.Fields = make([]dyn.Field, under.NumFields())
		for i := range parts.Fields {
			f := under.Field(i)
			parts.Fields[i] = dyn.Field{
				Name: f.Name(), Type: u.describe(f.Type()), Tag: reflect.StructTag(under.Tag(i)),
				Embedded: f.Embedded(), Exported: f.Exported(),
			}
		}
	}
	return parts
}

func (u *unit) requirement(m *types.Func) dyn.Requirement {
	return dyn.Requirement{Name: m.Name(), Signature: u.signature(m)}
}

func (u *unit) signature(m *types.Func) dyn.Signature {
	sig := m.Signature()
	plain := types.NewSignatureType(nil, nil, nil, sig.Params(), sig.Results(), sig.Variadic())
	described := dyn.Signature{Key: u.key(plain)}
	if m.Exported() && u.faithful(plain) {
		described.Native = u.rep(plain)
	}
	return described
}

func (u *unit) methodSet(t types.Type) map[string]*dyn.Method {
	methods := map[string]*dyn.Method{}
	for selection := range types.NewMethodSet(t).Methods() {
		m := selection.Obj().(*types.Func)
		if !m.Exported() && !cell.IsOwn(m) {
			continue
		}
		path, receiver := receiverPath(t, selection.Index())
		method := &dyn.Method{Signature: u.signature(m), Path: path}
		switch {
		case types.IsInterface(receiver):
		case compiled(pointee(receiver)) != nil:
			method.Func = dyn.Variable(u.libraryMethod(pointee(receiver), m).Value).Addr()
		default:
			slot := u.slot(u.declared(m, typeArguments(pointee(receiver))))
			method.Func, method.Slot = slot.Pointer, slot
		}
		methods[m.Name()] = method
	}
	return methods
}

// receiverPath follows a method's selection through embedded fields to its
// receiver. It stops at a compiled type, which has its promoted methods itself.
func receiverPath(t types.Type, index []int) (path []int, receiver types.Type) {
	for _, i := range index[:len(index)-1] {
		if compiled(pointee(t)) != nil {
			break
		}
		path, t = append(path, i), pointee(t).Underlying().(*types.Struct).Field(i).Type()
	}
	return path, t
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}
