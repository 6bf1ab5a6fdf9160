package randprog

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Batch joins programs into one, so that the compiler is started only once.
// The result runs the program whose index is its argument. Pass what it prints
// through [Unbatch].
func Batch(programs []string) (string, error) {
	imports := map[string]bool{`"os"`: true, `"runtime/debug"`: true}
	var decls, mains strings.Builder
	for i, source := range programs {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
		if err != nil {
			return "", err
		}
		for _, spec := range file.Imports {
			imports[spec.Path.Value] = true
		}
		decls.WriteString(renamed(fset, file, source, suffix(i)))
		fmt.Fprintf(&mains, "case \"%d\": main%s()\n", i, suffix(i))
	}
	return fmt.Sprintf("package main\nimport (%s)\n%s\nfunc main() {\ndebug.SetMaxStack(1 << 24)\nswitch os.Args[1] {\n%s}\n}\n",
		strings.Join(slices.Sorted(maps.Keys(imports)), ";"), &decls, &mains), nil
}

// Unbatch restores the names of types in the output of a batch's program.
func Unbatch(output string, index int) string { return strings.ReplaceAll(output, suffix(index), "") }

func suffix(index int) string { return fmt.Sprintf("_%d_", index) }

// renamed returns the source after the imports, with a suffix on every
// identifier that is spelled like a top-level name.
func renamed(fset *token.FileSet, file *ast.File, source, suffix string) string {
	topLevel := map[string]bool{}
	start := file.Name.End()
	for _, decl := range file.Decls {
		if d, ok := decl.(*ast.GenDecl); ok && d.Tok == token.IMPORT {
			start = d.End()
		}
		for _, name := range owners(decl) {
			topLevel[name] = true
		}
	}
	var out strings.Builder
	copied := fset.Position(start).Offset
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok && topLevel[name.Name] && name.Pos() > start {
			end := fset.Position(name.End()).Offset
			out.WriteString(source[copied:end] + suffix)
			copied = end
		}
	}
	return out.String() + source[copied:]
}
