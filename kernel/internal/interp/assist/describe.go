package assist

import (
	"fmt"
	"go/doc/comment"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// describe returns an object's declaration, its documentation and the names of
// its members. A variable is followed by its type.
func (p probe) describe(obj types.Object) string {
	switch obj := obj.(type) {
	case nil:
		return ""
	case *types.PkgName:
		return p.describePackage(obj.Imported())
	case *types.TypeName:
		methods := slices.DeleteFunc(p.membersOfType(obj.Type(), true), isField)
		return paragraphs(p.summary(obj), nameList("Methods", methods))
	case *types.Var:
		if named := namedType(obj.Type()); named != nil && named.Obj().Pkg() != nil {
			return paragraphs(p.summary(obj), p.describe(named.Obj()))
		}
	}
	return p.summary(obj)
}

func (p probe) describePackage(pkg *types.Package) string {
	declaration := fmt.Sprintf("package %s // import %q", p.qualifier(pkg), p.library.ImportPath(pkg.Path()))
	return paragraphs(declaration, p.libraryDoc(pkg.Path(), ""), nameList("Names", codegen.Exports(pkg)))
}

// summary returns an object's declaration and its documentation.
func (p probe) summary(obj types.Object) string {
	declaration := p.declaration(obj)
	if declaration == "" {
		return ""
	}
	return paragraphs(declaration, p.doc(obj))
}

func (p probe) declaration(obj types.Object) string {
	if builtin, ok := obj.(*types.Builtin); ok {
		return "func " + builtin.Name() + builtinSignature(builtin.Name())
	}
	if !isValid(obj.Type()) {
		return ""
	}
	switch obj := obj.(type) {
	case *types.Const:
		return types.ObjectString(obj, p.qualifier) + " = " + obj.Val().String()
	case *types.TypeName:
		return p.typeDeclaration(obj)
	}
	return types.ObjectString(obj, p.qualifier)
}

// typeDeclaration gives each field or method of an interface a line, and leaves
// out those that the cell cannot use.
func (p probe) typeDeclaration(obj *types.TypeName) string {
	named, ok := obj.Type().(*types.Named)
	if !ok || obj.IsAlias() {
		return types.ObjectString(obj, p.qualifier)
	}
	var lines []string
	add := func(member types.Object, line string) {
		if member.Exported() || member.Pkg() == p.Package {
			lines = append(lines, "    "+line+"\n")
		}
	}
	keyword := "struct"
	switch t := named.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			line := types.TypeString(field.Type(), p.qualifier)
			if !field.Embedded() {
				line = field.Name() + " " + line
			}
			add(field, line)
		}
	case *types.Interface:
		if keyword = "interface"; !t.IsMethodSet() {
			return types.ObjectString(obj, p.qualifier)
		}
		for method := range t.Methods() {
			add(method, method.Name()+strings.TrimPrefix(types.TypeString(method.Type(), p.qualifier), "func"))
		}
	default:
		return types.ObjectString(obj, p.qualifier)
	}
	head := "type " + types.TypeString(named, p.qualifier) + " " + keyword
	if lines == nil {
		return head
	}
	return head + " {\n" + strings.Join(lines, "") + "}"
}

// builtinSignature spells, as nearly as Go can, what follows a built-in
// function's name.
func builtinSignature(name string) string {
	return map[string]string{
		"append":  "(s []T, values ...T) []T",
		"cap":     "(v T) int",
		"clear":   "(mapOrSlice T)",
		"close":   "(c chan<- T)",
		"complex": "(re, im Float) Complex",
		"copy":    "(dst, src []T) int",
		"delete":  "(m map[K]V, key K)",
		"imag":    "(c Complex) Float",
		"len":     "(v T) int",
		"make":    "(T, sizes ...int) T",
		"max":     "(x T, more ...T) T",
		"min":     "(x T, more ...T) T",
		"new":     "(typeOrValue T) *T",
		"panic":   "(v any)",
		"print":   "(values ...T)",
		"println": "(values ...T)",
		"real":    "(c Complex) Float",
		"recover": "() any",
	}[name]
}

func nameList(title string, objects []types.Object) string {
	if len(objects) == 0 {
		return ""
	}
	return plainText(title + ": " + lists.Join(objects, ", ", types.Object.Name))
}

// plainText wraps a doc comment, and takes the brackets off its links.
func plainText(doc string) string {
	parser := comment.Parser{LookupSym: func(_, _ string) bool { return true }}
	printer := comment.Printer{TextCodePrefix: "    "}
	return strings.TrimRight(string(printer.Text(parser.Parse(doc))), "\n")
}

// paragraphs joins those that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
