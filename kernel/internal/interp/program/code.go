package program

// This file cuts a checked cell into the pieces that a program can have or do without.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A code is a piece of a cell's text.
type code struct {
	cell     int // its index among those that ran
	cellName string
	line     int
	// doc holds the comments above it, with their line ends, and comment any after it.
	doc, text, comment string
	// own is what it uses, without the functions that it names. For a statement, stored has
	// instead the uses of the function literals that it only stores.
	own, stored *uses
	imports     []imported
	// group is the declaration in parentheses that it is in, or nil.
	group *ast.GenDecl
}

func (c *code) place() string { return fmt.Sprintf("%s:%d", c.cellName, c.line) }

// A declaration is a function, a type, a specification of constants, or a group of those
// that counts by iota. Its text is without the keyword, unless it is a function.
type declaration struct {
	code
	keyword token.Token
	source  *cell.Source
	names   []string // Type.Method for a method
	offsets []int    // of the names of constants, in text
}

func (d *declaration) isFunc() bool { return d.keyword == token.FUNC }

// A variable is one name that a step declares.
type variable struct {
	name string
	// typ is its type as a program writes it, and typeCode has what that needs.
	typ      string
	typeCode code
	// These say whether it can lead to other memory, to a function, and to a stream.
	hasPointers, holdsCode, isStream bool
}

// A definition is a var specification, or a statement with :=.
type definition struct {
	variables []variable
	typ       string // as written, or ""
	values    string
	// spec is the specification that it was split from, as in var a, b = 1, 2, or nil.
	spec *ast.ValueSpec
}

// A cutter cuts up one cell.
type cutter struct {
	*notebook
	unit   *cell.Unit
	number int
	text   string // the source, with pasted spaces made plain
	// specs and groups hold where each variable's name was declared.
	specs  map[token.Pos]*ast.ValueSpec
	groups map[token.Pos]*ast.GenDecl
}

func (n *notebook) newCutter(unit *cell.Unit, number int) *cutter {
	c := &cutter{n, unit, number, "", map[token.Pos]*ast.ValueSpec{}, map[token.Pos]*ast.GenDecl{}}
	_, declarations, statements := cell.Split(unit.Source.Text)
	text := []byte(declarations)
	for i := range text {
		if text[i] == ' ' {
			text[i] = statements[i]
		}
	}
	c.text = string(text)
	for _, file := range unit.Files {
		for n := range ast.Preorder(file) {
			if group, ok := n.(*ast.GenDecl); ok && group.Tok == token.VAR {
				c.noteGroup(group)
			}
		}
	}
	return c
}

func (c *cutter) noteGroup(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		for _, id := range spec.(*ast.ValueSpec).Names {
			c.specs[id.Pos()], c.groups[id.Pos()] = spec.(*ast.ValueSpec), group
		}
	}
}

func (c *cutter) between(from, to token.Pos) string {
	return c.text[c.unit.Source.Offset(from):c.unit.Source.Offset(to)]
}

func (c *cutter) lineOf(pos token.Pos) int { return c.unit.Source.Position(pos).Line }

// cut returns a node as a piece of code, with what the given parts of it use. Its comments
// are those just above the position top, and any after it on its last line.
func (c *cutter) cut(top token.Pos, node ast.Node, parts ...ast.Node) code {
	r := &reader{uses: newUses(), stored: newUses(), unit: c.unit, standard: c.library.IsStandard, seen: map[types.Type]bool{}}
	for _, part := range parts {
		_, isFunc := part.(*ast.FuncDecl)
		r.read(part, !isFunc)
	}
	piece := code{
		cell: c.number, cellName: c.unit.Source.Name, line: c.lineOf(node.Pos()),
		text: c.between(node.Pos(), node.End()), own: r.uses, stored: r.stored, imports: r.imports,
	}
	end := c.unit.Source.Offset(node.End())
	for _, file := range c.unit.Files {
		for _, group := range file.Comments {
			start := c.unit.Source.Offset(group.Pos())
			alone := strings.TrimSpace(c.text[strings.LastIndexByte(c.text[:start], '\n')+1:start]) == ""
			switch {
			case alone && c.lineOf(group.End()-1) == c.lineOf(top)-1:
				piece.doc = c.between(group.Pos(), group.End()) + "\n"
			case start >= end && strings.Trim(c.text[end:start], " \t") == "":
				piece.comment = " " + c.between(group.Pos(), group.End())
			}
		}
	}
	return piece
}

// declarations returns the cell's functions, types and constants, but not its init functions.
func (c *cutter) declarations() (all []*declaration) {
	for _, file := range c.unit.Files[:len(c.unit.Files)-1] {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if d := c.unit.Decl(c.unit.Info.Defs[decl.Name]); d != nil {
					all = append(all, &declaration{code: c.cut(decl.Pos(), decl, decl), keyword: token.FUNC, names: []string{d.Name}})
				}
			case *ast.GenDecl:
				if decl.Tok == token.CONST || decl.Tok == token.TYPE {
					all = append(all, c.specifications(decl)...)
				}
			}
		}
	}
	return all
}

func (c *cutter) specifications(group *ast.GenDecl) (all []*declaration) {
	add := func(piece code, start int, specs ...ast.Spec) {
		d := &declaration{code: piece, keyword: group.Tok}
		for _, spec := range specs {
			var ids []*ast.Ident
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				ids = []*ast.Ident{spec.Name}
			case *ast.ValueSpec:
				ids = spec.Names
			}
			for _, id := range ids {
				d.names, d.offsets = append(d.names, id.Name), append(d.offsets, c.unit.Source.Offset(id.Pos())-start)
			}
		}
		all = append(all, d)
	}
	if countsByPosition(group) {
		piece := c.cut(group.Pos(), group, group)
		piece.text = strings.TrimPrefix(piece.text, "const")
		add(piece, c.unit.Source.Offset(group.Pos())+len("const"), group.Specs...)
		return all
	}
	for _, spec := range group.Specs {
		add(c.cutSpec(group, spec, spec), c.unit.Source.Offset(spec.Pos()), spec)
	}
	return all
}

// cutSpec is cut for a specification in a group.
func (c *cutter) cutSpec(group *ast.GenDecl, spec ast.Spec, parts ...ast.Node) code {
	if !group.Lparen.IsValid() {
		return c.cut(group.Pos(), spec, parts...)
	}
	piece := c.cut(spec.Pos(), spec, parts...)
	piece.group = group
	return piece
}

// countsByPosition reports whether a constant in the group depends on its place there.
func countsByPosition(group *ast.GenDecl) bool {
	if group.Tok != token.CONST {
		return false
	}
	for node := range ast.Preorder(group) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if len(node.Values) == 0 {
				return true
			}
		case *ast.Ident:
			if node.Name == "iota" {
				return true
			}
		}
	}
	return false
}

// define returns the step that declares some names, with a type, values or both.
func (c *cutter) define(stmt ast.Stmt, names []*ast.Ident, typ ast.Expr, values []ast.Expr) *step {
	def := &definition{spec: c.specs[names[0].Pos()]}
	var parts []ast.Node
	if typ != nil {
		def.typ, parts = c.between(typ.Pos(), typ.End()), append(parts, typ)
	}
	if len(values) > 0 {
		def.values = c.between(values[0].Pos(), values[len(values)-1].End())
	}
	for _, value := range values {
		parts = append(parts, value)
	}
	for _, id := range names {
		def.variables = append(def.variables, c.variable(id))
	}
	if def.spec != nil {
		return &step{code: c.cutSpec(c.groups[names[0].Pos()], def.spec, parts...), definition: def, syntax: stmt}
	}
	return &step{code: c.cut(stmt.Pos(), stmt, parts...), definition: def, syntax: stmt}
}

func blank() variable { return variable{name: "_", typeCode: code{own: newUses()}} }

func (c *cutter) variable(id *ast.Ident) variable {
	obj := c.unit.Info.ObjectOf(id)
	d := c.unit.Decl(obj)
	if d == nil {
		return blank()
	}
	v := variable{
		name: d.Name, typeCode: code{own: newUses()},
		hasPointers: sharesMemory(obj.Type()), holdsCode: d.HoldsCode(), isStream: d.HidesInterfaces(),
	}
	for _, name := range cell.DeclaredTypes(c.unit.Keys.Of(obj.Type())) {
		v.typeCode.own.names[name] = true
	}
	r := &reader{uses: v.typeCode.own, standard: c.library.IsStandard}
	v.typ = types.TypeString(obj.Type(), func(pkg *types.Package) string {
		if pkg == c.unit.Package {
			return ""
		}
		r.noteImport(pkg.Name(), pkg)
		return pkg.Name()
	})
	v.typeCode.imports = r.imports
	return v
}

// globals returns the steps that initialize a program's variables, in Go's order.
func (c *cutter) globals() (steps []*step) {
	for _, v := range c.unit.Globals {
		if spec := c.specs[v.Pos()]; len(spec.Values) == 0 {
			steps = append(steps, c.define(nil, []*ast.Ident{nameAt(spec, v)}, spec.Type, nil))
		}
	}
	for _, init := range c.unit.Info.InitOrder {
		spec := c.specs[init.Lhs[0].Pos()]
		names := lists.Map(init.Lhs, func(v *types.Var) *ast.Ident { return nameAt(spec, v) })
		steps = append(steps, c.define(&ast.ExprStmt{X: init.Rhs}, names, spec.Type, []ast.Expr{init.Rhs}))
	}
	return steps
}

func nameAt(spec *ast.ValueSpec, v *types.Var) *ast.Ident {
	return lists.Find(spec.Names, func(id *ast.Ident) bool { return id.Pos() == v.Pos() })
}

// statement returns the step of one of the cell's statements.
func (c *cutter) statement(stmt ast.Stmt) *step {
	switch s := stmt.(type) {
	case *ast.DeclStmt:
		spec := s.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
		return c.define(stmt, spec.Names, spec.Type, spec.Values)
	case *ast.AssignStmt:
		if s.Tok == token.DEFINE {
			names := lists.Map(s.Lhs, func(left ast.Expr) *ast.Ident { return left.(*ast.Ident) })
			return c.define(stmt, names, nil, s.Rhs)
		}
	}
	st := &step{code: c.cut(stmt.Pos(), stmt, stmt), syntax: stmt}
	if s, ok := stmt.(*ast.ExprStmt); ok {
		call, isCall := ast.Unparen(s.X).(*ast.CallExpr)
		if !c.unit.Info.Types[s.X].IsVoid() && (!isCall || !cell.CallsFunction(c.unit.Info, call)) {
			st.text = "_ = " + st.text
		}
	}
	return st
}

// steps returns all that the cell runs before the main that it declares, in order.
func (c *cutter) steps() []*step {
	steps := c.globals()
	statements := slices.DeleteFunc(slices.Clone(c.unit.Statements), func(stmt ast.Stmt) bool {
		decl, isDecl := stmt.(*ast.DeclStmt)
		_, isEmpty := stmt.(*ast.EmptyStmt)
		return isEmpty || isDecl && len(decl.Decl.(*ast.GenDecl).Specs) == 0
	})
	for len(statements) > 0 && isDeclaration(statements[0]) {
		steps, statements = append(steps, c.statement(statements[0])), statements[1:]
	}
	for _, init := range c.unit.Inits {
		steps = append(steps, &step{code: c.cut(init.Syntax.Pos(), init.Syntax, init.Syntax), syntax: init.Syntax.Body, isInit: true})
	}
	return append(steps, lists.Map(statements, c.statement)...)
}

func isDeclaration(stmt ast.Stmt) bool {
	_, ok := stmt.(*ast.DeclStmt)
	return ok
}
