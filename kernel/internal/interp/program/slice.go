package program

// This file cuts a notebook that has not run down to what one of its variables needs.

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// A Slice is the part of a notebook that makes a variable.
type Slice struct {
	// Variables are the notebook's of the wanted type. There are Cells only if it has one.
	Variables []string
	// Cells hold the declarations that it needs and the statements that set those up, on their own lines.
	Cells []Cell
	// Failure is the error of a cell that does not compile, and that may be needed.
	Failure string
}

// SliceFor returns what it takes to make a notebook's variable of a type, such as
// "judge.Problem", or of a pointer to it. Other cells need not even compile.
func SliceFor(lib *library.Library, cells []Cell, typeName string) Slice {
	n := newNotebook(lib, cells)
	broken := make([]error, len(cells))
	for number, c := range cells {
		unit, err := n.scope.Check(&cell.Source{Name: c.Name, Line: c.Line, Text: c.Source})
		if broken[number] = err; err == nil {
			n.replayCell(n.newCutter(unit, number), c)
		}
	}
	var s Slice
	for _, d := range n.scope.Decls() {
		if d.Kind == cell.Var && strings.TrimPrefix(d.Type, "*") == typeName {
			s.Variables = append(s.Variables, d.Name)
		}
	}
	needed := set{}
	if len(s.Variables) == 1 {
		s.Cells, needed = n.slice(s.Variables[0])
	}
	for number, err := range broken {
		// With no variable, the cause may be in any cell up to the one that was to make it.
		makes := func(c Cell) bool { return strings.Contains(c.Source, typeName) }
		if err != nil && (mayChange(cells[number].Source, needed) || s.Variables == nil && slices.ContainsFunc(cells[number:], makes)) {
			if s.Failure = strings.TrimSpace(s.Failure + "\n" + err.Error()); makes(cells[number]) {
				break
			}
		}
	}
	return s
}

// mayChange reports whether a cell that does not compile has any of the names, other than to
// call it or to pass it on.
func mayChange(source string, names set) bool {
	lexemes, _ := cell.Lex("; " + source + "\n;")
	for i, l := range lexemes {
		if l.Token != token.IDENT || !names[l.Text] || i+1 == len(lexemes) {
			continue
		}
		before := lexemes[i-1].Token
		isArgument := (before == token.LPAREN || before == token.COMMA) && lexemes[i+1].Token != token.DEFINE && lexemes[i+1].Token != token.ASSIGN
		isCall := lexemes[i+1].Token == token.LPAREN && before != token.FUNC && before != token.RPAREN
		if !isArgument && !isCall {
			return true
		}
	}
	return false
}

// slice returns the cells that make a variable, and all the names that those use. As for a
// program, it goes back through the steps with the variables that are live.
func (n *notebook) slice(root string) (cells []Cell, names set) {
	// Native code may call any method, as a picture does Frame.
	methods := set{}
	for name := range n.declared {
		if _, method, ok := strings.Cut(name, "."); ok {
			methods[method] = true
		}
	}
	live, names, needed := set{}, set{}, map[*declaration]bool{}
	need := func(u *uses, versions map[string]*declaration) {
		all, latest := n.follow(cloneWith(u, &uses{methods: methods}))
		maps.Copy(live, all.names)
		maps.Copy(names, all.names)
		for _, d := range slices.Concat(slices.Collect(maps.Values(latest)), slices.Collect(maps.Values(versions))) {
			needed[d] = true
		}
		delete(live, output)
	}
	need(&uses{names: set{root: true}}, nil)
	isPointer := strings.HasPrefix(n.scope.Lookup(root).Type, "*")
	var kept []*step
	for _, st := range slices.Backward(n.steps) {
		if st.setsUp(root, live, needed) || isPointer && live[root] && st.passes(root) {
			maps.DeleteFunc(live, func(name string, _ bool) bool { return st.defines()[name] })
			need(cloneWith(st.all, st.stored), st.versions)
			kept = append(kept, st)
		}
	}
	slices.Reverse(kept)
	pieces := make([][]code, len(n.cells))
	for d := range needed {
		piece := d.code
		if !d.isFunc() {
			piece.text = d.keyword.String() + " " + piece.text
		}
		pieces[d.cell] = append(pieces[d.cell], piece)
	}
	for _, st := range kept {
		pieces[st.cell] = append(pieces[st.cell], st.asCode())
	}
	for i, c := range n.cells {
		if pieces[i] != nil {
			cells = append(cells, Cell{Name: c.Name, Line: c.Line, Source: layOut(pieces[i], c.Line)})
		}
	}
	return cells, names
}

// setsUp reports whether a step makes or changes what is live, and is not just a look at it.
func (s *step) setsUp(root string, live set, needed map[*declaration]bool) bool {
	if s.defines().common(live) != "" {
		return true
	}
	if s.own.names[root] { // A call of one of its functions counts as a write, and is a trial.
		return s.assigns(live)
	}
	shows := s.own.writes[output] || s.own.outside || strings.HasPrefix(s.text, "_ = ") || slices.ContainsFunc(s.imports, func(i imported) bool {
		return strings.HasSuffix(i.path, "/charts") || strings.HasSuffix(i.path, "/display")
	})
	isTrial := false
	for name := range s.own.names {
		isTrial = isTrial || s.versions[name] != nil && s.versions[name].isFunc() && needed[s.versions[name]]
	}
	if s.own.writes.common(live) != "" || s.writes.common(live) != "" && (!shows || !isTrial) {
		return true
	}
	return s.mayWrite.common(live) != "" && !shows && s.definition == nil
}

// passes reports whether a step gives a variable to one of the notebook's own functions.
func (s *step) passes(name string) bool {
	if !s.own.names[name] {
		return false
	}
	for n := range ast.Preorder(s.syntax) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		_, isOwn := call.Fun.(*ast.Ident)
		if isOwn && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { id, ok := arg.(*ast.Ident); return ok && id.Name == name }) {
			return true
		}
	}
	return false
}

// assigns reports whether a step assigns to one of some variables or to a part of it, or takes its address.
func (s *step) assigns(names set) (found bool) {
	starts := func(e ast.Expr) bool {
		for n := range ast.Preorder(e) {
			if id, ok := n.(*ast.Ident); ok {
				return names[id.Name] && s.own.names[id.Name]
			}
		}
		return false
	}
	for n := range ast.Preorder(s.syntax) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			found = found || slices.ContainsFunc(n.Lhs, starts)
		case *ast.IncDecStmt:
			found = found || starts(n.X)
		case *ast.UnaryExpr:
			found = found || n.Op == token.AND && starts(n.X)
		}
	}
	return found
}

// asCode returns a step as a cell can have it.
func (s *step) asCode() code {
	piece := s.code
	if def := s.definition; def != nil && def.spec != nil {
		piece.text = strings.TrimSuffix(fmt.Sprintf("var %s %s = %s", def.names(), def.typ, def.values), " = ")
	}
	return piece
}

// layOut writes pieces of a cell, each on the line that it came from.
func layOut(pieces []code, line int) string {
	slices.SortStableFunc(pieces, func(a, b code) int { return cmp.Compare(a.line, b.line) })
	var text strings.Builder
	seen := map[imported]bool{}
	for _, piece := range pieces {
		for _, i := range piece.imports {
			if !seen[i] {
				fmt.Fprintf(&text, "import %s %s; ", i.name, strconv.Quote(i.path))
			}
			seen[i] = true
		}
	}
	for i, piece := range pieces {
		if piece.line <= line && i > 0 {
			text.WriteString("; ")
		}
		text.WriteString(strings.Repeat("\n", max(0, piece.line-line)) + piece.text)
		line = max(line, piece.line) + strings.Count(piece.text, "\n")
	}
	return text.String() + "\n_ = 0" // so that the last piece is no result to show
}
