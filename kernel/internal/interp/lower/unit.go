package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A unit is the lowering of one cell.
type unit struct {
	*Linker
	cell    *cell.Unit
	hooks   Hooks
	program *Program

	reps           map[types.Type]reflect.Type
	described      map[*dyn.Type]bool
	newDescriptors map[string]*dyn.Type // the linker gets them if the cell compiles
	sites          map[siteKey]*rt.Site // so that equal sites are one pointer
	libraryFuncs   map[libraryKey]*flat.Const
	cycles         cycles
	instances      *types.Context
	routines       map[string]*routine
	queue          []*routine
	bySlot         map[*flat.Slot]*routine
	templates      map[*routine]*flat.Func
	guards         map[*rt.Guard]*Guard
	provenances    map[flat.Stmt]provenance
	siteSources    map[*rt.Site]*cell.Source
	usage          usage
	readOnly       map[*ast.CompositeLit]bool // the slice literals that can be tables
	transient      map[ast.Expr]bool          // the function literals that last no longer than a call
	// private holds the local variables that only their own function can see, even after a panic.
	private map[*flat.Var]bool

	uses     []*ast.Ident         // see variableUses
	assigned map[*types.Var]bool  // the notebook's variables that the statements so far declare
	outlines map[string]*dyn.Type // of named types, by their keys

	funcsToLower []*cell.Function
	probing      *probing // nil but under %%watch

	// The place being lowered, for sites and refusals.
	source *cell.Source
	pos    token.Pos
}

func newUnit(l *Linker, checked *cell.Unit, hooks Hooks) *unit {
	return &unit{
		Linker: l, cell: checked, hooks: hooks, source: checked.Source, program: &Program{},
		reps: map[types.Type]reflect.Type{}, described: map[*dyn.Type]bool{}, newDescriptors: map[string]*dyn.Type{},
		sites: map[siteKey]*rt.Site{}, libraryFuncs: map[libraryKey]*flat.Const{},
		cycles: cycles{open: map[types.Type]reflect.Type{}}, instances: types.NewContext(),
		bySlot: map[*flat.Slot]*routine{}, templates: map[*routine]*flat.Func{}, guards: map[*rt.Guard]*Guard{},
		provenances: map[flat.Stmt]provenance{}, siteSources: map[*rt.Site]*cell.Source{},
		routines: map[string]*routine{}, usage: usage{}, readOnly: map[*ast.CompositeLit]bool{}, transient: map[ast.Expr]bool{},
		private: map[*flat.Var]bool{}, uses: variableUses(checked.Info), assigned: map[*types.Var]bool{}, outlines: map[string]*dyn.Type{},
	}
}

func (u *unit) position() cell.Position { return u.source.Position(u.pos) }

func (u *unit) key(t types.Type) string { return u.cell.Keys.Of(t) }

// onCommit has f called once the cell has compiled.
func (u *unit) onCommit(f func()) { u.program.onCommit = append(u.program.onCommit, f) }

// variable returns a variable that lasts from cell to cell.
func (u *unit) variable(d *cell.Decl, t types.Type) value {
	v := d.Variable
	if !v.Pointer.IsValid() {
		v.Pointer = u.newStorage(d.Name, t)
	}
	place := deref(compiledValue(d.Name, v.Pointer), t)
	place.root = v
	return place
}

// newGuard returns the guard of one function.
func (u *unit) newGuard() *Guard {
	g := &Guard{}
	u.program.Guards, u.guards[&g.Guard] = append(u.program.Guards, g), g
	return g
}
