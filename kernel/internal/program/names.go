package program

import (
	"go/ast"
	"go/token"
	"slices"
)

func specNames(spec ast.Spec) (names []string) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		names = append(names, spec.Name.Name)
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// funcName returns a function's name, or Type.Method.
func funcName(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return decl.Name.Name
	}
	return rootName(decl.Recv.List[0].Type) + "." + decl.Name.Name
}

// rootName returns the name that an expression starts from, as grid in *grid[r].cell, or "".
func rootName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return rootName(e.X)
	case *ast.ParenExpr:
		return rootName(e.X)
	case *ast.IndexExpr:
		return rootName(e.X)
	case *ast.IndexListExpr:
		return rootName(e.X)
	case *ast.SelectorExpr:
		return rootName(e.X)
	}
	return ""
}

// assignedNames returns the variables that the code under a node assigns to, in
// whole or in part, or takes the address of. It leaves out any name that the code also defines.
func assignedNames(root ast.Node) (names []string) {
	defined := map[string]bool{"": true, "_": true}
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.IncDecStmt:
			names = append(names, rootName(node.X))
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				names = append(names, rootName(node.X))
			}
		case *ast.AssignStmt:
			for _, left := range node.Lhs {
				name := rootName(left)
				names, defined[name] = append(names, name), defined[name] || node.Tok == token.DEFINE
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return defined[name] })
}

// calledNames returns the plain names that the code under a node calls.
func calledNames(root ast.Node) (names []string) {
	for node := range ast.Preorder(root) {
		if call, ok := node.(*ast.CallExpr); ok {
			if id, ok := call.Fun.(*ast.Ident); ok {
				names = append(names, id.Name)
			}
		}
	}
	return names
}
