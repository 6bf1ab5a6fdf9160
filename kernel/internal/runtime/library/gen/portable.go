package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
)

// portableNames returns the names that the package in dir declares on each of
// the systems that the product is built for. It reads the source, since
// compiling for the other systems would take minutes.
func portableNames(dir string) (map[string]bool, error) {
	systems := []string{"linux", "darwin", "windows"}
	declared := map[string][]string{} // by file
	count := map[string]int{}
	for _, system := range systems {
		context := build.Default
		context.GOOS, context.GOARCH, context.CgoEnabled = system, "amd64", false
		pkg, err := context.ImportDir(dir, 0)
		if err != nil {
			return nil, err
		}
		for _, file := range pkg.GoFiles {
			if _, ok := declared[file]; !ok {
				if declared[file], err = declaredNames(filepath.Join(dir, file)); err != nil {
					return nil, err
				}
			}
			for _, name := range declared[file] {
				count[name]++
			}
		}
	}
	portable := map[string]bool{}
	for name, n := range count {
		portable[name] = n == len(systems)
	}
	return portable, nil
}

func declaredNames(filename string) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), filename, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var names []string
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names, nil
}
