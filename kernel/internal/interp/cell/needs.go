package cell

// This file reads from checked syntax what it needs of the notebook's declarations.

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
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
	// A method that is reached through an interface has no caller to need these for it.
	for _, instance := range u.instances {
		if funcName(fn) == instance.Obj().Name()+"."+fn.Name.Name {
			u.needConstraintMethods(needs, instance.TypeParams(), instance.TypeArgs())
		}
	}
	if u.Source.contains(fn.Pos()) {
		for name, previous := range u.uninitialized {
			if _, used := needs[depend.Need{Name: name}]; used {
				needs[depend.Need{Name: name, Aspect: depend.Redeclared}] = previous
			}
		}
	}
	return needs
}

// Uses returns all that the cell's declarations and statements name.
func (u *Unit) Uses() Needs {
	uses := Needs{}
	for _, file := range u.Files {
		maps.Copy(uses, u.needs(file))
	}
	return uses
}

// Hold adds to needs that fn's body must stay the same: the code has inlined or
// instantiated it, or calls it directly.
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
		if obj := u.Info.Uses[n]; obj != nil && obj.Parent() == types.Universe && !u.Standalone {
			needs[depend.Need{Name: n.Name, Aspect: depend.Predeclared}] = ""
		}
		if fn, ok := u.Info.Uses[n].(*types.Func); ok {
			for _, method := range dispatchedBy(fn) {
				needs[depend.Need{Name: "." + method, Aspect: depend.Dispatched}] = ""
			}
			params, args := u.instantiation(n, fn)
			u.needConstraintMethods(needs, params, args)
		}
	case *ast.SelectorExpr:
		if s := u.Info.Selections[n]; s != nil && len(s.Index()) > 1 {
			u.needPromoted(needs, s.Recv(), s.Obj().Name())
		}
	}
}

// instantiation returns the type parameters of the function or method that id names,
// and the arguments that it has there. Both are empty if it is not generic.
func (u *Unit) instantiation(id *ast.Ident, fn *types.Func) (*types.TypeParamList, *types.TypeList) {
	sig, ok := fn.Type().(*types.Signature)
	if !ok {
		return nil, nil
	}
	if sig.Recv() != nil {
		if receiver, ok := base(sig.Recv().Type()).(*types.Named); ok {
			return receiver.TypeParams(), receiver.TypeArgs()
		}
	}
	return sig.TypeParams(), u.Info.Instances[id].TypeArgs
}

// needConstraintMethods adds the methods that generic code can call on its type
// arguments. Its syntax names only those of the constraints.
func (u *Unit) needConstraintMethods(needs Needs, params *types.TypeParamList, args *types.TypeList) {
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
