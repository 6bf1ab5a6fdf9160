package program

import (
	"go/ast"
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

// identifiers returns all the names under a node.
func identifiers(root ast.Node) (names []string) {
	for node := range ast.Preorder(root) {
		if id, ok := node.(*ast.Ident); ok {
			names = append(names, id.Name)
		}
	}
	return names
}
