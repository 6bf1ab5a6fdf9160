package assist

import (
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// doc returns an object's documentation as plain text.
func (p probe) doc(obj types.Object) string {
	switch {
	case cell.IsOwn(obj):
		return plainText(p.userDoc(obj))
	case obj.Pkg() == nil:
		return p.libraryDoc("builtin", docName(types.Universe, obj))
	}
	return p.libraryDoc(obj.Pkg().Path(), docName(obj.Pkg().Scope(), obj))
}

// libraryDoc gives a link instead, where the comment is somebody else's and
// this machine lacks it.
func (p probe) libraryDoc(path, name string) string {
	if doc := p.library.Doc(path, name); doc != "" || p.library.IsOurs(path) || build.IsLocalImport(p.library.ImportPath(path)) {
		return plainText(doc)
	}
	return strings.TrimSuffix("https://pkg.go.dev/"+path+"#"+name, "#")
}

// docName returns "Type.Name" for a field or a method of one of the types in a
// scope, and else the object's name.
func docName(scope *types.Scope, obj types.Object) string {
	switch member := obj.(type) {
	case *types.Func:
		obj = member.Origin()
	case *types.Var:
		obj = member.Origin()
	}
	for _, name := range scope.Names() {
		owner, ok := scope.Lookup(name).(*types.TypeName)
		if ok && !owner.IsAlias() && declares(owner.Type(), obj) {
			return name + "." + obj.Name()
		}
	}
	return obj.Name()
}

// declares reports whether member is t's own, not a promoted one.
func declares(t types.Type, member types.Object) bool {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		return slices.ContainsFunc(slices.Collect(iface.ExplicitMethods()), func(m *types.Func) bool { return m == member })
	}
	found, index, _ := types.LookupFieldOrMethod(t, true, member.Pkg(), member.Name())
	if method, ok := found.(*types.Func); ok {
		found = method.Origin()
	}
	return found == member && len(index) == 1
}

// userDoc finds the comment on something that a cell declared. The scope has
// most. Those on fields, locals and short declarations are in the cells' text.
func (p probe) userDoc(obj types.Object) string {
	d := p.Decl(obj)
	if d != nil && (d.Doc != "" || d.Kind != cell.Var) {
		return d.Doc
	}
	sources := []*cell.Source{p.Source}
	for _, earlier := range p.scope.Decls() {
		sources = append(sources, earlier.Source)
	}
	for _, source := range sources {
		// A source gives 0 for a position that is not in it.
		if end := source.Offset(obj.Pos() + 1); obj.Pos().IsValid() && end > 0 {
			return commentOn(source.Text, end-1)
		}
	}
	if d == nil {
		return ""
	}
	definition := regexp.MustCompile(`(?m)^(?:var +)?(?:[\pL\d_]+, *)*(` + d.Name + `)(?:, *[\pL\d_]+)*(?: *:=| )`)
	if at := definition.FindStringSubmatchIndex(d.Source.Text); at != nil {
		return commentOn(d.Source.Text, at[2])
	}
	return ""
}

// commentOn returns the comments directly above the line that holds an offset,
// or else the one beside it. A name further along the line, after a bracket or
// a keyword, is not what they are about.
func commentOn(text string, offset int) string {
	lineStart := strings.LastIndexByte(text[:offset], '\n') + 1
	for _, l := range lex(text[lineStart:offset]) {
		if l.Token != token.IDENT && l.Token != token.COMMA && l.Token != token.VAR {
			return ""
		}
	}
	var group ast.CommentGroup
	for _, line := range slices.Backward(slices.Collect(strings.Lines(text[:lineStart]))) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") {
			break
		}
		group.List = slices.Insert(group.List, 0, &ast.Comment{Text: line})
	}
	line, _, _ := strings.Cut(text[offset:], "\n")
	for _, l := range lex(line) {
		if group.List == nil && l.Token == token.COMMENT && strings.HasPrefix(l.Text, "//") {
			group.List = []*ast.Comment{{Text: l.Text}}
		}
	}
	return group.Text()
}
