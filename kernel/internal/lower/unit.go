package lower

// yaegi remembers too much from one Eval to the next: a repeated import fails,
// a redefined type is ignored, and nothing is ever freed. So a cell is a file of
// its own, and reaches what earlier ones declared through compiled pointers.

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
)

// A unit is the rewriting of one cell.
type unit struct {
	*Linker
	cell    *cell.Unit
	hooks   Hooks
	program *Program

	globals, functions, links strings.Builder
	onLink                    []func()

	serial         int
	names          map[any]string // of symbols and globals, by what they stand for
	reps           map[types.Type]reflect.Type
	described      map[*dyn.Type]bool
	newDescriptors map[string]*dyn.Type // the linker gets them if the cell compiles
	sites          *[]*rt.Site          // by number
	cycles         cycles
	instances      *types.Context
	routines       map[string]*routine
	queue          []*routine
	usage          usage

	// The place being rewritten, for a refusal.
	source *cell.Source
	pos    token.Pos
}

func newUnit(l *Linker, checked *cell.Unit, hooks Hooks) *unit {
	return &unit{
		Linker: l, cell: checked, hooks: hooks, source: checked.Source,
		program: &Program{Symbols: map[string]reflect.Value{}},
		names:   map[any]string{}, reps: map[types.Type]reflect.Type{}, described: map[*dyn.Type]bool{},
		sites: &[]*rt.Site{nil}, cycles: cycles{open: map[types.Type]reflect.Type{}}, instances: types.NewContext(),
		routines: map[string]*routine{}, newDescriptors: map[string]*dyn.Type{}, usage: usage{},
	}
}

func (u *unit) position() cell.Position { return u.source.Position(u.pos) }

func (u *unit) key(t types.Type) string { return u.cell.Keys.Of(t) }

// name returns a name that nothing else in the file has.
func (u *unit) name(hint string) string {
	u.serial++
	return fmt.Sprintf("%s_%d", hint, u.serial)
}

// once returns the name of what id stands for, which create makes at first.
func (u *unit) once(id any, create func() string) string {
	name, ok := u.names[id]
	if !ok {
		name = create()
		u.names[id] = name
	}
	return name
}

// export makes a compiled value a symbol. It must not be a nil pointer, which
// yaegi takes for a type.
func (u *unit) export(hint string, v reflect.Value) string {
	name := u.name(hint)
	u.program.Symbols[name] = v
	return name
}

// pointer exports a pointer to one of our own objects.
func (u *unit) pointer(hint string, p any) string {
	return u.once(p, func() string { return u.export(hint, reflect.ValueOf(p)) })
}

// host returns the name of a function in support.
func (u *unit) host(name string) string {
	u.program.Symbols[name] = u.support[name]
	return name
}

// spell returns the name of a representation.
func (u *unit) spell(rep reflect.Type) string {
	if rep.PkgPath() == "" && rep.Name() != "" && rep.Kind() != reflect.Interface {
		return rep.Name()
	}
	if rep.Kind() == reflect.Pointer && rep.Elem().Kind() == reflect.Array && rep.Name() == "" {
		return "*" + u.spell(rep.Elem()) // yaegi cannot index a compiled pointer type
	}
	return u.once(rep, func() string { return u.export("T", reflect.Zero(reflect.PointerTo(rep))) })
}

// global declares a variable of the file.
func (u *unit) global(hint string, rep reflect.Type) string {
	name := u.name(hint)
	fmt.Fprintf(&u.globals, "var %s %s\n", name, u.spell(rep))
	return name
}

// link adds a statement that runs once the file has compiled.
func (u *unit) link(format string, args ...any) { fmt.Fprintf(&u.links, "\t"+format+"\n", args...) }

// variable returns a variable that lasts from cell to cell. The cell that first
// declares it holds it, and has the quickest access.
func (u *unit) variable(d *cell.Decl, t types.Type) value {
	v, rep := d.Variable, u.rep(t)
	if v.Pointer.IsValid() {
		pointer := u.once(v, func() string { return u.export(d.Name, v.Pointer) })
		place := deref(value{code: pointer, rep: v.Pointer.Type(), form: constant, notNil: true}, t)
		place.root = v
		return place
	}
	name := u.once(v, func() string {
		name := u.global(d.Name, rep)
		keep := func(pointer any) { v.Pointer = reflect.ValueOf(pointer) }
		u.link("%s(&%s)", u.export("keep", reflect.ValueOf(keep)), name)
		return name
	})
	return value{code: name, typ: t, rep: rep, form: variable, root: v}
}

// newGuard returns the guard of one function.
func (u *unit) newGuard() *Guard {
	g := &Guard{flag: u.global("stop", boolRep)}
	g.symbol = u.pointer("guard", &g.Guard)
	u.link("%s(%s, &%s)", u.host("Watch"), g.symbol, g.flag)
	u.program.Guards = append(u.program.Guards, g)
	return g
}

// exportSite exports a place in the source.
func (u *unit) exportSite(site rt.Site) (string, *rt.Site) {
	name := u.once(site, func() string { return u.export("line", reflect.ValueOf(&site)) })
	return name, u.program.Symbols[name].Interface().(*rt.Site)
}

// siteNumber returns what stands for a site in a frame. yaegi handles an int
// much faster than a pointer.
func (u *unit) siteNumber(site *rt.Site) value {
	if site == nil {
		return u.integer(0)
	}
	*u.sites = append(*u.sites, site)
	return u.integer(len(*u.sites) - 1)
}

// note returns the function that a frame defers, to add its site to a panic's stack.
func (u *unit) note() string {
	sites, runtime := u.sites, u.runtime
	return u.once(sites, func() string {
		return u.export("Note", reflect.ValueOf(func(number int) { runtime.Note((*sites)[number]) }))
	})
}

func (u *unit) assemble() *Program {
	linked := func(run func()) {
		u.program.Run = run
		for _, f := range u.onLink {
			f()
		}
	}
	u.link("%s(run)", u.export("linked", reflect.ValueOf(linked)))
	u.program.Source = fmt.Sprintf("package cell\n\nimport . %q\n\n%s\n%sfunc init() {\n%s}\n",
		HostPath, &u.globals, &u.functions, &u.links)
	return u.program
}
