package cell

// This file reads from checked syntax what it needs of the notebook's declarations.

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/depend"
)

// Needs returns what the code under a node relies on in order to run.
func (u *Unit) Needs(node ast.Node) Needs {
	needs := u.needs(node)
	fn, isFunc := node.(*ast.FuncDecl)
	if !isFunc {
		return needs
	}
	if d := u.Decl(u.Info.Defs[fn.Name]); d != nil && d.broken != "" {
		return Needs{{Name: d.broken}: "a fingerprint that nothing has"}
	}
	if u.Source.contains(fn.Pos()) {
		for name, previous := range u.awaited {
			if _, used := needs[depend.Need{Name: name}]; used {
				needs[depend.Need{Name: name, Aspect: depend.Redeclared}] = previous
			}
		}
	}
	return needs
}

// Hold adds to needs that the code has a copy of fn, or calls it directly.
func (u *Unit) Hold(needs Needs, fn *types.Func) {
	if d := u.Decl(fn); d != nil {
		needs[depend.Need{Name: d.Name, Aspect: depend.SameCode}] = d.Code()
		u.copied[d.Name] = true
	}
}

// needs returns the declarations that are named under a node.
func (u *Unit) needs(node ast.Node) Needs {
	needs := Needs{}
	for n := range ast.Preorder(node) {
		u.needsOf(needs, n)
	}
	return needs
}

// needsOf adds the needs of a node itself, without those of its children.
func (u *Unit) needsOf(needs Needs, n ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		u.need(needs, u.Info.Uses[n])
		if fn, ok := u.Info.Uses[n].(*types.Func); ok {
			for _, method := range dispatchedBy(fn) {
				needs[depend.Need{Name: "." + method, Aspect: depend.Dispatched}] = ""
			}
			u.needConstraintMethods(needs, fn, u.Info.Instances[n].TypeArgs)
		}
	case *ast.SelectorExpr:
		if s := u.Info.Selections[n]; s != nil && len(s.Index()) > 1 {
			u.needPromoted(needs, s.Recv(), s.Obj().Name())
		}
	}
}

// needConstraintMethods adds the methods that an instance of a generic function or
// method can call on its type arguments. Its syntax names only the constraints' methods.
func (u *Unit) needConstraintMethods(needs Needs, fn *types.Func, args *types.TypeList) {
	sig, ok := fn.Type().(*types.Signature)
	if !ok {
		return
	}
	params := sig.TypeParams()
	if sig.Recv() != nil {
		if receiver, ok := base(sig.Recv().Type()).(*types.Named); ok {
			params, args = receiver.TypeParams(), receiver.TypeArgs()
		}
	}
	for i := range min(params.Len(), args.Len()) {
		for required := range params.At(i).Underlying().(*types.Interface).Methods() {
			method, path, _ := types.LookupFieldOrMethod(args.At(i), true, required.Pkg(), required.Name())
			if u.need(needs, method); len(path) > 1 {
				u.needPromoted(needs, args.At(i), required.Name())
			}
		}
	}
}

// dispatchedBy returns the methods that a call of fn may call through an interface:
// fn itself if it is an interface's, or those that a library asks of its arguments.
func dispatchedBy(fn *types.Func) (methods []string) {
	sig, ok := fn.Type().(*types.Signature)
	switch {
	case ok && sig.Recv() != nil && types.IsInterface(sig.Recv().Type()):
		return []string{fn.Name()}
	case !ok || IsOwn(fn):
		return nil
	case fn.Pkg() != nil && fn.Pkg().Path() == "fmt" && !strings.HasPrefix(fn.Name(), "Print"):
		methods = []string{"String", "Error", "Format"}
	}
	for param := range sig.Params().Variables() {
		if iface, ok := param.Type().Underlying().(*types.Interface); ok {
			for method := range iface.Methods() {
				methods = append(methods, method.Name())
			}
		}
	}
	return methods
}

func (u *Unit) need(needs Needs, obj types.Object) {
	if d := u.Decl(obj); d != nil {
		needs[depend.Need{Name: d.Name}] = d.tracked.Fingerprint
	}
}

// builtins returns the predeclared names, such as len, that are used under a node.
func (u *Unit) builtins(node ast.Node) (names []string) {
	for n := range ast.Preorder(node) {
		id, _ := n.(*ast.Ident)
		if obj := u.Info.Uses[id]; obj != nil && obj.Parent() == types.Universe && !slices.Contains(names, id.Name) {
			names = append(names, id.Name)
		}
	}
	return names
}
