package cell

// This file writes a compiled cell's declarations as Go that stands by itself.

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/printer"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// GeneratedPrefix starts the names that a compiled program has beside its cells' own.
const GeneratedPrefix = "ʹ"

// A snippet is one declaration. It has the lines of its source.
type snippet struct {
	id, text string
	imports  Imported
}

// Imported holds the packages that some generated Go names, by path.
type Imported map[string]bool

// Name is a [types.Qualifier] that adds to the packages. Their names hide none of a cell's.
func (i Imported) Name(p *types.Package) string {
	if p.Path() == packagePath {
		return ""
	}
	i[p.Path()] = true
	return importName(p.Path())
}

func importName(path string) string {
	return GeneratedPrefix + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, path)
}

// String returns the import declarations.
func (i Imported) String() (text string) {
	for _, path := range slices.Sorted(maps.Keys(i)) {
		text += fmt.Sprintf("import %s %q\n", importName(path), path)
	}
	return text
}

// snippetOf returns nil for an import, and for a variable whose type compiled code cannot name.
func (u *Unit) snippetOf(d *Decl) *snippet {
	switch d.Kind {
	case Func:
		return u.quote("", d.syntax)
	case Type:
		return u.quote("type ", d.syntax.(*ast.GenDecl).Specs[0])
	case Import:
		return nil
	}
	for need := range d.tracked.TypeNeeds {
		if used := u.Decl(u.Package.Scope().Lookup(need.Name)); used != nil && used.Kind == Type && !used.Source.Compile {
			return nil
		}
	}
	return valueSnippet(d)
}

// quote returns the text of a declaration, with the names that mean something else in the program replaced.
func (u *Unit) quote(keyword string, root ast.Node) *snippet {
	s, source := &snippet{text: keyword, imports: Imported{}}, u.Source
	start, end := source.Offset(root.Pos()), source.Offset(root.End())
	selected := map[*ast.Ident]bool{}
	for n := range ast.Preorder(root) {
		if e, ok := n.(*ast.SelectorExpr); ok {
			selected[e.Sel] = true
		}
		id, _ := n.(*ast.Ident)
		if id == nil || selected[id] {
			continue
		}
		var name string
		switch obj := cmp.Or(u.Info.Uses[id], u.Info.Defs[id]).(type) {
		case nil:
			continue
		case *types.PkgName:
			name = s.imports.Name(obj.Imported())
		default:
			fn, isFunc := obj.(*types.Func)
			switch {
			case obj.Pkg() != nil && !IsOwn(obj) && obj.Parent() == obj.Pkg().Scope(): // It is imported with a dot.
				name = s.imports.Name(obj.Pkg()) + "." + id.Name
			case isFunc && fn.Signature().Recv() == nil && id.Name == "main":
				name = GeneratedPrefix + id.Name
			case isFunc && fn.Signature().Recv() == nil && id.Name == "init":
				name = GeneratedPrefix + id.Name + digest(source.Text[start:end])
			default:
				continue
			}
		}
		s.text += source.Text[start:source.Offset(id.Pos())] + name
		start = source.Offset(id.End())
	}
	s.text += source.Text[start:end]
	s.id = digest(s.text)
	return s
}

// valueSnippet writes a constant with its value, or a variable with its type, as preludes have them.
func valueSnippet(d *Decl) *snippet {
	s, meanings := &snippet{imports: Imported{}}, map[string]string{}
	for name, p := range d.bound.packages {
		meanings[name] = s.imports.Name(p)
	}
	for _, obj := range d.bound.objects {
		named, isNamed := obj.Type().(*types.Named)
		switch c, isConst := obj.(*types.Const); {
		case isConst:
			meanings[obj.Name()] = literal(c.Val(), c.Type().(*types.Basic))
		case !isNamed || named.Obj().Pkg() == nil:
			meanings[obj.Name()] = types.TypeString(obj.Type(), s.imports.Name)
		case !named.Obj().Exported() || codegen.IsInternal(named.Obj().Pkg().Path()):
			return nil
		default:
			meanings[obj.Name()] = s.imports.Name(named.Obj().Pkg()) + "." + named.Obj().Name()
		}
	}
	var text strings.Builder
	if printer.Fprint(&text, token.NewFileSet(), d.syntax) != nil {
		return nil
	}
	var pairs []string
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(meanings))) { // One may start with another.
		pairs = append(pairs, name, meanings[name])
	}
	s.text = strings.NewReplacer(pairs...).Replace(text.String())
	maps.DeleteFunc(s.imports, func(path string, _ bool) bool { return !strings.Contains(s.text, importName(path)+".") })
	s.id = digest(s.text)
	return s
}

// literal returns an expression for a constant of a type, which may be untyped.
func literal(v constant.Value, t *types.Basic) string {
	text := v.ExactString()
	switch {
	case t.Info()&types.IsComplex != 0:
		part := types.Typ[types.UntypedFloat]
		text = literal(constant.Real(v), part) + " + 1i*" + literal(constant.Imag(v), part)
	case t.Info()&types.IsFloat != 0 && !strings.Contains(text, "p"): // It is a fraction, and not in hexadecimal.
		text = "1.0 * " + text
	case t.Kind() == types.UntypedRune:
		text = `'\x00' + ` + text
	}
	if t.Info()&types.IsUntyped != 0 {
		return "(" + text + ")"
	}
	return t.Name() + "(" + text + ")"
}
