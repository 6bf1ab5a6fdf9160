package cell

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

var errorType = types.Universe.Lookup("error").Type()

// declare gives each object of a type check its Decl: the existing one for an object
// of the prelude, and a new one for an object that the cell declares.
func (u *Unit) declare(c *checker, wrapper *ast.FuncDecl, shared map[string]*Decl) {
	var finish []func() // needs are taken once all fingerprints are known
	for _, d := range c.prelude.sorted() {
		fn, isFunc := d.syntax.(*ast.FuncDecl)
		switch {
		case shared[d.Name] != nil || d.Kind == Import:
		case !isFunc:
			u.decls[u.Package.Scope().Lookup(d.Name)] = d
		case c.prelude.outdatedMethods[d.Name] != "" && !c.prelude.hasBody(d):
			finish = append(finish, u.declareFunc(d.Name, withoutBody(fn), d.Source, c.prelude.outdatedMethods[d.Name]))
		case c.prelude.recompiled[d.Name] && c.prelude.hasBody(d):
			finish = append(finish, u.declareFunc(d.Name, fn, d.Source, d.broken))
		default:
			u.decls[u.Info.Defs[fn.Name]] = d
			if c.prelude.hasBody(d) {
				u.addFunction(fn, d.Source, d.small)
			}
		}
	}
	for _, param := range wrapper.Type.Params.List {
		u.decls[u.Info.Defs[param.Names[0]]] = c.prelude.chosen[param.Names[0].Name]
	}
	eachName(c.declarations, func(name string, id *ast.Ident, group *ast.GenDecl, node ast.Node) {
		if fn, ok := node.(*ast.FuncDecl); ok {
			finish = append(finish, u.declareFunc(name, fn, c.source, ""))
		} else if obj := u.Info.Defs[id]; obj != nil {
			finish = append(finish, u.declareSpec(obj, group, node.(ast.Spec)))
		}
	})
	for _, def := range c.definitions {
		if obj, ok := u.Info.Defs[def.name].(*types.Var); ok {
			finish = append(finish, u.define(obj, def.statement))
		}
	}
	for name, d := range u.latestVariables() {
		if shared[name] != nil {
			u.decls[u.Package.Scope().Lookup(name)] = d
		}
	}
	delete(u.decls, nil)
	for _, f := range finish {
		f()
	}
	u.findEntries(c)
	u.findBlocks(c.syntax)
}

// findEntries finds the cell's init and main functions.
func (u *Unit) findEntries(c *checker) {
	for _, decl := range c.declarations {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Recv != nil || u.Info.Defs[fn.Name] == nil {
			continue
		}
		switch fn.Name.Name {
		case "init":
			u.Inits = append(u.Inits, u.addFunction(fn, c.source, false))
		case "main":
			if _, called := mentions(c.body)["main"]; !called {
				obj, _ := u.Info.Defs[fn.Name].(*types.Func)
				u.Main = u.functions[obj]
			}
		}
	}
}

func (u *Unit) addFunction(fn *ast.FuncDecl, source *Source, small bool) *Function {
	obj, _ := u.Info.Defs[fn.Name].(*types.Func)
	u.functions[obj] = &Function{Object: obj, Syntax: fn, Source: source, Small: small}
	return u.functions[obj]
}

func (u *Unit) newDecl(obj types.Object, name string, kind Kind, t types.Type) *Decl {
	d := &Decl{Name: name, Kind: kind, Source: u.Source, typeKey: u.Keys.Of(obj.Type())}
	d.tracked = depend.Decl{Cell: u.Source.Cell(), Fingerprint: string(kind) + " " + d.typeKey}
	d.tracked.Overrides = !u.Standalone && overrides(name, obj)
	d.Type = types.TypeString(t, func(p *types.Package) string {
		if p == u.Package {
			return ""
		}
		return p.Name()
	})
	u.decls[obj] = d
	return d
}

// overrides reports whether code that uses a predeclared name could mean obj instead.
// It could mean a function called max, but not a number.
func overrides(name string, obj types.Object) bool {
	switch predeclared := types.Universe.Lookup(name).(type) {
	case nil:
		return false
	case *types.Builtin:
		_, callable := obj.Type().Underlying().(*types.Signature)
		return callable
	default:
		return reflect.TypeOf(predeclared) == reflect.TypeOf(obj)
	}
}

func (u *Unit) declareFunc(name string, fn *ast.FuncDecl, source *Source, broken string) (finish func()) {
	obj, ok := u.Info.Defs[fn.Name].(*types.Func)
	if !ok || obj.Type() == nil || fn.Body == nil {
		return func() {}
	}
	sig := obj.Signature()
	d := u.newDecl(obj, name, Func, sig)
	d.Source, d.tracked.Cell, d.Doc, d.syntax = source, source.Cell(), fn.Doc.Text(), fn
	if earlier := u.scope.decls[name]; earlier != nil && earlier.Source == source { // It is only compiled again.
		d.tracked.Cell, d.tracked.Overrides = earlier.tracked.Cell, earlier.tracked.Overrides
	}
	d.broken = broken
	d.generic = sig.TypeParams().Len() > 0 || sig.RecvTypeParams().Len() > 0
	d.small = name != "main" && IsSmall(fn) && (!source.Compile || IsStraight(u.Info, fn)) // Native calls and loops are quicker.
	if sig.Recv() != nil {
		d.tracked.Fingerprint += " of " + u.Keys.Of(sig.Recv().Type())
	}
	u.pending = append(u.pending, d)
	if function := u.addFunction(fn, source, d.small); !d.generic {
		u.Funcs = append(u.Funcs, function)
	}
	return func() {
		d.tracked.Header, d.headerBuiltins = u.needs(withoutBody(fn)), u.builtins(withoutBody(fn))
		d.tracked.Body, d.bodyBuiltins = u.needs(fn.Body), u.builtins(fn.Body)
		d.code = u.functionCode(name, sig, fn)
		fingerprints := slices.Sorted(maps.Values(u.needs(fn)))
		text := source.Text[source.Offset(fn.Pos()):max(source.Offset(fn.Pos()), source.Offset(fn.End()))]
		d.tracked.CodeFingerprint = digest(withoutLayout(text) + strings.Join(fingerprints, "\n"))
	}
}

func (u *Unit) declareSpec(obj types.Object, group *ast.GenDecl, spec ast.Spec) (finish func()) {
	if obj.Type() == nil {
		return func() {}
	}
	var d *Decl
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		d = u.newDecl(obj, obj.Name(), Type, obj.Type().Underlying())
		d.Doc = cmp.Or(spec.Doc, spec.Comment, group.Doc).Text()
		d.syntax = &ast.GenDecl{TokPos: spec.Pos(), Tok: token.TYPE, Specs: []ast.Spec{spec}}
		d.tracked.Type, d.tracked.Constant = true, spec.Assign.IsValid()
		finish = func() { d.tracked.Header, d.headerBuiltins = u.needs(spec), u.builtins(spec) }
	case *ast.ValueSpec:
		d, finish = u.declareValue(obj, nil)
		d.Doc = cmp.Or(spec.Doc, spec.Comment, group.Doc).Text()
		if v, ok := obj.(*types.Var); ok {
			u.Globals = append(u.Globals, v)
			u.initializers[d] = initializerOf(obj.Name(), spec)
			break
		}
		// A constant is outdated with those that it was computed from.
		takeTypes, values := finish, lastValues(group, spec)
		finish = func() {
			takeTypes()
			maps.Copy(d.tracked.Header, u.needs(values))
		}
	}
	u.pending = append(u.pending, d)
	return finish
}

// lastValues returns the specification whose expressions give spec its values.
func lastValues(group *ast.GenDecl, spec *ast.ValueSpec) *ast.ValueSpec {
	for i := slices.Index(group.Specs, ast.Spec(spec)); len(spec.Values) == 0 && i > 0; i-- {
		spec = group.Specs[i-1].(*ast.ValueSpec)
	}
	return spec
}

// define declares a statement's variable. Like declareFunc and declareSpec, it returns
// a function that records its needs, to be called once all fingerprints are known.
func (u *Unit) define(obj *types.Var, statement ast.Stmt) (finish func()) {
	previous := u.scope.lastDeclared(obj.Name())
	for _, earlier := range u.variables {
		if earlier.Name == obj.Name() {
			previous = earlier
		}
	}
	d, finish := u.declareValue(obj, previous)
	if stmt, ok := statement.(*ast.DeclStmt); ok {
		d.Doc = stmt.Decl.(*ast.GenDecl).Doc.Text()
	}
	u.initializers[d] = initializerOf(obj.Name(), statement)
	u.variables = append(u.variables, d)
	u.Defines[statement] = append(u.Defines[statement], d)
	return finish
}

// declareValue declares a constant or a variable. A variable shares its storage with
// the previous declaration of its name, if that has the same type.
func (u *Unit) declareValue(obj types.Object, previous *Decl) (d *Decl, finish func()) {
	if c, ok := obj.(*types.Const); ok {
		d = u.newDecl(obj, obj.Name(), Const, types.Default(obj.Type()))
		d.tracked.Fingerprint += " = " + c.Val().ExactString()
		d.tracked.Constant = true
	} else {
		d = u.newDecl(obj, obj.Name(), Var, obj.Type())
		d.traits, d.tracked.Remake = traitsOf(obj.Type()), u.scope.remakeOf(d.Name)
		d.holdsCode = holds[*types.Signature](obj.Type(), isVisible) || d.traits.ShowsInterfaces && !types.Identical(obj.Type(), errorType)
		d.tracked.ID = u.scope.newID()
		// Cells' code points to the storage, so the fingerprint identifies that too.
		if previous != nil && previous.Kind == Var && previous.typeKey == d.typeKey {
			d.Variable, d.tracked.Fingerprint = previous.Variable, previous.tracked.Fingerprint
		} else {
			d.Variable, d.tracked.Fingerprint = &Variable{}, d.tracked.Fingerprint+" at "+d.tracked.ID
		}
	}
	s := typeWriter{scope: u.scope}
	d.syntax = s.value(obj)
	d.bound = s.bound
	return d, func() {
		d.tracked.Header = Needs{}
		for _, name := range s.own {
			u.need(d.tracked.Header, name)
		}
		d.tracked.TypeNeeds = maps.Clone(d.tracked.Header)
	}
}
