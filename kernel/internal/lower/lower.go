// Package lower rewrites a checked cell as Go that yaegi runs correctly.
//
// It is a small compiler. Its output uses a narrow part of the language:
//
//   - Every type and every constant is a compiled symbol. No type is declared,
//     so there are no methods, no generics and no untyped values.
//   - Control flow is if and goto. Variables are declared once, at the top of
//     their function, unless something may outlive a turn of a loop with one.
//   - A statement makes at most one call, and every conversion is spelt out.
//   - Whatever can panic is checked first, so that the error is Go's and has a line.
//   - Interfaces, channels, defer and go are calls to packages dyn and rt.
//
// Each file takes one kind of construct, and opens with the fault of yaegi that
// it avoids. A construct that no file knows is refused.
//
// Each cell becomes one Go file, for an interpreter of its own. What lasts from
// cell to cell is held outside the interpreters, by the [Linker].
package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/shim"
)

// HostPath is the import path of a program's symbols.
const HostPath = "host"

// A Linker rewrites the cells of one notebook, and ties them to each other and
// to the library.
type Linker struct {
	library *library.Library
	runtime *rt.Runtime
	shims   *shim.Set
	support map[string]reflect.Value

	// All by the keys of types, which are the same in every cell.
	made        map[string]reflect.Type // the representations that cannot be made twice alike
	descriptors map[string]*dyn.Type
	funcs       map[string]slot

	generics map[string]*genericPackage
	tags     int // how many unique ones have been used
}

// NewLinker returns a linker for a new notebook.
func NewLinker(lib *library.Library, runtime *rt.Runtime, shims *shim.Set) *Linker {
	return &Linker{
		library: lib, runtime: runtime, shims: shims, support: support(runtime, shims),
		made: map[string]reflect.Type{}, descriptors: map[string]*dyn.Type{},
		funcs: map[string]slot{}, generics: map[string]*genericPackage{},
	}
}

// Hooks are how a running cell reports back.
type Hooks struct {
	// Defined is called after each statement that declares variables.
	Defined func([]*cell.Decl)
	// Result gets the values of the final expression, and apart from them its
	// trailing error.
	Result func(values []any, err error)
}

// A Program is a rewritten cell. Nothing of the notebook changes until its
// source is executed, which only links it: that puts its functions in force,
// and sets Run.
type Program struct {
	Source  string
	Symbols map[string]reflect.Value
	// Run runs the cell's statements.
	Run    func()
	Guards []*Guard
}

// A Guard stops a function once what it needs has changed.
type Guard struct {
	rt.Guard
	// Parts are the function, and after it those inlined in it.
	Parts []Part

	flag, symbol string
}

// A Part is the code of one function of a cell.
type Part struct {
	Func, Cell string
	Needs      cell.Needs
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

// A refusal is the panic that ends the rewriting of a cell.
type refusal string

func refuse(what, wayRound string) { panic(refusal(cell.Unsupported(what, wayRound))) }

// Lower rewrites a cell. The error is of type [cell.Errors].
func (l *Linker) Lower(checked *cell.Unit, hooks Hooks) (program *Program, err error) {
	u := newUnit(l, checked, hooks)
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
	for _, function := range checked.Funcs {
		u.source, u.pos = function.Source, function.Syntax.Pos()
		u.reference(u.declared(function.Object, nil))
	}
	u.cellBody()
	// Values made by earlier cells get the methods that this one declares.
	for _, name := range checked.Package.Scope().Names() {
		obj, ok := checked.Package.Scope().Lookup(name).(*types.TypeName)
		if ok && checked.Decl(obj) != nil && l.descriptors[u.key(obj.Type())] != nil {
			u.describe(obj.Type())
		}
	}
	for len(u.queue) > 0 {
		next := u.queue[0]
		u.queue = u.queue[1:]
		u.compile(next)
	}
	return u.assemble(), nil
}

// Failed words a failure of the rewriter or the interpreter itself, as a refusal.
func Failed(cause any) string {
	return cell.Unsupported("this code", "write it another way, and please report it") + " (" + fmt.Sprint(cause) + ")"
}
