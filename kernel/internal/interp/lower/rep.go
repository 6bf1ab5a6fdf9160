package lower

// The back ends see only compiled types. Here each Go type gets its
// representation, as package dyn describes it.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

var (
	boolType, intType, anyType types.Type = types.Typ[types.Bool], types.Typ[types.Int], types.NewInterfaceType(nil, nil).Complete()

	errorType = types.Universe.Lookup("error").Type()

	basicReps = [...]any{
		types.Bool: false, types.String: "", types.Uintptr: uintptr(0),
		types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
		types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
		types.Float32: float32(0), types.Float64: float64(0), types.Complex64: complex64(0), types.Complex128: complex128(0),
	}
)

// largest bounds the size of a type, of which a back end may allocate several.
const largest = 1 << 32

func (u *unit) rep(t types.Type) reflect.Type {
	rep, ok := u.reps[t]
	if !ok {
		if rep = u.compiledType(t); rep == nil {
			rep = u.newRep(types.Unalias(t))
		}
		u.reps[t] = rep
	}
	return rep
}

func (u *unit) newRep(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			refuse("unsafe.Pointer", "use an ordinary pointer")
		}
		return reflect.TypeOf(basicReps[types.Default(t).(*types.Basic).Kind()])
	case *types.Pointer:
		return reflect.PointerTo(u.rep(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(u.rep(t.Elem()))
	case *types.Array:
		return arrayOf(t, u.rep(t.Elem()))
	case *types.Map:
		return reflect.MapOf(u.rep(t.Key()), u.rep(t.Elem()))
	case *types.Chan:
		dirs := [...]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}
		if u.rep(t.Elem()).Size() >= 1<<16 {
			refuse("a channel of elements of 64 KiB or more", "send pointers, as the Go compiler also requires")
		}
		return reflect.ChanOf(dirs[t.Dir()], u.rep(t.Elem()))
	case *types.Signature:
		return u.funcRep(nil, t)
	case *types.Interface:
		return flat.Any
	case *types.Struct:
		return u.structRep(t)
	case *types.Named:
		return u.namedRep(t)
	}
	panic(fmt.Sprintf("no representation for %s", t))
}

func arrayOf(t *types.Array, elem reflect.Type) reflect.Type {
	if size := int64(elem.Size()); size > 0 && t.Len() > largest/size {
		refuse("an array of more than 4 GiB", "use a slice")
	}
	return reflect.ArrayOf(int(t.Len()), elem)
}

// funcRep represents a function that takes the receiver, if there is one, first.
func (u *unit) funcRep(receiver reflect.Type, sig *types.Signature) reflect.Type {
	repOf := func(v *types.Var) reflect.Type { return u.rep(v.Type()) }
	in, out := lists.Map(slices.Collect(sig.Params().Variables()), repOf), lists.Map(slices.Collect(sig.Results().Variables()), repOf)
	if receiver != nil {
		in = slices.Insert(in, 0, receiver)
	}
	if len(in)+len(out) > 128 {
		refuse("a function with more than 128 parameters and results", "pass a struct")
	}
	return reflect.FuncOf(in, out, sig.Variadic())
}

// compiled returns t if it is a named type that only the library can compile. An
// instance of a generic type is one if it has methods.
func compiled(t types.Type) *types.Named {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || cell.IsOwn(named.Obj()) || named.TypeArgs().Len() > 0 && named.NumMethods() == 0 {
		return nil
	}
	return named
}

func (u *unit) namedRep(t *types.Named) reflect.Type {
	switch {
	case t == errorType:
		return reflect.TypeFor[error]()
	case compiled(t) != nil && t.TypeArgs().Len() > 0:
		return u.libraryInstance(t)
	case compiled(t) != nil:
		return u.libraryType(t.Obj())
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		// Only the library's own Pair[int] makes a []Pair[int] that its functions take.
		if !cell.IsOwn(t.Obj()) && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
			if rep, ok := u.library.Type(t.Obj().Pkg().Path(), nameWithArguments(t)); ok {
				return rep
			}
		}
		return u.structRep(s)
	}
	return u.underlyingRep(t)
}

func (u *unit) libraryInstance(t *types.Named) reflect.Type {
	rep, ok := u.library.Type(t.Obj().Pkg().Path(), nameWithArguments(t))
	if !ok {
		wayRound := u.genericAdvice(t.Obj().Pkg(), "use a type of your own, or atomic.Value",
			"declare an alias of it, with its type arguments, in a local package")
		refuse("the library's generic type "+t.Obj().Pkg().Name()+"."+t.Obj().Name(), wayRound)
	}
	return rep
}

func (u *unit) libraryType(obj *types.TypeName) reflect.Type {
	path := obj.Pkg().Path()
	if rep, ok := u.library.Type(path, obj.Name()); ok {
		return rep
	}
	// An unexported type is found as that of a variable or of a result.
	for _, name := range obj.Pkg().Scope().Names() {
		v, ok := u.library.Value(path, name)
		if !ok {
			continue
		}
		candidates := []reflect.Type{v.Type()}
		if v.Kind() == reflect.Func {
			candidates = slices.Collect(v.Type().Outs())
		}
		for _, rep := range candidates {
			for rep.Kind() == reflect.Pointer && rep.Name() == "" {
				rep = rep.Elem()
			}
			if rep.PkgPath() == path && rep.Name() == obj.Name() {
				return rep
			}
		}
	}
	refuse("the library's type "+obj.Pkg().Name()+"."+obj.Name(), "do without what has it")
	return nil
}

// libraryStruct returns the library's type that has s as its underlying type.
func libraryStruct(s *types.Struct) *types.TypeName {
	if s.NumFields() == 0 || cell.IsOwn(s.Field(0)) {
		return nil
	}
	scope := s.Field(0).Pkg().Scope()
	for _, name := range scope.Names() {
		if obj, ok := scope.Lookup(name).(*types.TypeName); ok && !obj.IsAlias() && obj.Type().Underlying() == s {
			return obj
		}
	}
	return nil
}

// fieldName returns the name of a field in its struct's representation.
func fieldName(s *types.Struct, i int) string {
	if f := s.Field(i); f.Exported() {
		return f.Name()
	}
	return fmt.Sprintf("Xʹ%d", i)
}

// fieldNameIn is fieldName for a given representation, which may be the native one of a compiled cell.
func fieldNameIn(rep reflect.Type, s *types.Struct, i int) string {
	if cell.IsOwn(s.Field(i)) {
		return rep.Field(i).Name
	}
	return fieldName(s, i)
}

// structRep represents a struct. Those with the same fields share one
// representation, so that converting between them, or their pointers, is free.
func (u *unit) structRep(s *types.Struct) reflect.Type {
	if obj := libraryStruct(s); obj != nil {
		return u.rep(obj.Type())
	}
	var shape strings.Builder
	for i := range s.NumFields() {
		fmt.Fprintf(&shape, "%s %s;", fieldName(s, i), u.key(s.Field(i).Type()))
	}
	return u.remember(shape.String(), func() reflect.Type { return u.newStruct(s) })
}

// native reports whether values of type t go into interfaces as they are.
func (u *unit) native(t types.Type) bool { return u.faithful(t) && !shim.Boxed(t) }

// faithful reports whether t's representation is t itself.
func (u *unit) faithful(t types.Type) bool {
	if u.compiledType(t) != nil {
		return true
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return compiled(t) != nil
	case *types.Map:
		return u.faithful(t.Key()) && u.faithful(t.Elem())
	case interface{ Elem() types.Type }:
		return u.faithful(t.Elem())
	case *types.Signature:
		return u.faithful(t.Params()) && u.faithful(t.Results())
	case *types.Tuple:
		return !lists.Any(t.Variables(), func(v *types.Var) bool { return !u.faithful(v.Type()) })
	case *types.Interface:
		return t.NumMethods() == 0
	case *types.Struct:
		return t.NumFields() == 0
	}
	return true
}
