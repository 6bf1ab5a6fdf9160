package cell

// In Go, a declaration that a goto runs again makes a new variable each time. A
// notebook's variable stays the same one, which shows if a closure or a pointer is
// kept from an earlier turn. Such a variable is therefore a local, and a statement
// v := v is added to the end of the cell, to declare it for later cells.

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// localizeRepeated fills in s.repeated, and adds the statements for those variables.
func (s *syntax) localizeRepeated() {
	inLoop := loopedStatements(s.statements)
	if !slices.Contains(inLoop, true) {
		return
	}
	s.repeated = map[*ast.Ident]bool{}
	escaping, locals := mayEscape(s.statements), map[string]bool{}
	var added []ast.Stmt
	for i, stmt := range s.statements {
		for _, id := range definedNames(stmt) {
			if !locals[id.Name] && inLoop[i] && escaping[id.Name] {
				locals[id.Name] = true
				left, right := *id, *id
				added = append(added, &ast.AssignStmt{Lhs: []ast.Expr{&left}, TokPos: id.Pos(), Tok: token.DEFINE, Rhs: []ast.Expr{&right}})
			}
			if locals[id.Name] {
				s.repeated[id] = true
			}
		}
	}
	end := len(s.statements)
	if s.final() != nil {
		end--
	}
	s.statements = slices.Insert(s.statements, end, added...)
}

// loopedStatements says of each statement whether it lies between a label and a goto back to it.
func loopedStatements(statements []ast.Stmt) []bool {
	inLoop, labels := make([]bool, len(statements)), map[string]int{}
	for i, stmt := range statements {
		for labeled, ok := stmt.(*ast.LabeledStmt); ok; labeled, ok = labeled.Stmt.(*ast.LabeledStmt) {
			labels[labeled.Label.Name] = i
		}
		ast.Inspect(stmt, func(n ast.Node) bool {
			if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.GOTO && branch.Label != nil {
				for j, back := labels[branch.Label.Name]; back && j <= i; j++ {
					inLoop[j] = true
				}
			}
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		})
	}
	return inLoop
}

// mayEscape returns the names that a closure or a pointer may be made from, as far
// as syntax can tell: x.m may take the address of x, and x[:] that of an array.
func mayEscape(statements []ast.Stmt) map[string]bool {
	names := map[string]bool{}
	for n := range ast.Preorder(&ast.BlockStmt{List: statements}) {
		var operand ast.Node
		switch n := n.(type) {
		case *ast.FuncLit:
			operand = n.Body
		case *ast.SliceExpr:
			operand = n.X
		case *ast.SelectorExpr:
			operand = n.X
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				operand = n.X
			}
		}
		if operand != nil {
			for name := range mentions(operand) {
				names[name] = true
			}
		}
	}
	return names
}

// checkRepeated refuses a statement that may have a declared function use one of
// those locals: the function would get the notebook's variable of that name instead.
func (u *Unit) checkRepeated(parsed *syntax, stmt ast.Stmt, now view) Errors {
	if len(parsed.repeated) == 0 || stmt == ast.Stmt(parsed.final()) {
		return nil
	}
	used := Needs{}
	for name := range now.names().Reach(u.needs(stmt), true) {
		if d := now.names()(name); d != nil {
			maps.Copy(used, d.Body)
		}
	}
	for _, declaration := range parsed.statements {
		for _, id := range definedNames(declaration) {
			if _, ok := used[depend.Need{Name: id.Name}]; ok && parsed.repeated[id] {
				message := Unsupported("a function's use of "+id.Name+", which goto declares anew in each turn,",
					"declare it above the label, or pass it as an argument")
				return Errors{{Position: u.Source.Position(id.Pos()), Message: message, Unsupported: true}}
			}
		}
	}
	return nil
}
