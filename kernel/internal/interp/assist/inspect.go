package assist

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// Inspect describes, in plain text, the name at an offset in a cell, or else
// the call or the literal around it. It returns "" if it knows nothing.
func Inspect(scope *cell.Scope, source string, offset int) string {
	offset = clamp(source, offset)
	lexemes := tokensUpTo(source[:offset])
	last := lexemes[len(lexemes)-1]
	start, end := wordAt(source, offset)
	filler := ""
	switch {
	case slices.Contains(scope.Library().Paths(), source) && strings.Contains(source, "/"):
		return inspectPath(scope, source)
	case isImportPath(lexemes):
		path, _, _ := strings.Cut(source[last.Offset+1:], source[last.Offset:last.Offset+1])
		return inspectPath(scope, path)
	case last.Token != token.IDENT: // the cursor is in a comment or a literal
		offset, start, end = last.Offset, last.Offset, last.Offset
		filler = placeholder
	case start == end && strings.HasSuffix(source[:start], "."):
		return Inspect(scope, source[:start-1], start-1)
	case start == end && !strings.HasSuffix(source[:start], ")"):
		filler = placeholder
	}
	// What follows the cursor can matter, as in a declaration, or be broken.
	for _, text := range []string{closed(source), cutOff(source[:end]+filler, source[end:])} {
		if description := inspect(scope, text, start, end, offset); description != "" {
			return description
		}
	}
	return ""
}

func inspectPath(scope *cell.Scope, path string) string {
	pkg, err := scope.Library().Import(path)
	if err != nil {
		return ""
	}
	p := newProbe(scope, "")
	defer p.release()
	return p.describePackage(pkg)
}

func inspect(scope *cell.Scope, text string, start, end, offset int) string {
	p := newProbe(scope, text)
	defer p.release()
	name, around := p.resolve(p.nameAt(start, end)), p.surrounding(offset)
	switch name.(type) {
	case nil:
		return p.describe(around)
	case *types.Var, *types.Const, *types.Nil:
		// Whoever is typing an argument wants to see the function too.
		if around != nil && around != name && !isField(name) {
			return strings.TrimSpace(p.summary(name) + "\n\n" + p.describe(around))
		}
	}
	return p.describe(name)
}

// resolve returns what the name at the head of a path stands for, or nil.
func (p probe) resolve(path []ast.Node) types.Object {
	if path == nil {
		return nil
	}
	name := path[0].(*ast.Ident)
	if obj := cmp.Or(p.Info.Uses[name], p.Info.Defs[name]); obj != nil {
		return obj
	}
	// The rest are errors in Go, but fair questions: T.field, T{field, and a
	// package on its own.
	members, _ := p.literalKeys(path)
	if x := selectedFrom(path); x != nil {
		members = p.members(x, true)
	} else if pkg := p.packageNamed(name.Name); pkg != nil {
		members = append(members, types.NewPkgName(token.NoPos, p.Package, name.Name, pkg))
	}
	return lists.Find(members, func(member types.Object) bool { return member.Name() == name.Name })
}

func (p probe) packageNamed(name string) *types.Package {
	path, _ := p.library.PathOf(name)
	pkg, _ := p.library.Import(path) // nil if there is none
	return pkg
}

// surrounding returns the function of the innermost call, or the type of the
// innermost literal, whose brackets hold an offset. A call holds its end too.
func (p probe) surrounding(offset int) types.Object {
	between := func(open, last token.Pos) bool {
		return p.Source.Offset(open) < offset && offset <= p.Source.Offset(last)
	}
	path := p.find(func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return between(n.Lparen, n.End())
		case *ast.CompositeLit:
			return between(n.Lbrace, n.Rbrace)
		case *ast.FuncLit:
			return between(n.Body.Lbrace, n.Body.Rbrace)
		}
		return false
	})
	for _, n := range path {
		switch n := n.(type) {
		case *ast.FuncLit:
			return nil
		case *ast.CallExpr:
			if callee := p.Info.Uses[cell.CalleeName(n.Fun)]; callee != nil {
				return callee
			}
		case *ast.CompositeLit:
			if named := namedType(p.Info.TypeOf(n)); named != nil {
				return named.Obj()
			}
		}
	}
	return nil
}

// namedType returns t, or what it points to, if that has a name, and else nil.
func namedType(t types.Type) *types.Named {
	if t == nil {
		return nil
	}
	named, _ := pointee(t).(*types.Named)
	return named
}
