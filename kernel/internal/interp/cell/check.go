package cell

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// goVersion is the language of cells, whichever Go the kernel was built with.
const goVersion = "go1.26"

// Check reads a cell and checks it against the scope, which it leaves as it is.
// The error is of type [Errors].
func (s *Scope) Check(source *Source) (_ *Unit, err error) {
	defer func() {
		// go/types has been seen to panic, and that must not cost the variables.
		if v := recover(); v != nil {
			workaround := fmt.Sprintf("write it another way, and please report it (the type checker failed: %v)", v)
			err = Errors{{Position: source.at(0), Message: Unsupported("this code", workaround), Unsupported: true}}
		}
	}()
	s.identify(source)
	parsed, errs := parse(s.library.FileSet(), source)
	if len(errs) > 0 {
		return nil, errs
	}
	if source.Compile {
		s.compiled = append(s.compiled, source)
	}
	if parsed.program {
		// A program that compiles on its own does not see earlier cells.
		unit, errs := newChecker(s, parsed, true).run()
		if errs == nil && (parsed.hasPackage || !s.meansOtherwise(unit)) {
			return unit, nil
		}
	}
	retried := s.retried(parsed)
	for _, d := range retried {
		s.decls[d.Name] = d
		defer delete(s.decls, d.Name)
	}
	unit, errs := newChecker(s, parsed, false).run()
	if errs != nil {
		return nil, errs
	}
	unit.pending = append(unit.pending, retried...)
	return unit, nil
}

// meansOtherwise reports whether a unit that was checked on its own takes a name for
// Go's, or for a built-in package, that earlier cells have given another meaning.
func (s *Scope) meansOtherwise(u *Unit) bool {
	for id, obj := range u.Info.Uses {
		d := s.decls[id.Name]
		pkg, isPackage := obj.(*types.PkgName)
		switch {
		case d == nil:
		case obj.Parent() == types.Universe && d.tracked.Overrides:
			return true
		case isPackage && d.Kind == Import && s.library.ImportPath(pkg.Imported().Path()) != d.Type &&
			!slices.ContainsFunc(u.pending, func(own *Decl) bool { return own.Name == id.Name }):
			return true
		}
	}
	return false
}

// Probe is Check for a cell that is being typed. It ignores errors, and its
// unit must not be run or committed. Syntax so broken that go/types panics gives the
// unit of an empty cell.
func (s *Scope) Probe(source *Source) (unit *Unit) {
	defer func() {
		if source.Text != "" && recover() != nil {
			unit = s.Probe(&Source{Name: source.Name, Line: source.Line})
		}
	}()
	s.identify(source)
	parsed, _ := parse(s.library.FileSet(), source)
	c := newChecker(s, parsed, false)
	c.lenient = true
	unit, _ = c.run()
	return unit
}

// Release frees what the file set holds of a unit from [Scope.Probe], so that the set
// does not grow with every key that is pressed.
func (s *Scope) Release(unit *Unit) {
	fset := s.library.FileSet()
	for _, file := range unit.Files {
		if f := fset.File(file.FileStart); f != nil {
			fset.RemoveFile(f)
		}
	}
}

// A checker checks one cell.
type checker struct {
	*syntax
	scope   *Scope // what the cell sees: empty for a standalone program
	target  *Scope // what the cell will add to
	lenient bool   // for Probe: go on in spite of errors

	imported   []*Decl
	dotImports []*types.Package
	removed    map[string]*depend.Loss // see Unit.removed
	prelude    *prelude
	errors     Errors
}

func newChecker(s *Scope, parsed *syntax, standalone bool) *checker {
	c := &checker{syntax: parsed, scope: s, target: s}
	if standalone {
		c.scope = NewScope(s.library)
	}
	c.dotImports = slices.Clone(c.scope.dotImports)
	for _, spec := range parsed.imports {
		c.readImport(spec)
	}
	for _, decl := range parsed.declarations {
		// go/types allows it, for functions written in assembly.
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body == nil {
			c.errors = append(c.errors, &Error{Position: c.source.Position(fn.Name.Pos()), Message: "missing function body"})
		}
	}
	replaced := map[string]bool{}
	for _, d := range c.imported {
		replaced[d.Name] = true
	}
	eachName(parsed.declarations, func(name string, _ *ast.Ident, _ *ast.GenDecl, _ ast.Node) { replaced[name] = true })
	c.removed = s.removedBy(parsed, replaced)
	for name := range c.removed {
		replaced[name] = true
	}
	c.prelude = newPrelude(c.scope, replaced)
	c.prelude.allBodies = parsed.source.Watched != nil
	return c
}

func (c *checker) readImport(spec *ast.ImportSpec) {
	path, _ := strconv.Unquote(spec.Path.Value)
	if !slices.Contains(c.scope.library.Paths(), path) {
		message := Unsupported("package "+spec.Path.Value, importAdvice(path))
		c.errors = append(c.errors, &Error{Position: c.source.Position(spec.Path.Pos()), Message: message, Unsupported: true})
		return
	}
	pkg := c.load(path)
	name := pkg.Name()
	if spec.Name != nil {
		name = spec.Name.Name
	}
	switch name {
	case "_":
	case ".":
		c.dotImports = append(slices.DeleteFunc(c.dotImports, func(p *types.Package) bool { return p == pkg }), pkg)
	default:
		c.imported = append(c.imported, &Decl{
			Name: name, Kind: Import, Type: path, Source: c.source,
			tracked: depend.Decl{Cell: c.source.Cell(), Fingerprint: string(Import)},
		})
	}
}

func (c *checker) load(path string) *types.Package {
	pkg, err := c.scope.library.Import(path)
	if err != nil {
		panic(err) // readImport has checked that the library has it.
	}
	return pkg
}

// run checks the cell, as often as it takes to settle its prelude, the order of its
// var statements, and the types of the variables that its declarations use.
func (c *checker) run() (*Unit, Errors) {
	if c.errors != nil && !c.lenient {
		return nil, c.errors
	}
	// Variables are the statements' locals. If declarations use them too, one pass
	// learns their types, and the next declares them in the package; see shared.go.
	inDeclarations := mentions(c.declarations...)
	shares := slices.ContainsFunc(c.definitions, func(d definition) bool {
		_, used := inDeclarations[d.name.Name]
		return used
	})
	names := mentions(c.body)
	for name, selected := range inDeclarations {
		names[name] = names[name] || selected
	}
	for _, name := range c.source.Watched {
		if _, isMentioned := names[name]; !isMentioned {
			names[name] = false
		}
	}
	var shared map[string]*Decl
	for skipBodies, passes := shares, 0; ; {
		c.prelude.choose(names)
		unit, found := c.check(names, skipBodies, shared)
		if c.resolveForwardUses(unit.Info, found) {
			continue
		}
		start, end := unit.views()
		running := sync.OnceValue(unit.running)
		declared := func(name string) bool { return unit.Package.Scope().Lookup(name) != nil }
		if c.prelude.excludeOutdated(start, end, running, declared) {
			continue
		}
		errs, inPrelude := c.ownErrors(unit, slices.Concat(found, c.prelude.mistakenForBuiltins(unit.Info), c.earlyUses(unit, shared)))
		variables := unit.latestVariables()
		if errs != nil {
			maps.DeleteFunc(variables, hasInvalidType)
		}
		switch unsettled := retyped(shared, variables); {
		case inPrelude: // Check again without the declaration at fault.
		case shares && unsettled != "":
			if passes++; passes > len(c.definitions)+1 {
				return unit, c.typeCycle(unsettled)
			}
			skipBodies, shared = skipBodies && errs != nil, variables
		case skipBodies && (errs == nil || c.lenient):
			skipBodies = false
		case errs != nil || c.lenient:
			return unit, errs
		default:
			if errs := unit.checkCompiled(c.syntax); errs != nil {
				return unit, errs
			}
			return unit, unit.planVariables(c.syntax)
		}
	}
}

// check runs the type checker once. names holds the identifiers in the cell, as mentions
// returns them, and shared the variables to declare in the package.
func (c *checker) check(names map[string]bool, skipBodies bool, shared map[string]*Decl) (*Unit, []types.Error) {
	unit := newUnit(c)
	file := &ast.File{Name: ast.NewIdent(packagePath)}
	wrapper := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: &ast.BlockStmt{
		Lbrace: c.body.Lbrace, List: []ast.Stmt{c.body}, Rbrace: c.body.Rbrace,
	}}
	for _, d := range c.prelude.sorted() {
		switch {
		case d.Kind == Import:
			continue
		case shared[d.Name] == nil:
			file.Decls = append(file.Decls, c.prelude.syntax(d))
		case d.Kind == Var:
			// Statements see the old variable until they declare the new one.
			param := named(d.Name, d.syntax.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Type)
			wrapper.Type.Params.List = append(wrapper.Type.Params.List, param)
		}
		unit.bind(d.bound)
	}
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		file.Decls = append(file.Decls, shared[name].syntax)
		unit.bind(shared[name].bound)
	}
	for _, decl := range c.declarations {
		if fn, ok := decl.(*ast.FuncDecl); ok && skipBodies {
			decl = withoutBody(fn)
		}
		file.Decls = append(file.Decls, decl)
	}
	file.Decls = append(file.Decls, wrapper)
	c.bindImports(unit.Package, names, shared)

	var found []types.Error
	config := &types.Config{
		GoVersion: goVersion,
		Sizes:     types.SizesFor("gc", runtime.GOARCH),
		Error: func(err error) {
			if e, ok := errors.AsType[types.Error](err); ok {
				found = append(found, e)
			}
		},
	}
	_ = types.NewChecker(config, c.scope.library.FileSet(), unit.Package, unit.Info).Files([]*ast.File{file})
	unit.declare(c, wrapper, shared)
	return unit, found
}

// bindImports gives a meaning to the names that no cell declares: an explicit
// import, or else a package of the library.
func (c *checker) bindImports(pkg *types.Package, names map[string]bool, shared map[string]*Decl) {
	bind := func(name, path string) {
		pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, name, c.load(path)))
	}
	for _, d := range slices.Backward(c.imported) {
		bind(d.Name, d.Type)
	}
	for name, selected := range names {
		d := c.scope.decls[name]
		_, removed := c.removed[name]
		if removed {
			d = nil
		}
		switch {
		case c.prelude.replaced[name] && !removed || shared[name] != nil:
		case d != nil && d.Kind == Import:
			bind(name, d.Type)
		case d == nil:
			for _, imported := range c.dotImports {
				if obj := imported.Scope().Lookup(name); obj != nil && obj.Exported() {
					pkg.Scope().Insert(obj)
				}
			}
			if path, ok := c.scope.library.PathOf(name); ok && selected {
				bind(name, path)
			}
		}
	}
}

// ownErrors returns the errors that are the cell's own. If one is in the prelude
// instead, it leaves the declaration at fault out, and reports that.
func (c *checker) ownErrors(unit *Unit, found []types.Error) (errs Errors, inPrelude bool) {
	var consequences Errors
	for _, e := range found {
		switch {
		case c.ignored(e):
		case !c.source.contains(e.Pos):
			if c.prelude.excludeAt(func(n ast.Node) bool { return n.Pos() <= e.Pos && e.Pos <= n.End() }) {
				return nil, true
			}
			consequences = append(consequences, &Error{Position: c.source.at(0), Message: e.Msg})
		default:
			advice, explained := c.prelude.explain(e.Msg)
			if !explained {
				advice, explained = c.explainGone(unit, e.Msg)
			}
			err := &Error{Position: c.source.Position(e.Pos), Message: advice.Text + c.hint(unit.Package, advice.Text), Rerun: advice.Rerun}
			if !explained {
				errs = append(errs, err)
			} else if !slices.ContainsFunc(consequences, func(earlier *Error) bool { return earlier.Message == err.Message }) {
				consequences = append(consequences, err)
			}
		}
	}
	slices.SortStableFunc(errs, func(a, b *Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return append(errs, consequences...), false
}

// ignored reports whether to ignore an error: an unused variable, an unused final
// expression, or the continuation of another error.
func (c *checker) ignored(e types.Error) bool {
	if strings.HasPrefix(e.Msg, "\t") || e.Soft && strings.Contains(e.Msg, "declared and not used") {
		return true
	}
	final := c.final()
	return final != nil && strings.HasSuffix(e.Msg, " is not used") && e.Pos == final.Pos()
}

// eachName visits the names that declarations put in a scope, each with its
// group, if any, and its function or specification.
func eachName(decls []ast.Decl, visit func(name string, id *ast.Ident, group *ast.GenDecl, node ast.Node)) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if name := funcName(decl); decl.Name.Name != "_" && name != "init" {
				visit(name, decl.Name, nil, decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				var ids []*ast.Ident
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					ids = append(ids, spec.Name)
				case *ast.ValueSpec:
					ids = spec.Names
				}
				for _, id := range ids {
					if id.Name != "_" {
						visit(id.Name, id, decl, spec)
					}
				}
			}
		}
	}
}
