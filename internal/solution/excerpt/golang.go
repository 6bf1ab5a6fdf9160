package excerpt

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// goDefinitions lists the top-level declarations, and the function literals that
// are given a name.
func goDefinitions(source string) (all []definition) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution) // with errors, it gives what it could read
	add := func(name string, node ast.Node) {
		all = append(all, definition{name, fset.Position(node.Pos()).Offset, min(fset.Position(node.End()).Offset, len(source))})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv != nil && len(decl.Recv.List) > 0 {
				receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(decl.Recv.List[0].Type), "*()"), "[")
				name = receiver + "." + name
			}
			add(name, decl)
			for node := range ast.Preorder(decl) {
				if assign, ok := node.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
					if _, ok := assign.Rhs[0].(*ast.FuncLit); ok {
						add(name+"."+types.ExprString(assign.Lhs[0]), assign)
					}
				}
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name.Name, decl)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						add(name.Name, decl)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(all, func(d definition) bool { return d.end <= d.start })
}
