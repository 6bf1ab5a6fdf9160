package program

// This file reads what some code uses and may change. State that is not the notebook's is
// known by names that no variable can have.

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

const (
	input  = "standard input"  // how far it has been read
	output = "standard output" // what has been printed
	system = "package os"      // files, the environment and the working folder
	chance = "chance and time" // unseeded random numbers, and the clock
	sleep  = "time.Sleep"
	pull   = "iter.Pull"
)

// statefulPackages keep state of their own, which their functions read and may change.
var statefulPackages = []string{"flag", "log", "log/slog", "math/rand", "net/http"}

// outsidePackages may affect the world beyond the process with any function.
var outsidePackages = strings.Fields("crypto/tls log/syslog net net/http net/rpc net/smtp os/exec plugin syscall")

// changesSystem starts the names of the functions of os and io/ioutil that change something.
var changesSystem = strings.Fields("Ch Clearenv CopyFS Create Lchown Link Mkdir OpenFile OpenRoot Remove Rename Setenv StartProcess Symlink Temp Truncate Unsetenv WriteFile")

// onlyRead starts the full names of library functions that neither change nor keep their arguments.
var onlyRead = strings.Fields(`fmt.Print fmt.Sprint fmt.Errorf log.Print strings. strconv. reflect.DeepEqual encoding/json.Marshal
	slices.BinarySearch slices.Compare slices.Contains slices.Equal slices.Index slices.IsSorted slices.Max slices.Min sort.Search
	bytes.Contains bytes.Count bytes.Equal bytes.Index github.com/sharkbook-go/sharkbook/`)

type set map[string]bool

// common returns the least name that is in both sets, or "".
func (s set) common(other set) (least string) {
	for name := range s {
		if other[name] && (least == "" || name < least) {
			least = name
		}
	}
	return least
}

func union(sets ...set) set {
	all := set{}
	for _, s := range sets {
		maps.Copy(all, s)
	}
	return all
}

// uses is what some code does, with or without the functions that it leads to.
type uses struct {
	names set // of the notebook's declarations, and of other state
	// writes holds the variables that it assigns to, or hands to a library that may change
	// them. shares holds those whose memory it may make reachable in another way.
	writes, shares set
	// configures holds the scanners that it tells how to read, which reads nothing.
	configures    set
	methods       set // that it may call through an interface
	builtins      set
	calls         bool // whether it calls any function
	outside       bool // whether it may affect the world beyond its process
	starts, waits bool // whether it may start a goroutine, and wait for one
	// foreign is a package that it names, and that is not Go's own.
	foreign string
}

func newUses() *uses {
	return &uses{names: set{}, writes: set{}, shares: set{}, configures: set{}, methods: set{}, builtins: set{}}
}

func (u *uses) add(other *uses) {
	maps.Copy(u.names, other.names)
	maps.Copy(u.writes, other.writes)
	maps.Copy(u.shares, other.shares)
	maps.Copy(u.configures, other.configures)
	maps.Copy(u.methods, other.methods)
	maps.Copy(u.builtins, other.builtins)
	u.calls, u.outside = u.calls || other.calls, u.outside || other.outside
	u.starts, u.waits = u.starts || other.starts, u.waits || other.waits
	u.foreign = cmp.Or(u.foreign, other.foreign)
}

// An imported is a package with the name that some code has for it.
type imported struct{ name, path string }

// A reader finds the uses of one piece of a cell.
type reader struct {
	*uses
	stored   *uses // see code.stored
	unit     *cell.Unit
	standard func(path string) bool
	imports  []imported
	seen     map[types.Type]bool
}

// read adds the uses under a node. If apart is set, those of stored literals go to r.stored.
func (r *reader) read(root ast.Node, apart bool) {
	ast.PreorderStack(root, []ast.Node{nil, nil}, func(n ast.Node, stack []ast.Node) bool {
		if _, isLiteral := n.(*ast.FuncLit); isLiteral && apart && r.isStored(stack) {
			own := r.uses
			r.uses = r.stored
			r.read(n, false)
			r.uses = own
			return false
		}
		if e, ok := n.(ast.Expr); ok {
			t := r.unit.Info.TypeOf(e)
			r.noteInterfaces(t)
			if t != nil {
				_, isChannel := t.Underlying().(*types.Chan)
				r.waits = r.waits || isChannel
			}
		}
		switch n := n.(type) {
		case *ast.CallExpr:
			r.calls = r.calls || cell.CallsFunction(r.unit.Info, n)
		case *ast.GoStmt:
			r.starts = true
		case *ast.Ident:
			r.identifier(n, stack)
		}
		return true
	})
}

// isStored reports whether the expression under the stack goes to a variable of the
// notebook, by itself or in a composite literal. The root of the stack is such a value.
func (r *reader) isStored(stack []ast.Node) bool {
	for _, n := range slices.Backward(stack) {
		switch n := n.(type) {
		case *ast.CompositeLit, *ast.KeyValueExpr, *ast.UnaryExpr:
		case *ast.AssignStmt:
			return n.Tok == token.ASSIGN && len(stack) > 2 && stack[2] == ast.Node(n)
		default:
			return n == nil
		}
	}
	return false
}

func (r *reader) identifier(id *ast.Ident, stack []ast.Node) {
	obj := r.unit.Info.Uses[id]
	if fn, ok := obj.(*types.Func); ok {
		r.noteInterfaces(fn.Origin().Type()) // Its constraints are gone from the instance.
		r.noteTiming(fn)
	}
	var use ast.Expr = id
	selector, _ := stack[len(stack)-1].(*ast.SelectorExpr)
	if selector != nil && selector.Sel == id {
		use, stack = selector, stack[:len(stack)-1]
	}
	pkgName, isPackage := obj.(*types.PkgName)
	switch d := r.unit.Decl(obj); {
	case obj == nil:
	case d != nil:
		if r.names[d.Name] = true; d.Kind == cell.Var {
			r.variable(d.Name, use, stack)
		}
	case isPackage:
		r.noteImport(id.Name, pkgName.Imported())
	case obj.Parent() == types.Universe:
		r.builtins[id.Name] = true
	case !cell.IsOwn(obj) && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope():
		if use == ast.Expr(id) {
			r.noteImport(".", obj.Pkg())
		}
		r.libraryName(obj, use, stack)
	}
}

// noteTiming notes a library's function whose effect depends on when it runs, or on chance.
func (r *reader) noteTiming(fn *types.Func) {
	switch name := fn.FullName(); {
	case name == "(*sync.WaitGroup).Go", name == "time.AfterFunc":
		r.starts = true
	case strings.HasPrefix(name, "(*sync"):
		r.waits = true
	case name == sleep:
		r.names[sleep] = true
	case strings.HasPrefix(name, pull):
		r.names[pull] = true
	case name == "time.Now", name == "time.Since",
		hasAnyPrefix(name, []string{"math/rand", "crypto/rand"}) && !strings.HasPrefix(fn.Name(), "New"):
		r.names[chance] = true
	}
}

func (r *reader) noteImport(name string, pkg *types.Package) {
	if !r.standard(pkg.Path()) {
		r.foreign = pkg.Name()
	}
	if name == pkg.Name() {
		name = ""
	}
	r.imports = append(r.imports, imported{name, pkg.Path()})
}

// libraryName notes the state behind a use of a library's function or variable.
func (r *reader) libraryName(obj types.Object, use ast.Expr, stack []ast.Node) {
	path, name := obj.Pkg().Path(), obj.Name()
	touch := func(state string, writes bool) {
		if r.names[state] = true; writes {
			r.writes[state] = true
		}
	}
	_, isFunc := obj.(*types.Func)
	switch _, isVar := obj.(*types.Var); {
	case isVar:
		touch(path+"."+name, isAssigned(use, stack))
		if stream := map[string]string{"os.Stdin": input, "os.Stdout": output}[path+"."+name]; stream != "" && !isAssigned(use, stack) {
			r.names[stream] = true
			r.variable(stream, use, stack)
		}
	case !isFunc:
	case path == "fmt" && strings.HasPrefix(name, "Scan"):
		touch("os.Stdin", false)
		touch(input, true)
	case path == "fmt" && strings.HasPrefix(name, "Print"):
		touch("os.Stdout", false)
		touch(output, true)
	case path == "os" && name != "Exit", path == "io/ioutil" && name != "ReadAll", slices.Contains(outsidePackages, path):
		changes := path != "os" && path != "io/ioutil" || hasAnyPrefix(name, changesSystem)
		if touch(system, changes); changes {
			r.shares[system], r.outside = true, true
		}
	}
	if isFunc && slices.Contains(statefulPackages, path) {
		touch("package "+path, strings.HasPrefix(name, "Se") || path == "flag" || strings.HasPrefix(name, "Handle"))
	}
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func isAssigned(e ast.Expr, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, e)
	case *ast.RangeStmt:
		return parent.Key == e || parent.Value == e
	case *ast.IncDecStmt:
		return true
	case *ast.SendStmt:
		return parent.Chan == e
	case *ast.UnaryExpr:
		return parent.Op == token.ARROW
	}
	return false
}

// variable notes what is done with a variable, or with a part of it, where e names it.
func (r *reader) variable(name string, e ast.Expr, stack []ast.Node) {
	for ; r.isPartOf(stack[len(stack)-1], e); stack = stack[:len(stack)-1] {
		e = stack[len(stack)-1].(ast.Expr)
	}
	t := r.unit.Info.TypeOf(e)
	switch parent := stack[len(stack)-1].(type) {
	case *ast.SelectorExpr: // a method
		method, _ := r.unit.Info.Uses[parent.Sel].(*types.Func)
		if call, _ := stack[len(stack)-2].(*ast.CallExpr); call != nil && call.Fun == ast.Expr(parent) {
			r.pass(name, method.Signature().Recv().Type(), method, call)
		} else {
			r.shares[name] = true
		}
		return
	case *ast.CallExpr:
		if parent.Fun == e { // A function value may change what it has captured.
			r.writes[name] = true
		} else {
			r.pass(name, t, r.unit.Info.Uses[cell.CalleeName(parent.Fun)], parent)
		}
		return
	case *ast.RangeStmt:
		if parent.X == e {
			_, isChannel := t.Underlying().(*types.Chan)
			_, isFunc := t.Underlying().(*types.Signature)
			if isChannel || isFunc {
				r.writes[name] = true
			}
			t = r.unit.Info.TypeOf(parent.Value)
		}
	case *ast.BinaryExpr, *ast.ExprStmt:
		return
	}
	if isAssigned(e, stack) {
		r.writes[name] = true
	} else if sharesMemory(t) {
		r.shares[name] = true
	}
}

// isPartOf reports whether n is e[i], e[i:j], e.field, e.(T), *e, &e or (e).
func (r *reader) isPartOf(n ast.Node, e ast.Expr) bool {
	switch n := n.(type) {
	case *ast.IndexExpr:
		return n.X == e
	case *ast.SliceExpr:
		return n.X == e
	case *ast.SelectorExpr:
		return n.X == e && r.unit.Info.Selections[n].Kind() == types.FieldVal
	case *ast.UnaryExpr:
		return n.Op == token.AND
	case *ast.TypeAssertExpr:
		return n.Type != nil
	case *ast.StarExpr, *ast.ParenExpr:
		return true
	}
	return false
}

// pass notes that a call gets a part of a variable, of type t.
func (r *reader) pass(name string, t types.Type, callee types.Object, call *ast.CallExpr) {
	if !sharesMemory(t) {
		return
	}
	switch callee := callee.(type) {
	case *types.Builtin:
		if callee.Name() == "close" {
			r.writes[name] = true
		} else if slices.Contains([]string{"append", "clear", "copy", "delete"}, callee.Name()) {
			r.shares[name] = true
		}
	case *types.Func:
		full := strings.TrimLeft(callee.FullName(), "(*")
		isWriter := strings.HasPrefix(full, "fmt.Fprint") && types.Implements(t, writerOf(callee))
		switch {
		case r.unit.Decl(callee) != nil, strings.HasPrefix(full, "bufio.New"):
			r.shares[name] = true
		case full == "bufio.Scanner).Split", full == "bufio.Scanner).Buffer":
			r.configures[name] = true
		case hasAnyPrefix(full, onlyRead) && (callee.Signature().Recv() == nil || !strings.HasPrefix(full, "strings.")):
		case strings.HasPrefix(full, "fmt.Fprint") && !isWriter:
		default:
			r.writes[name] = true
			if !hasAnyPrefix(full, []string{"fmt.", "bufio.", "sort."}) && (len(call.Args) > 0 || sharesMemory(r.unit.Info.TypeOf(call))) {
				r.shares[name] = true
			}
		}
	default:
		r.shares[name] = true
	}
}

// writerOf returns io.Writer, given fmt.Fprint or one of its kin.
func writerOf(fprint *types.Func) *types.Interface {
	return fprint.Signature().Params().At(0).Type().Underlying().(*types.Interface)
}

// sharesMemory reports whether a copy of a value of type t, which may be nil, can lead to
// memory that may be written to. An error does not count.
func sharesMemory(t types.Type) bool {
	if tuple, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return sharesMemory(v.Type()) })
	}
	return t != nil && cell.HasPointers(t) && t.String() != "error"
}

// noteInterfaces records the methods of the interfaces that a type is made of.
func (r *reader) noteInterfaces(t types.Type) {
	if t == nil || r.seen[t] {
		return
	}
	r.seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for method := range t.Methods() {
			r.methods[method.Name()] = true
			r.noteInterfaces(method.Type())
		}
	case *types.Signature:
		for param := range t.Params().Variables() {
			r.noteInterfaces(param.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				r.noteInterfaces(field.Type())
			}
		}
	case interface{ Elem() types.Type }:
		r.noteInterfaces(t.Elem())
	}
}
