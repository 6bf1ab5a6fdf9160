package modules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// isOpaque reports whether a package surely cannot look into an any, so that it can
// be given a cell's value in its box, methods and all. That holds if neither it nor a
// module that it depends on has a type assertion or imports a package that reflects.
func isOpaque(root *listed, packages packageSet) bool {
	if root.Standard {
		return false
	}
	for _, path := range append([]string{root.ImportPath}, root.Deps...) {
		if p := packages[path]; p != nil && !p.Standard && (slices.ContainsFunc(p.Imports, reflects) || assertsTypes(p)) {
			return false
		}
	}
	return true
}

// reflects reports whether a standard package does more with an any than print or store it.
func reflects(path string) bool {
	return strings.HasPrefix(path, "encoding/") || strings.HasSuffix(path, "/template") ||
		slices.Contains([]string{"C", "database/sql", "net/rpc", "reflect", "sort", "unsafe"}, path)
}

func assertsTypes(p *listed) bool {
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return true
		}
		for n := range ast.Preorder(file) {
			if _, ok := n.(*ast.TypeAssertExpr); ok {
				return true
			}
		}
	}
	return false
}
