package codegen

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
)

// Comments holds doc comments by name: "" for the package, "Name" for one of
// its members, and "Type.Name" for a method or a field.
type Comments map[string]string

// ReadComments returns the comments on the package in dir and on its exported names,
// as built for goos. The members of package builtin count as exported.
func ReadComments(dir, goos string) (Comments, error) {
	context := build.Default
	context.GOOS = goos
	pkg, err := context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	r := reader{comments: Comments{}, all: pkg.Name == "builtin"}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if file.Doc != nil {
			r.comments[""] += file.Doc.Text()
		}
		for _, decl := range file.Decls {
			r.readDecl(decl)
		}
	}
	return r.comments, nil
}

type reader struct {
	comments Comments
	all      bool
}

// add keeps the first of the comments that says anything.
func (r reader) add(prefix string, name *ast.Ident, comments ...*ast.CommentGroup) {
	for _, comment := range comments {
		if text := comment.Text(); text != "" && (r.all || name.IsExported()) {
			r.comments[prefix+name.Name] = text
			return
		}
	}
}

func (r reader) readDecl(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		r.add(receiverPrefix(decl), decl.Name, decl.Doc)
	case *ast.GenDecl:
		var alone *ast.CommentGroup // a group's comment comes last
		if !decl.Lparen.IsValid() {
			alone = decl.Doc
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					r.add("", name, spec.Doc, alone, spec.Comment, decl.Doc)
				}
			case *ast.TypeSpec:
				r.add("", spec.Name, spec.Doc, alone, spec.Comment, decl.Doc)
				r.readMembers(spec)
			}
		}
	}
}

func (r reader) readMembers(spec *ast.TypeSpec) {
	var members []*ast.Field
	switch t := spec.Type.(type) {
	case *ast.StructType:
		members = t.Fields.List
	case *ast.InterfaceType:
		members = t.Methods.List
	}
	for _, member := range members {
		for _, name := range member.Names {
			r.add(spec.Name.Name+".", name, member.Doc, member.Comment)
		}
	}
}

func receiverPrefix(decl *ast.FuncDecl) string {
	if decl.Recv != nil {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}
