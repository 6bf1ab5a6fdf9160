package modules

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
)

// assertions lists the type assertions of a local package, with each case of a type
// switch as one. It returns nil for any other package, whose code the user cannot change.
func (b *builder) assertions(p *listed, packages packageSet) (found []library.Assertion) {
	if !p.isLocal() || !p.survey().assertsTypes {
		return nil
	}
	fset, files, info := checkTypes(p, packages)
	add := func(operand, asserted ast.Expr) {
		from, to := info.TypeOf(operand), info.TypeOf(asserted)
		if from == nil || to == nil {
			return
		}
		place := fset.Position(asserted.Pos())
		found = append(found, library.Assertion{
			Place:       b.forUser(fmt.Sprintf("%s:%d", place.Filename, place.Line)),
			Type:        reflectName(to),
			FromMethods: interfaceMethods(from),
			ToMethods:   interfaceMethods(to),
		})
	}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, parents []ast.Node) bool {
			assertion, ok := n.(*ast.TypeAssertExpr)
			if ok && assertion.Type != nil {
				add(assertion.X, assertion.Type)
			} else if ok {
				for _, asserted := range switchCases(parents) {
					add(assertion.X, asserted)
				}
			}
			return true
		})
	}
	return found
}

// checkTypes type-checks a package that has compiled. What it cannot check, such as a
// use of C, gets no type.
func checkTypes(p *listed, packages packageSet) (*token.FileSet, []*ast.File, *types.Info) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		if file, err := parser.ParseFile(fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	config := types.Config{Importer: exportImporter{packages, map[string]*types.Package{"unsafe": types.Unsafe}}, FakeImportC: true, Error: func(error) {}}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	_, _ = config.Check(p.ImportPath, fset, files, info)
	return fset, files, info
}

// An exportImporter is a types.Importer of the packages that go list has compiled.
type exportImporter struct {
	packages packageSet
	loaded   map[string]*types.Package
}

func (e exportImporter) Import(path string) (*types.Package, error) {
	if pkg := e.loaded[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if e.packages[path] == nil {
		return nil, fmt.Errorf("package %s was not listed", path)
	}
	return readTypes(e.packages[path], e.loaded)
}

// switchCases returns the types in the cases of the innermost type switch among parents.
func switchCases(parents []ast.Node) (cases []ast.Expr) {
	for _, parent := range slices.Backward(parents) {
		if statement, ok := parent.(*ast.TypeSwitchStmt); ok {
			for _, clause := range statement.Body.List {
				if clause, ok := clause.(*ast.CaseClause); ok {
					cases = append(cases, clause.List...)
				}
			}
			break
		}
	}
	return cases
}

// interfaceMethods returns the names of the methods of t, if it is an interface.
func interfaceMethods(t types.Type) (names []string) {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			names = append(names, method.Name())
		}
	}
	return names
}

// reflectName spells a type as package reflect does.
func reflectName(t types.Type) string {
	aliases := map[string]string{"any": "interface {}", "interface{}": "interface {}", "byte": "uint8", "rune": "int32"}
	return regexp.MustCompile(`\b(any|byte|rune)\b|interface\{\}`).ReplaceAllStringFunc(
		types.TypeString(types.Unalias(t), (*types.Package).Name), func(alias string) string { return aliases[alias] })
}
