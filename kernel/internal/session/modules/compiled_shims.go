package modules

// This file has the cells under %%compile share the state that package shim keeps for all cells,
// such as their flags and standard streams. Any other call goes straight to the library.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// shimmedPrefixes start the full names of the functions that print, wait, end the process, start
// goroutines or timers, or use the state of a program.
var shimmedPrefixes = []string{
	"fmt.Print", "flag.", "(*flag.FlagSet).", "log.", "(*log.Logger).", "log/slog.",
	"os.Exit", "os.NewFile", "(*os.File).Close", "(*os.File).Name",
	"time.Sleep", "time.AfterFunc", "(*time.Timer).", "context.AfterFunc", "context.WithDeadline", "context.WithTimeout",
	"(*sync.WaitGroup).", "(*sync.Mutex).", "(*sync.RWMutex).", "(*sync.Cond).",
	"runtime/debug.SetMaxStack", "runtime/debug.SetGCPercent", "(*encoding/json.Decoder).UseNumber", "(*encoding/json.Decoder).DisallowUnknownFields",
}

// needsShim reports whether a library's function must do for compiled code what it does for a
// cell. call is nil if it is used as a value.
func (p *compiledProgram) needsShim(fn *types.Func, call *ast.CallExpr) bool {
	sig, name := fn.Signature(), fn.FullName()
	switch {
	case fn.Pkg() == nil || fn.Pkg() == p.pkg || sig.TypeParams().Len()+sig.RecvTypeParams().Len() > 0:
		return false
	case strings.HasPrefix(name, ourModule+"/") || shim.UsesFiles(fn):
		return true
	case slices.ContainsFunc(shimmedPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		return true
	case call == nil || fn.Pkg().Path() == "fmt" || name == "reflect.TypeOf": // A box formats itself, and the other has a hook.
		return false
	}
	for i, arg := range call.Args { // An interface may hold a value of an ordinary cell's type.
		if t := p.info.TypeOf(arg); t != nil && types.IsInterface(t) && shim.InspectsArgument(fn, i) {
			return true
		}
	}
	return false
}

// useShim has a name or a method of the library's go by way of its shim, if it must.
func (p *compiledProgram) useShim(n ast.Node, stack []ast.Node) {
	selector, ok := n.(*ast.SelectorExpr)
	if !ok {
		return
	}
	call, _ := stack[len(stack)-1].(*ast.CallExpr)
	if call != nil && call.Fun != selector {
		call = nil
	}
	switch obj := p.info.Uses[selector.Sel].(type) {
	case *types.Var:
		if p.nameOf(selector) != "" && shim.HasOwn(obj) {
			p.replaceName(selector, "(*"+p.shimFor(obj)+")")
		}
	case *types.Func:
		switch selection := p.info.Selections[selector]; {
		case !p.needsShim(obj, call):
		case selection == nil:
			p.replaceName(selector, p.shimFor(obj))
		case selection.Kind() == types.MethodVal && call != nil:
			p.callMethodShim(call, selector, selection)
		}
	}
}

// replaceName replaces a package's name, and leaves its import in use.
func (p *compiledProgram) replaceName(name *ast.SelectorExpr, text string) {
	p.replace(name.Pos(), name.End(), text)
	p.insert(p.syntax.FileEnd, "\nvar _ = "+p.text(name))
}

// callMethodShim rewrites x.M(args) as shim(x, args), unless that would not compile.
func (p *compiledProgram) callMethodShim(call *ast.CallExpr, selector *ast.SelectorExpr, selection *types.Selection) {
	receiver, fields, path := selection.Recv(), "", selection.Index()
	for _, i := range path[:len(path)-1] {
		holder, _ := withoutPointer(receiver).Underlying().(*types.Struct)
		if holder == nil || !holder.Field(i).Exported() && holder.Field(i).Pkg() != p.pkg {
			return
		}
		receiver, fields = holder.Field(i).Type(), fields+"."+holder.Field(i).Name()
	}
	wanted := selection.Obj().(*types.Func).Signature().Recv().Type()
	named, _ := types.Unalias(withoutPointer(wanted)).(*types.Named)
	if named == nil || types.IsInterface(wanted) || !named.Obj().Exported() || !p.canImport(named.Obj().Pkg()) {
		return
	}
	if len(call.Args) == 1 {
		if _, spreads := p.info.TypeOf(call.Args[0]).(*types.Tuple); spreads {
			return
		}
	}
	operator := ""
	if types.Identical(types.NewPointer(receiver), wanted) {
		operator = "&"
	} else if !types.Identical(receiver, wanted) {
		operator = "*"
	}
	p.insert(selector.Pos(), p.shimFor(selection.Obj())+"("+operator)
	p.replace(selector.X.End(), call.Lparen+1, fields+",")
}

// canImport reports whether cells can import a package, and the worker can so look up its names.
func (p *compiledProgram) canImport(pkg *types.Package) bool {
	_, err := p.library.Import(p.library.ImportPath(pkg.Path()))
	return err == nil
}

func withoutPointer(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// mapFile has a value of type *os.File that stands for a cell's standard stream read as the process's own.
func (p *compiledProgram) mapFile(n ast.Node, stack []ast.Node) {
	e, _ := n.(ast.Expr)
	if t := p.info.Types[e]; !t.IsValue() || t.IsNil() || types.Unalias(t.Type).String() != "*os.File" {
		return
	}
	switch outer := stack[len(stack)-1].(type) {
	case *ast.ParenExpr, *ast.RangeStmt, *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return
	case *ast.AssignStmt:
		if slices.Contains(outer.Lhs, e) {
			return
		}
	case *ast.UnaryExpr:
		if outer.Op == token.AND {
			return
		}
	}
	if receive, ok := ast.Unparen(e).(*ast.UnaryExpr); !ok || receive.Op != token.ARROW { // A select needs it bare.
		p.wrapIn(e, processFileName, "")
	}
}

func shimName(i int) string { return fmt.Sprint(cell.GeneratedPrefix, "shim", i) }

// shimFor returns the name of the variable that holds a function, or points to a variable.
func (p *compiledProgram) shimFor(obj types.Object) string {
	if !slices.Contains(p.shims, obj) {
		p.shims = append(p.shims, obj)
	}
	return shimName(slices.Index(p.shims, obj))
}

// addShim declares such a variable, and lists it.
func (w *tableWriter) addShim(variable string, obj types.Object) {
	var receiver, value string
	switch fn, isFunc := obj.(*types.Func); {
	case !isFunc:
		value = "&" + w.imports.Name(obj.Pkg())
	case fn.Signature().Recv() != nil:
		t := fn.Signature().Recv().Type()
		receiver, value = types.Unalias(withoutPointer(t)).(*types.Named).Obj().Name(), "("+w.spell(t)+")"
	default:
		value = w.imports.Name(obj.Pkg())
	}
	w.declarations += fmt.Sprintf("var %s = %s.%s\n", variable, value, obj.Name())
	w.shims = append(w.shims, fmt.Sprintf("{%q, %q, %q, &%s}", obj.Pkg().Path(), receiver, obj.Name(), variable))
}
