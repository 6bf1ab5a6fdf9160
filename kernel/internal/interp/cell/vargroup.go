package cell

// A cell's var declarations are statements, but Go initializes a file's in the order
// of what they refer to. So those that stand together, with no other statement between
// them, are put in that order. It takes two steps: here, so that each comes after the
// ones that it names and the cell type-checks; and in variables.go, once types say
// what each refers to by way of functions and methods.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A varGroup is consecutive var statements, none of which but the first declares
// a name that the cell has declared before.
type varGroup struct {
	start      int            // the index of its first place among the cell's statements
	statements []ast.Stmt     // in the order of the source
	declaredBy map[string]int // for each name, the index in statements
	uses       [][]int        // for each statement, the others whose names it is known to use
}

// varSpecs returns the specifications of a var statement, or nil for another kind.
func varSpecs(stmt ast.Stmt) []ast.Spec {
	if stmt, ok := stmt.(*ast.DeclStmt); ok {
		if decl, ok := stmt.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			return decl.Specs
		}
	}
	return nil
}

// splitVarStatements makes a statement of each variable in var (a = 1; b = 2) or
// var a, b = 1, 2, since Go initializes those one by one.
func splitVarStatements(statements []ast.Stmt) (split []ast.Stmt) {
	for _, stmt := range statements {
		specs := varSpecs(stmt)
		if len(specs) == 0 {
			split = append(split, stmt)
		}
		for _, spec := range specs {
			for _, single := range splitSpec(spec.(*ast.ValueSpec)) {
				decl := *stmt.(*ast.DeclStmt).Decl.(*ast.GenDecl)
				if decl.Specs = []ast.Spec{single}; len(specs) > 1 {
					decl.TokPos = single.Pos()
				}
				split = append(split, &ast.DeclStmt{Decl: &decl})
			}
		}
	}
	return split
}

// splitSpec leaves var a, b = b, a whole: it can only mean the earlier a and b.
func splitSpec(spec *ast.ValueSpec) (singles []*ast.ValueSpec) {
	whole := []*ast.ValueSpec{spec}
	if len(spec.Names) < 2 || len(spec.Values) != len(spec.Names) && spec.Values != nil {
		return whole
	}
	uses := make([][]int, len(spec.Names))
	for i := range spec.Names {
		single := *spec
		single.Names = spec.Names[i : i+1]
		if spec.Values != nil {
			single.Values = spec.Values[i : i+1]
		}
		singles = append(singles, &single)
		mentioned := mentions(single.Values...)
		for j, name := range spec.Names {
			if _, used := mentioned[name.Name]; used && i == j {
				return whole
			} else if used {
				uses[i] = append(uses[i], j)
			}
		}
	}
	if _, ok := depend.InitOrder(uses); !ok {
		return whole
	}
	return singles
}

func (s *syntax) findVarGroups() {
	var group *varGroup
	declared := map[string]bool{}
	for i, stmt := range s.statements {
		names := definedNames(stmt)
		switch {
		case varSpecs(stmt) == nil:
			group = nil
		case group == nil || slices.ContainsFunc(names, func(id *ast.Ident) bool { return declared[id.Name] }):
			group = &varGroup{start: i, declaredBy: map[string]int{}}
			s.varGroups = append(s.varGroups, group)
		}
		for _, id := range names {
			if declared[id.Name] = true; group != nil {
				group.declaredBy[id.Name] = len(group.statements)
			}
		}
		if group != nil {
			group.statements, group.uses = append(group.statements, stmt), append(group.uses, nil)
		}
	}
}

// arrange puts the group's statements in their places in a cell's, in the given
// order, and reports whether any has moved.
func (g *varGroup) arrange(statements []ast.Stmt, order []int) (moved bool) {
	for place, i := range order {
		moved = moved || statements[g.start+place] != g.statements[i]
		statements[g.start+place] = g.statements[i]
	}
	return moved
}

// resolveForwardUses moves each var statement after those of its group that the
// last check shows it to use. It reports whether the cell must be checked again.
// Statements that use each other stay as written, and so use earlier variables.
func (s *syntax) resolveForwardUses(info *types.Info, errs []types.Error) (moved bool) {
	for _, g := range s.varGroups {
		for i, stmt := range g.statements {
			for _, name := range outerNames(varSpecs(stmt)[0].(*ast.ValueSpec), info, errs) {
				if j, ok := g.declaredBy[name]; ok && !slices.Contains(g.uses[i], j) {
					g.uses[i] = append(g.uses[i], j)
				}
			}
		}
		order, ok := depend.InitOrder(g.uses)
		if !ok {
			order = lists.Indexes(len(g.statements))
		}
		moved = g.arrange(s.statements, order) || moved
	}
	if moved {
		s.nest()
	}
	return moved
}

// outerNames returns the names in a specification's type and values that stand for
// something declared outside them. A package or a built-in counts only if there is an
// error, so that var n = max(1, 2) means the same whether or not var max follows it.
func outerNames(spec *ast.ValueSpec, info *types.Info, errs []types.Error) (names []string) {
	for _, e := range append([]ast.Expr{spec.Type}, spec.Values...) {
		if e == nil {
			continue
		}
		inside := func(pos token.Pos) bool { return e.Pos() <= pos && pos < e.End() }
		failed := slices.ContainsFunc(errs, func(err types.Error) bool { return !err.Soft && inside(err.Pos) })
		ast.PreorderStack(e, []ast.Node{nil}, func(n ast.Node, stack []ast.Node) bool {
			id, ok := n.(*ast.Ident)
			if selector, _ := stack[len(stack)-1].(*ast.SelectorExpr); !ok || selector != nil && selector.Sel == id {
				return true
			}
			obj := info.ObjectOf(id)
			_, isPackage := obj.(*types.PkgName)
			v, _ := obj.(*types.Var)
			switch {
			case obj == nil: // undefined, or in code that an error kept from being checked
			case inside(obj.Pos()), v != nil && v.IsField(), (isPackage || !IsOwn(obj)) && !failed:
				return true
			}
			names = append(names, id.Name)
			return true
		})
	}
	return names
}
