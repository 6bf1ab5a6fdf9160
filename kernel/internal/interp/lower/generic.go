package lower

// A generic function is lowered once for each list of type arguments, with those
// put in for its parameters.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A substitution maps the types in one generic function to those of an instance.
type substitution struct {
	unit      *unit
	within    ast.Node
	arguments []types.Type
	done      map[types.Type]types.Type
	locals    map[string]*types.Named
}

func (u *unit) newSubstitution(fn *cell.Function, arguments []types.Type) *substitution {
	if len(arguments) == 0 {
		return nil
	}
	s := &substitution{u, fn.Syntax, arguments, map[types.Type]types.Type{}, map[string]*types.Named{}}
	params := fn.Object.Signature().TypeParams()
	if params.Len() == 0 {
		params = fn.Object.Signature().RecvTypeParams()
	}
	for i, t := range arguments {
		s.done[params.At(i)] = t
	}
	return s
}

func typeArguments(t types.Type) []types.Type {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return slices.Collect(named.TypeArgs().Types())
	}
	return nil
}

func (u *unit) keys(list []types.Type) string {
	return "[" + lists.Join(list, "", func(t types.Type) string { return u.key(t) + ";" }) + "]"
}

// apply returns t with the type arguments put in. A nil substitution has none.
func (s *substitution) apply(t types.Type) types.Type {
	t = types.Unalias(t)
	if s == nil || t == nil {
		return t
	}
	result, ok := s.done[t]
	if !ok {
		result = s.rebuild(t)
		s.done[t] = result
	}
	return result
}

func (s *substitution) rebuild(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Pointer:
		return types.NewPointer(s.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(s.apply(t.Elem()))
	case *types.Array:
		return types.NewArray(s.apply(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(s.apply(t.Key()), s.apply(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), s.apply(t.Elem()))
	case *types.Tuple:
		return s.tuple(t)
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, s.tuple(t.Params()), s.tuple(t.Results()), t.Variadic())
	case *types.Struct:
		return s.structure(t)
	case *types.Interface:
		methods := lists.Map(slices.Collect(t.Methods()), func(m *types.Func) *types.Func {
			return types.NewFunc(m.Pos(), m.Pkg(), m.Name(), s.rebuild(m.Type()).(*types.Signature))
		})
		return types.NewInterfaceType(methods, nil).Complete()
	case *types.Named:
		return s.named(t)
	}
	return t
}

func (s *substitution) tuple(t *types.Tuple) *types.Tuple {
	param := func(v *types.Var) *types.Var { return types.NewParam(v.Pos(), v.Pkg(), v.Name(), s.apply(v.Type())) }
	return types.NewTuple(lists.Map(slices.Collect(t.Variables()), param)...)
}

func (s *substitution) structure(t *types.Struct) types.Type {
	if libraryStruct(t) != nil {
		return t
	}
	fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), s.apply(f.Type()), f.Embedded()), t.Tag(i)
	}
	return types.NewStruct(fields, tags)
}

func (s *substitution) named(t *types.Named) types.Type {
	obj, arguments := t.Obj(), lists.Map(typeArguments(t), s.apply)
	if cell.IsOwn(obj) && within(s.within, obj) {
		// A type declared in the function is a different one in each instance.
		key := s.unit.key(t.Origin()) + s.unit.keys(s.arguments) + s.unit.keys(arguments)
		if local := s.locals[key]; local != nil {
			return local
		}
		name := obj.Name() + strings.Replace(argumentNames(s.arguments)+argumentNames(arguments), "][", ";", min(1, len(arguments)))
		local := types.NewNamed(types.NewTypeName(obj.Pos(), obj.Pkg(), name, nil), nil, nil)
		s.locals[key] = local
		s.unit.cell.Keys.Assign(local, key)
		local.SetUnderlying(s.apply(t.Underlying()))
		return local
	}
	if len(arguments) == 0 {
		return t
	}
	instance, err := types.Instantiate(s.unit.instances, t.Origin(), arguments, false)
	if err != nil {
		panic(err)
	}
	return instance
}

// A genericPackage is our source for a standard package's generic functions.
type genericPackage struct {
	info      *types.Info
	functions map[string]*cell.Function
}

// genericPrefix sets the paths of our sources apart from the real packages'.
const genericPrefix = "generic/"

// generic returns our source for a library's function, or nil.
func (l *Linker) generic(fn *types.Func) (*cell.Function, *types.Info) {
	path := strings.TrimPrefix(fn.Pkg().Path(), genericPrefix)
	if l.generics[path] == nil {
		source, ok := l.library.GenericSource(path)
		if !ok {
			return nil, nil
		}
		l.generics[path] = l.loadGenerics(path, source)
	}
	return l.generics[path].functions[fn.Name()], l.generics[path].info
}

func (l *Linker) loadGenerics(path, source string) *genericPackage {
	g := &genericPackage{info: cell.NewInfo(), functions: map[string]*cell.Function{}}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if err == nil {
		_, err = (&types.Config{Importer: l.library}).Check(genericPrefix+path, fset, []*ast.File{file}, g.info)
	}
	if err != nil {
		panic(err)
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			obj := g.info.Defs[fn.Name].(*types.Func)
			g.functions[obj.Name()] = &cell.Function{Object: obj, Syntax: fn, Small: cell.IsSmall(fn)}
		}
	}
	return g
}
