// Package lower rewrites a checked cell in the form of package flat.
//
// It is the front half of a small compiler, and knows nothing of the back ends.
// It settles all that needs Go's types or syntax:
//
//   - Each type gets a compiled representation, and a run-time description if its
//     values go into interfaces. Constants are folded.
//   - Generic functions are instantiated.
//   - Calls become statements, in the order in which the Go compiler makes them.
//   - Loops, switches and ranges become jumps.
//   - In the result, small functions and function literals are inlined.
//
// Each file takes one kind of construct. One that no file knows is refused.
//
// What lasts from cell to cell, such as types and the slots of functions, is held
// by the [Linker].
package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// A Linker lowers the cells of one notebook, and ties them to each other and to
// the library.
type Linker struct {
	library *library.Library
	shims   *shim.Set
	support map[string]*flat.Const

	// All by the keys of types, which are the same in every cell.
	made        map[string]reflect.Type // the representations that cannot be made twice alike
	descriptors map[string]*dyn.Type
	funcs       map[string]sharedFunc

	// definitions holds, by name, the descriptors of types that cells declare or that are
	// made of those, with the latest last.
	definitions map[string][]*dyn.Type
	runtime     *rt.Runtime

	compiled *compiledCells // nil unless the worker was built with some
	generics map[string]*genericPackage
	tags     int // how many unique ones have been used
}

// NewLinker returns a linker for a new notebook.
func NewLinker(lib *library.Library, runtime *rt.Runtime, shims *shim.Set) *Linker {
	return &Linker{
		library: lib, shims: shims, runtime: runtime, definitions: map[string][]*dyn.Type{}, support: support(runtime, shims),
		made: map[string]reflect.Type{}, descriptors: map[string]*dyn.Type{},
		funcs: map[string]sharedFunc{}, generics: map[string]*genericPackage{},
	}
}

// Hooks are how a running cell reports back.
type Hooks struct {
	// Defined is called after each statement that declares variables.
	Defined func([]*cell.Decl)
	// Result gets the values of the final expression, and apart from them its
	// trailing error.
	Result func(values []any, err error)
	// Main is the notebook's, and not the cell's: functions keep it.
	Main MainHooks
}

// A Program is a lowered cell. Nothing of the notebook changes until a back end
// fills the slots of its functions, and Commit is called.
type Program struct {
	flat.Unit
	Guards []*Guard
	// Borrowed holds the slots that a watched program fills, and that others have filled before.
	Borrowed []*flat.Slot

	onCommit []func()
}

// Commit makes the program's types, methods and slots known to later cells.
func (p *Program) Commit() {
	for _, f := range p.onCommit {
		f()
	}
}

// A Guard stops a function once what it needs has changed.
type Guard struct {
	rt.Guard
	// Parts are the function, and after it those inlined in it.
	Parts []Part

	// late is set for code that cannot be compiled again, and so must not rely on which code
	// its callees have.
	late bool
	// ofStatements is set for a cell's statements, which have no parts.
	ofStatements bool
}

// A Part is the code of one function of a cell.
type Part struct {
	Func   string
	Source *cell.Source
	Needs  cell.Needs
}

// Subject names the part at the start of a sentence.
func (p Part) Subject() string {
	switch outer, isLiteral := strings.CutSuffix(p.Func, "func"); {
	case isLiteral && outer == "":
		return "a function literal"
	case isLiteral && strings.HasSuffix(outer, "."):
		return "a function literal in " + strings.TrimSuffix(outer, ".")
	}
	return p.Func
}

// A refusal is the panic that ends the lowering of a cell.
type refusal string

func refuse(what, wayRound string) { panic(refusal(cell.Unsupported(what, wayRound))) }

// Lower lowers a cell. The error is of type [cell.Errors].
func (l *Linker) Lower(checked *cell.Unit, hooks Hooks) (*Program, error) {
	return newUnit(l, checked, hooks).lower(checked.Funcs)
}

// lower lowers the cell's statements, and some of the functions whose bodies have been checked.
func (u *unit) lower(funcs []*cell.Function) (program *Program, err error) {
	l, checked := u.Linker, u.cell
	u.funcsToLower = funcs
	defer func() {
		u.forgetUnfinished()
		switch v := recover().(type) {
		case nil:
		case refusal:
			err = cell.Errors{{Position: u.position(), Message: string(v), Unsupported: true}}
		default:
			err = cell.Errors{{Position: u.position(), Message: Failed(v), Unsupported: true}}
		}
	}()
	for _, function := range funcs {
		u.source, u.pos = function.Source, function.Syntax.Pos()
		u.slot(u.declared(function.Object, nil))
	}
	u.notePlaces()
	u.cellBody()
	// Values made by earlier cells get the methods that this one declares, or learn that
	// their type has been defined anew.
	for _, name := range checked.Package.Scope().Names() {
		obj, ok := checked.Package.Scope().Lookup(name).(*types.TypeName)
		if ok && checked.Decl(obj) != nil && (l.descriptors[u.key(obj.Type())] != nil || l.definitions[typeName(obj.Type(), false)] != nil) {
			u.describe(obj.Type())
		}
	}
	u.finishFuncs()
	return u.program, nil
}

// Failed words a failure of the compiler or the interpreter itself, as a refusal.
func Failed(cause any) string {
	return cell.Unsupported("this code", "write it another way, and please report it") + " (" + fmt.Sprint(cause) + ")"
}
