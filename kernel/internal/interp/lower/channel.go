package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// channelElement returns a temporary for a value that goes through a channel.
func (f *function) channelElement(channel value) value {
	return f.scratch(channel.rep.Elem()).as(channel.typ.Underlying().(*types.Chan).Elem())
}

// receive receives into a temporary, and returns whether the channel was open.
func (f *function) receive(channel, into value) value {
	open := f.temp(boolType)
	f.emit(&flat.Select{Open: open.asVar(), Cases: []flat.Case{{Channel: channel.expr, Value: into.asVar()}}, Site: f.here()})
	return open
}

func (f *function) receiveExpr(e *ast.UnaryExpr, commaOK bool) []value {
	channel := f.evaluate(e.X)
	f.visit(e)
	v := f.channelElement(channel)
	if open := f.receive(channel, v); commaOK {
		return []value{v, open}
	}
	return []value{v}
}

// sendCase evaluates the operands of a send.
func (f *function) sendCase(s *ast.SendStmt) flat.Case {
	operands := f.operands([]ast.Expr{s.Chan, s.Value})
	channel := f.pinned(operands[0])
	f.visit(s)
	sent := f.channelElement(channel)
	f.store(sent, operands[1])
	return flat.Case{Send: true, Channel: channel.expr, Value: sent.asVar()}
}

// A selectClause is a clause of a select statement that has an operation.
type selectClause struct {
	body     []ast.Stmt
	start    *label
	left     []ast.Expr // what a receive assigns to
	received value
}

func (f *function) selectStmt(s *ast.SelectStmt, t target) {
	var clauses []selectClause
	var fallback []ast.Stmt
	choice := &flat.Select{}
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CommClause)
		c := selectClause{body: clause.Body, start: f.newLabel()}
		var receive ast.Expr
		switch comm := clause.Comm.(type) {
		case nil:
			fallback, choice.HasDefault = clause.Body, true
			continue
		case *ast.SendStmt:
			choice.Cases = append(choice.Cases, f.sendCase(comm))
		case *ast.ExprStmt:
			receive = comm.X
		case *ast.AssignStmt:
			receive, c.left = comm.Rhs[0], comm.Lhs
		}
		if receive != nil {
			channel := f.pinned(f.evaluate(ast.Unparen(receive).(*ast.UnaryExpr).X))
			c.received = f.channelElement(channel)
			choice.Cases = append(choice.Cases, flat.Case{Channel: channel.expr, Value: c.received.asVar()})
		}
		clauses = append(clauses, c)
	}
	f.visit(s)
	chosen, open := f.temp(intType), f.temp(boolType)
	choice.Chosen, choice.Open, choice.Site = chosen.asVar(), open.asVar(), f.here()
	f.emit(choice)
	for i, c := range clauses {
		f.branchCompare(chosen, token.EQL, f.integer(i), true, c.start)
	}
	f.inside(t, fallback)
	for _, c := range clauses {
		f.jump(t.end)
		f.place(c.start)
		f.hoist(c.left...)
		f.assignValues(c.left, func() []value { return []value{c.received, open}[:len(c.left)] })
		f.inside(t, c.body)
	}
}
