package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// A Unit is a checked cell.
type Unit struct {
	Source  *Source
	Package *types.Package
	Info    *types.Info
	Keys    Keys
	// Files are the cell's syntax trees: its imports, its declarations, and a
	// function around its statements. Only the last is sure to be there.
	Files []*ast.File

	// Program says that the cell is a Go file with a main function.
	Program bool
	// Standalone says that it is a program that sees no earlier cell.
	Standalone bool
	// Funcs are the functions to compile: the cell's, and any earlier ones that
	// hold the code of a function that it replaces.
	Funcs []*Function
	// Inits and Main run around the statements. Main is nil if there is none, or
	// if the statements call it.
	Inits []*Function
	Main  *Function
	// Globals are the variables of a program.
	Globals []*types.Var
	// Statements are in the order in which they run, with one variable or one
	// multi-valued initializer to each var statement.
	Statements []ast.Stmt
	// Result is the statement whose value is shown, or nil.
	Result *ast.ExprStmt
	// Defines holds the variables that each statement declares. Each comes into
	// force, by Scope.Declare, once its statement has run.
	Defines map[ast.Stmt][]*Decl
	// Assigned holds the places, in variables that main uses, to which each statement
	// assigns a value that owes nothing to what main left there. Changes holds the
	// variables of main's that it may write to in any other way.
	Assigned map[ast.Stmt][]ast.Expr
	Changes  map[ast.Stmt][]*Variable
	// Tried holds the variables of main's that the statements write to only by calling
	// functions that main uses too.
	Tried []*Decl
	// ReadsInput says that they may read standard input. It too is known only once there is a main.
	ReadsInput bool

	scope        *Scope
	decls        map[types.Object]*Decl
	functions    map[*types.Func]*Function
	pending      []*Decl // to be put in force by Commit
	variables    []*Decl // of the statements, in order
	derived      []derivedType
	instances    []*types.Named // the derived types that are instances of generic ones
	dotImports   []*types.Package
	copied       map[string]bool // functions whose code the unit has a copy of
	initializers map[*Decl]initializer
	// removed holds the names that go when the cell is committed, each with the reason,
	// which is nil for one that is forgotten, and for a method that goes with its type.
	removed map[string]*depend.Loss
	// uninitialized holds the variables that the cell's own functions may not use until
	// the cell has declared them again, each with the ID of its previous declaration.
	uninitialized map[string]string
	// written holds what will be tracked of each variable in which the cell stores a function.
	written map[*Decl]*depend.Decl
	// initSnippets holds those of Inits, under %%compile.
	initSnippets map[*Function]*snippet

	run   record.Run
	steps []*step
	// defined is how many variables the steps so far declare.
	defined int
	// before is the ledger as the cell starts, and ledger has all that its steps may do.
	before, ledger   record.Ledger
	dotImportsBefore int
}

// A Function is a function or a method whose body has been checked.
type Function struct {
	Object *types.Func
	Syntax *ast.FuncDecl
	Source *Source
	// Small says that it can be inlined: see [IsSmall].
	Small bool
}

func newUnit(c *checker) *Unit {
	u := &Unit{
		Source:  c.source,
		Package: types.NewPackage(packagePath, packagePath),
		Info:    NewInfo(),
		Keys:    Keys{isCompiled: c.target.isCompiled},
		Files:   c.files,
		Program: c.program, Standalone: c.scope != c.target, Statements: slices.Clone(c.statements), Defines: map[ast.Stmt][]*Decl{},
		Assigned: map[ast.Stmt][]ast.Expr{}, Changes: map[ast.Stmt][]*Variable{},
		scope: c.target, decls: map[types.Object]*Decl{}, functions: map[*types.Func]*Function{},
		pending: slices.Clone(c.imported), removed: c.removed, dotImports: c.dotImports, copied: map[string]bool{},
		initializers: map[*Decl]initializer{}, uninitialized: map[string]string{},
		written: map[*Decl]*depend.Decl{}, dotImportsBefore: len(c.target.dotImports),
	}
	if !c.quiet {
		u.Result = c.final()
	}
	return u
}

// NewInfo returns an Info that records all that the rewriter reads.
func NewInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Instances:  map[*ast.Ident]types.Instance{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes:     map[ast.Node]*types.Scope{},
	}
}

func (u *Unit) bind(b bindings) {
	for name, pkg := range b.packages {
		u.Package.Scope().Insert(types.NewPkgName(token.NoPos, u.Package, name, pkg))
	}
	for _, obj := range b.objects {
		u.Package.Scope().Insert(obj)
	}
}

// Decl returns the declaration of an object that lasts from cell to cell, or nil.
func (u *Unit) Decl(obj types.Object) *Decl {
	if fn, ok := obj.(*types.Func); ok {
		obj = fn.Origin()
	}
	return u.decls[obj]
}

// Function returns a function with its body, or nil if the unit has only its
// signature.
func (u *Unit) Function(fn *types.Func) *Function { return u.functions[fn.Origin()] }

// Functions returns all that the unit has with their bodies, in no order.
func (u *Unit) Functions() iter.Seq[*Function] { return maps.Values(u.functions) }

// views returns the scope as the cell's statements start, and as they end.
func (u *Unit) views() (start, end view) {
	start = view{u.scope, map[string]*Decl{}, u.removed, u.written, u.ledger}
	for _, d := range u.pending {
		start.pending[d.Name] = d
	}
	end = view{u.scope, maps.Clone(start.pending), u.removed, u.written, u.ledger}
	maps.Copy(end.pending, u.latestVariables())
	return start, end
}

func (u *Unit) latestVariables() map[string]*Decl {
	latest := map[string]*Decl{}
	for _, d := range u.variables {
		latest[d.Name] = d
	}
	return latest
}

// Commit puts the cell's declarations in force, except its statements'
// variables. It returns the declarations that were removed or replaced by different
// ones, and the new methods of earlier types, which may hide promoted ones.
func (u *Unit) Commit() (replaced []*Decl) {
	s := u.scope
	for _, d := range u.pending {
		if receiver, _, ok := strings.Cut(d.Name, "."); ok && s.decls[receiver] != nil && s.decls[d.Name] == nil {
			replaced = append(replaced, d)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.removed)) {
		if old := s.remove(name, u.removed[name]); old != nil {
			replaced = append(replaced, old)
		}
	}
	u.recordInCell()
	s.explores = s.explores || mentionsExplore(u.Source)
	for d, tracked := range u.written {
		d.tracked.Body = tracked.Body
	}
	s.ledger, s.writers[u.run.Cell] = u.ledger, u.Source.Cell()
	compiled := depend.Batch{}
	for _, d := range u.pending {
		u.detach(d)
		if old := s.Declare(d); old != nil {
			replaced = append(replaced, old)
		}
		if d.Kind == Func && !d.generic {
			compiled[d.Name] = &d.tracked
		}
	}
	for _, t := range u.derived {
		s.Declare(t.alias)
		for name := range t.of {
			add(s.derived, name, t.alias.Name)
		}
	}
	s.copies.Add(s.Names(), compiled, u.copied)
	if !u.Program {
		s.dotImports = u.dotImports
	}
	u.recordMakers()
	return replaced
}

// detach makes a declaration's syntax independent of the cell's imports, whose
// names later cells may use for something else.
func (u *Unit) detach(d *Decl) {
	if d.Kind != Func && d.Kind != Type {
		return
	}
	ast.Inspect(d.syntax, func(n ast.Node) bool {
		id, _ := n.(*ast.Ident)
		switch obj := u.Info.Uses[id].(type) {
		case nil:
		case *types.PkgName:
			id.Name = d.bound.bindPackage(obj.Imported())
		default:
			if !IsOwn(obj) && u.Package.Scope().Lookup(id.Name) == obj {
				d.bound.objects = append(d.bound.objects, obj)
			}
		}
		return true
	})
}
