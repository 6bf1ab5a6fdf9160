package assist

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A Completion lists what could replace source[Start:End].
type Completion struct {
	Start, End int
	Candidates []Candidate
}

// A Candidate is one way to complete a name.
type Candidate struct {
	Text string
	// Kind is variable, constant, function, method, field, type, package, keyword, file or folder.
	Kind string
	// Type is a value's type, a function's signature or a package's path.
	Type string
}

// placeholder stands in for the unfinished name.
const placeholder = "_unfinished_"

// Complete lists what fits at an offset in a cell, the nearest names first.
// Case counts, unless nothing fits so.
func Complete(scope *cell.Scope, source string, offset int) Completion {
	offset = clamp(source, offset)
	lexemes := tokensUpTo(source[:offset])
	last := lexemes[len(lexemes)-1]
	if isImportPath(lexemes) {
		return Completion{last.Offset + 1, offset, importPaths(scope, source[last.Offset+1:offset])}
	}
	start, end := wordAt(source, offset)
	previous := token.ILLEGAL
	if len(lexemes) > 1 {
		previous = lexemes[len(lexemes)-2].Token
	}
	if last.Token != token.IDENT || last.Offset != start || previous == token.FLOAT {
		return Completion{Start: offset, End: offset}
	}
	p := newProbe(scope, cutOff(source[:start]+placeholder, source[end:]))
	defer p.release()
	candidates := p.candidates(p.nameAt(start, start+len(placeholder)), previous == token.PERIOD)
	return Completion{start, offset, startingWith(source[start:offset], candidates)}
}

// LocalImportBefore returns the start of an import path such as "./helpers" that ends at offset.
func LocalImportBefore(source string, offset int) (prefix string, ok bool) {
	offset = clamp(source, offset)
	lexemes := tokensUpTo(source[:offset])
	if !isImportPath(lexemes) {
		return "", false
	}
	prefix = source[lexemes[len(lexemes)-1].Offset+1 : offset]
	return prefix, strings.HasPrefix(prefix, "./") || strings.HasPrefix(prefix, "../")
}

// isImportPath reports whether the last token is the path of an import.
func isImportPath(lexemes []cell.Lexeme) bool {
	if lexemes[len(lexemes)-1].Token != token.STRING {
		return false
	}
	ended := false // whether a specification has ended since
	for i, l := range slices.Backward(lexemes) {
		switch l.Token {
		case token.SEMICOLON:
			ended = true
		case token.STRING, token.IDENT, token.PERIOD, token.COMMENT:
		case token.LPAREN:
			return i > 0 && lexemes[i-1].Token == token.IMPORT
		default:
			return l.Token == token.IMPORT && !ended
		}
	}
	return false
}

// importPaths also finds a package by its name alone, as in "heap".
func importPaths(scope *cell.Scope, prefix string) (candidates []Candidate) {
	for _, importPath := range scope.Library().Paths() {
		if strings.HasPrefix(importPath, prefix) || strings.HasPrefix(path.Base(strings.TrimSuffix(importPath, "/v2")), prefix) {
			candidates = append(candidates, Candidate{Text: importPath, Kind: "package"})
		}
	}
	return candidates
}

// startingWith filters candidates, and keeps the first of each name.
func startingWith(prefix string, candidates []Candidate) []Candidate {
	var exact, loose []Candidate
	seen := map[string]bool{placeholder: true, "_": true}
	for _, c := range candidates {
		switch {
		case seen[c.Text] || c.Kind != "keyword" && !token.IsIdentifier(c.Text):
		case strings.HasPrefix(c.Text, prefix):
			exact = append(exact, c)
		case strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(prefix)):
			loose = append(loose, c)
		}
		seen[c.Text] = true
	}
	if exact == nil {
		return loose
	}
	return exact
}

// candidates takes the path to the placeholder, or nil if a syntax error lost it.
func (p probe) candidates(path []ast.Node, afterDot bool) []Candidate {
	switch {
	case path == nil && afterDot:
		return nil
	case path == nil:
		return p.globals()
	case selectedFrom(path) != nil:
		return lists.Map(p.members(selectedFrom(path), false), p.candidate)
	}
	keys, onlyKeys := p.literalKeys(path)
	if onlyKeys {
		return lists.Map(keys, p.candidate)
	}
	return slices.Concat(lists.Map(slices.Concat(keys, p.visible(path[0].Pos())), p.candidate), p.sharedVariables(path), p.globals())
}

// literalKeys returns the fields that a struct literal lacks, if the
// placeholder is an element of one, and whether nothing else can stand there.
func (p probe) literalKeys(path []ast.Node) (fields []types.Object, only bool) {
	literal, ok := path[1].(*ast.CompositeLit)
	if !ok || p.Info.TypeOf(literal) == nil {
		return nil, false
	}
	structure, ok := pointee(p.Info.TypeOf(literal)).Underlying().(*types.Struct)
	if !ok {
		return nil, false
	}
	given := map[string]bool{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			given[types.ExprString(pair.Key)] = true
		} else if element != path[0] {
			return nil, false
		}
	}
	for field := range structure.Fields() {
		if !given[field.Name()] && (field.Exported() || cell.IsOwn(field)) {
			fields = append(fields, field)
		}
	}
	// Nobody fills another package's struct by position.
	return fields, len(given) > 0 || len(fields) > 0 && !cell.IsOwn(fields[0])
}

// visible returns the objects that the cell's own scopes give at a position.
func (p probe) visible(pos token.Pos) (objects []types.Object) {
	innermost := p.Package.Scope()
	for _, scope := range p.Info.Scopes {
		if scope.Contains(pos) && (scope.Pos() > innermost.Pos() || scope.Pos() == innermost.Pos() && depth(scope) > depth(innermost)) {
			innermost = scope
		}
	}
	for scope := innermost; scope != types.Universe; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if found, obj := innermost.LookupParent(name, pos); found == scope {
				objects = append(objects, obj)
			}
		}
	}
	return objects
}

func depth(scope *types.Scope) (n int) {
	for ; scope != nil; scope = scope.Parent() {
		n++
	}
	return n
}

// sharedVariables returns the variables of the cell's statements, if the path
// leads into one of its declarations, which can use them all.
func (p probe) sharedVariables(path []ast.Node) (candidates []Candidate) {
	if path[len(path)-1] == p.Files[len(p.Files)-1] {
		return nil
	}
	for _, statement := range slices.Backward(p.Statements) {
		candidates = append(candidates, lists.Map(p.Defines[statement], declared)...)
	}
	return candidates
}

// globals returns the names that need no declaration in the cell.
func (p probe) globals() []Candidate {
	candidates := lists.Map(p.scope.Decls(), declared)
	for _, name := range p.library.Names() {
		importPath, _ := p.library.PathOf(name)
		candidates = append(candidates, Candidate{name, "package", importPath})
	}
	candidates = append(candidates, lists.Map(lists.Map(types.Universe.Names(), types.Universe.Lookup), p.candidate)...)
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		candidates = append(candidates, Candidate{Text: keyword.String(), Kind: "keyword"})
	}
	return candidates
}

func declared(d *cell.Decl) Candidate {
	switch d.Kind {
	case cell.Import:
		return Candidate{d.Name, "package", d.Type}
	case cell.Const:
		return Candidate{d.Name, "constant", d.Type}
	case cell.Func:
		return Candidate{d.Name, "function", d.Type}
	case cell.Type:
		return Candidate{d.Name, "type", ""}
	}
	return Candidate{d.Name, "variable", d.Type}
}

func (p probe) candidate(obj types.Object) Candidate {
	c := Candidate{Text: obj.Name(), Kind: "variable"}
	if isValid(obj.Type()) {
		c.Type = types.TypeString(obj.Type(), p.qualifier)
	}
	switch obj := obj.(type) {
	case *types.PkgName:
		c.Kind, c.Type = "package", p.library.ImportPath(obj.Imported().Path())
	case *types.TypeName:
		c.Kind, c.Type = "type", ""
	case *types.Const, *types.Nil:
		c.Kind = "constant"
	case *types.Builtin:
		c.Kind, c.Type = "function", "func"+builtinSignature(obj.Name())
	case *types.Func:
		if c.Kind = "function"; obj.Signature().Recv() != nil {
			c.Kind = "method"
		}
	case *types.Var:
		if obj.IsField() {
			c.Kind = "field"
		}
	}
	return c
}

func isValid(t types.Type) bool { return t != nil && t != types.Typ[types.Invalid] }
