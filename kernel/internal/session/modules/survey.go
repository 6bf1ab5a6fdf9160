package modules

// Compiled code cannot see a cell's value as it is, so the worker must know what a
// package may do with one. A survey of its source tells, and errs on the side of "may".

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A survey says what the source of one package does.
type survey struct {
	assertsTypes bool
	// methods are those of its interface types, and those that it looks up by a literal name.
	methods map[string]bool
	// callsAnyMethod says that it finds methods by an index or by a computed name.
	callsAnyMethod            bool
	readsStdin, hasOtherHooks bool
}

// opensFiles matches the import of a package that has functions which are given the names of files.
var opensFiles = text.LazyRegexp(`^.(os|io/ioutil|path/filepath|archive/zip|\w+/template|` + ourModule + `/.*).$`)

// needsHooks reports whether a [rewriter] may find anything to do.
func (s *survey) needsHooks() bool { return s.assertsTypes || s.readsStdin || s.hasOtherHooks }

// survey parses the package on the first call.
func (p *listedPackage) survey() *survey {
	if p.surveyed != nil {
		return p.surveyed
	}
	s := &survey{methods: map[string]bool{}}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			s.assertsTypes, s.callsAnyMethod = true, true
			break
		}
		ast.Inspect(file, s.visit)
	}
	p.surveyed = s
	return s
}

func (s *survey) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.TypeAssertExpr:
		s.assertsTypes = true
	case *ast.InterfaceType:
		for _, field := range n.Methods.List {
			for _, name := range field.Names {
				s.methods[name.Name] = true
			}
		}
	case *ast.SelectorExpr:
		s.readsStdin = s.readsStdin || n.Sel.Name == "Stdin" || n.Sel.Name == "NewFile"
	case *ast.ImportSpec:
		s.hasOtherHooks = s.hasOtherHooks || opensFiles().MatchString(n.Path.Value)
	case *ast.Ident:
		s.hasOtherHooks = s.hasOtherHooks || slices.Contains([]string{"As", "AsType", "TypeOf", "recover"}, n.Name)
	case *ast.BasicLit:
		s.readsStdin = s.readsStdin || strings.Contains(n.Value, "/dev/stdin")
		s.hasOtherHooks = s.hasOtherHooks || strings.Contains(n.Value, "%T")
	case *ast.CallExpr:
		s.visitCall(n)
	}
	return true
}

// visitCall notes the calls by which package reflect finds a method.
func (s *survey) visitCall(call *ast.CallExpr) {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !slices.Contains([]string{"Method", "MethodByName", "Methods"}, selector.Sel.Name) {
		return
	}
	if len(call.Args) == 1 {
		if literal, ok := call.Args[0].(*ast.BasicLit); ok && literal.Kind == token.STRING {
			name, _ := strconv.Unquote(literal.Value)
			s.methods[name] = true
			return
		}
	}
	s.callsAnyMethod = true
}

// withDependencies returns root, and the packages outside the standard library that it depends on.
func (set packageSet) withDependencies(root *listedPackage) []*listedPackage {
	packages := []*listedPackage{root}
	for _, path := range root.Deps {
		if p := set[path]; p != nil && !p.Standard {
			packages = append(packages, p)
		}
	}
	return packages
}

// isOpaque reports whether a package surely cannot look into an any, so that it can
// be given a cell's value in its box, methods and all. That holds if neither it nor a
// module that it depends on has a type assertion or imports a package that reflects.
func (set packageSet) isOpaque(root *listedPackage) bool {
	return !root.Standard && !slices.ContainsFunc(set.withDependencies(root), func(p *listedPackage) bool {
		return slices.ContainsFunc(p.Imports, reflects) || p.survey().assertsTypes
	})
}

// reflects reports whether a standard package does more with an any than print or store it.
func reflects(path string) bool {
	return strings.HasPrefix(path, "encoding/") || callsAnyMethod(path) ||
		slices.Contains([]string{"C", "database/sql", "reflect", "sort", "unsafe"}, path)
}

// callsAnyMethod reports whether a standard package calls methods by computed names.
func callsAnyMethod(path string) bool {
	return strings.HasSuffix(path, "/template") || path == "net/rpc"
}

// soughtMethods returns the methods that a package may look for in an any, sorted.
// It returns nil if that could be any method.
func (set packageSet) soughtMethods(root *listedPackage) []string {
	// The standard library looks for these on behalf of its callers.
	methods := map[string]bool{}
	for name := range strings.FieldsSeq(`AppendBinary AppendText As Error Format GoString Is IsZero LogValue
		MarshalBinary MarshalJSON MarshalText Scan String UnmarshalBinary UnmarshalJSON UnmarshalText Unwrap Value`) {
		methods[name] = true
	}
	for _, p := range set.withDependencies(root) {
		if p.survey().callsAnyMethod || slices.ContainsFunc(p.Imports, callsAnyMethod) {
			return nil
		}
		maps.Copy(methods, p.survey().methods)
		for _, path := range p.Imports {
			// Only package reflect can implement its interface, which has common names such as Name.
			if imported := set[path]; imported != nil && path != "reflect" {
				maps.Copy(methods, imported.survey().methods)
			}
		}
	}
	return slices.Sorted(maps.Keys(methods))
}
