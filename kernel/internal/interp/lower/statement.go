package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// A target is a statement that break, and perhaps continue, can leave.
type target struct {
	name       types.Object // its label, or nil
	end, again *label       // again is nil but for a loop
	// next is the case that fallthrough goes to.
	next *label
}

func (f *function) statements(list []ast.Stmt) {
	f.findLabels(list)
	for _, s := range list {
		f.statement(s)
	}
}

// findLabels makes the labels of a block, which a goto may meet before them.
func (f *function) findLabels(list []ast.Stmt) {
	for _, s := range list {
		for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = labeled.Stmt.(*ast.LabeledStmt) {
			f.ctx.labels[f.ctx.info.Defs[labeled.Label]] = f.newLabel()
		}
	}
}

func (f *function) statement(s ast.Stmt) { f.labeled(s, nil) }

func (f *function) labeled(s ast.Stmt, name types.Object) {
	if s == nil {
		return
	}
	defer f.release(len(f.inUse))
	f.visit(s)
	f.probeBefore(s)
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.statements(s.List)
	case *ast.LabeledStmt:
		obj := f.ctx.info.Defs[s.Label]
		f.placeLoop(f.ctx.labels[obj])
		f.labeled(s.Stmt, obj)
	case *ast.ExprStmt:
		f.values(s.X)
	case *ast.DeclStmt:
		f.declStmt(s)
	case *ast.AssignStmt:
		f.assignStmt(s)
	case *ast.IncDecStmt:
		f.update(s.X, s.Tok-token.INC+token.ADD, nil)
	case *ast.ReturnStmt:
		f.returnStmt(s)
	case *ast.BranchStmt:
		f.branchStmt(s)
	case *ast.IfStmt:
		f.ifStmt(s)
	case *ast.SendStmt:
		f.emit(&flat.Select{Cases: []flat.Case{f.sendCase(s)}, Site: f.here()})
	case *ast.GoStmt:
		f.goStmt(s)
	case *ast.DeferStmt:
		f.deferStmt(s)
	default:
		f.breakable(s, target{name: name, end: f.newLabel()})
	}
	f.probeAfter(s)
	f.reportChanges(s)
}

func (f *function) breakable(s ast.Stmt, t target) {
	switch s := s.(type) {
	case *ast.ForStmt:
		f.forStmt(s, t)
	case *ast.RangeStmt:
		f.rangeStmt(s, t)
	case *ast.SwitchStmt:
		f.switchStmt(s, t)
	case *ast.TypeSwitchStmt:
		f.typeSwitchStmt(s, t)
	case *ast.SelectStmt:
		f.selectStmt(s, t)
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
	f.place(t.end)
}

// inside writes the statements that a target encloses.
func (f *function) inside(t target, list []ast.Stmt) {
	f.targets = append(f.targets, t)
	f.probeDeclared(f.pos)
	f.statements(list)
	f.targets = f.targets[:len(f.targets)-1]
}

func (f *function) branchStmt(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		f.poll()
	}
	f.jump(f.destination(s))
}

func (f *function) destination(s *ast.BranchStmt) *label {
	name := f.ctx.info.Uses[s.Label]
	if s.Tok == token.GOTO {
		return f.ctx.labels[name]
	}
	for _, t := range slices.Backward(f.targets) {
		to := map[token.Token]*label{token.BREAK: t.end, token.CONTINUE: t.again, token.FALLTHROUGH: t.next}[s.Tok]
		if to != nil && (name == nil || name == t.name) {
			return to
		}
	}
	panic("no target for " + s.Tok.String())
}

func (f *function) ifStmt(s *ast.IfStmt) {
	f.statement(s.Init)
	if len(s.Body.List) == 1 && s.Else == nil {
		if only, ok := s.Body.List[0].(*ast.BranchStmt); ok && only.Tok != token.GOTO && f.destination(only).frame == f.frame {
			f.branch(s.Cond, true, f.destination(only))
			return
		}
	}
	otherwise, end := f.newLabel(), f.newLabel()
	f.branch(s.Cond, false, otherwise)
	f.statement(s.Body)
	if s.Else != nil {
		f.jump(end)
	}
	f.place(otherwise)
	f.statement(s.Else)
	f.place(end)
}
