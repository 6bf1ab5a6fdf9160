package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// hiddenPrefix starts the names that preludes use and that no user can write.
const hiddenPrefix = "·"

// A typeWriter turns a variable's or a constant's type back into syntax, for a prelude.
// The notebook's own types are written by name, since each check makes them anew.
type typeWriter struct {
	scope *Scope
	bound bindings
	own   []*types.TypeName // the notebook's types that were met
}

// bind makes an object with a new generated name, and returns that name.
func (s *typeWriter) bind(object func(name string) types.Object) *ast.Ident {
	obj := object(hiddenPrefix + s.scope.newID())
	s.bound.objects = append(s.bound.objects, obj)
	return ast.NewIdent(obj.Name())
}

// foreign returns a generated name for a type that no cell declared. Such a type is the
// same object in every check.
func (s *typeWriter) foreign(t types.Type) ast.Expr {
	return s.bind(func(name string) types.Object { return types.NewTypeName(token.NoPos, nil, name, t) })
}

// write returns syntax that denotes t.
func (s *typeWriter) write(t types.Type) ast.Expr {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return &ast.StarExpr{X: s.write(t.Elem())}
	case *types.Slice:
		return &ast.ArrayType{Elt: s.write(t.Elem())}
	case *types.Array:
		return &ast.ArrayType{Len: &ast.BasicLit{Kind: token.INT, Value: fmt.Sprint(t.Len())}, Elt: s.write(t.Elem())}
	case *types.Map:
		return &ast.MapType{Key: s.write(t.Key()), Value: s.write(t.Elem())}
	case *types.Chan:
		dirs := [...]ast.ChanDir{types.SendRecv: ast.SEND | ast.RECV, types.SendOnly: ast.SEND, types.RecvOnly: ast.RECV}
		return &ast.ChanType{Dir: dirs[t.Dir()], Value: s.write(t.Elem())}
	case *types.Signature:
		return &ast.FuncType{Params: s.tuple(t.Params(), t.Variadic()), Results: s.tuple(t.Results(), false)}
	case *types.Struct:
		return s.structure(t)
	case *types.Interface:
		method := func(i int) *ast.Field { return named(t.Method(i).Name(), s.write(t.Method(i).Type())) }
		return &ast.InterfaceType{Methods: &ast.FieldList{List: lists.Of(t.NumMethods(), method)}}
	case *types.Named:
		var base ast.Expr = ast.NewIdent(t.Obj().Name())
		if IsOwn(t.Obj()) {
			s.own = append(s.own, t.Obj())
		} else {
			base = s.foreign(t.Origin())
		}
		if t.TypeArgs().Len() == 0 {
			return base
		}
		return &ast.IndexListExpr{X: base, Indices: lists.Map(slices.Collect(t.TypeArgs().Types()), s.write)}
	default:
		return s.foreign(t)
	}
}

func named(name string, t ast.Expr) *ast.Field {
	return &ast.Field{Names: []*ast.Ident{ast.NewIdent(name)}, Type: t}
}

func (s *typeWriter) tuple(vars *types.Tuple, variadic bool) *ast.FieldList {
	list := &ast.FieldList{}
	for i := range vars.Len() {
		t := s.write(vars.At(i).Type())
		if slice, ok := t.(*ast.ArrayType); ok && variadic && i == vars.Len()-1 {
			t = &ast.Ellipsis{Elt: slice.Elt}
		}
		list.List = append(list.List, &ast.Field{Type: t})
	}
	return list
}

func (s *typeWriter) structure(t *types.Struct) ast.Expr {
	fields := &ast.FieldList{}
	for i := range t.NumFields() {
		f := t.Field(i)
		if !IsOwn(f) {
			return s.foreign(t)
		}
		field := named(f.Name(), s.write(f.Type()))
		if f.Embedded() {
			field = &ast.Field{Type: s.embedded(f.Type(), field.Type)}
		}
		if tag := t.Tag(i); tag != "" {
			field.Tag = &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(tag)}
		}
		fields.List = append(fields.List, field)
	}
	return &ast.StructType{Fields: fields}
}

// embedded rewrites the syntax of an embedded field's type to use the type's real name,
// which is also the field's.
func (s *typeWriter) embedded(t types.Type, written ast.Expr) ast.Expr {
	switch t := t.(type) {
	case *types.Pointer:
		star := written.(*ast.StarExpr)
		star.X = s.embedded(t.Elem(), star.X)
	case *types.Basic:
		return ast.NewIdent(t.Name())
	case interface{ Obj() *types.TypeName }:
		obj := t.Obj()
		var name ast.Expr = ast.NewIdent(obj.Name())
		if IsOwn(obj) {
			s.own = append(s.own, obj)
		} else if obj.Pkg() != nil {
			name = &ast.SelectorExpr{X: ast.NewIdent(s.bound.bindPackage(obj.Pkg())), Sel: ast.NewIdent(obj.Name())}
		}
		if instance, ok := written.(*ast.IndexListExpr); ok {
			instance.X = name
			return instance
		}
		return name
	}
	return written
}

// bindPackage returns a name for a package that no later cell can take.
func (b *bindings) bindPackage(pkg *types.Package) string {
	if b.packages == nil {
		b.packages = map[string]*types.Package{}
	}
	b.packages[hiddenPrefix+pkg.Path()] = pkg
	return hiddenPrefix + pkg.Path()
}

// value returns the syntax that declares a variable or a constant again.
func (s *typeWriter) value(obj types.Object) ast.Decl {
	spec := &ast.ValueSpec{Names: []*ast.Ident{ast.NewIdent(obj.Name())}}
	decl := &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{spec}}
	c, isConst := obj.(*types.Const)
	if !isConst {
		spec.Type = s.write(obj.Type())
		return decl
	}
	decl.Tok = token.CONST
	var value ast.Expr = s.bind(func(name string) types.Object {
		return types.NewConst(token.NoPos, nil, name, c.Type().Underlying(), c.Val())
	})
	if _, isNamed := types.Unalias(c.Type()).(*types.Named); isNamed {
		value = &ast.CallExpr{Fun: s.write(c.Type()), Args: []ast.Expr{value}}
	}
	spec.Values = []ast.Expr{value}
	return decl
}
