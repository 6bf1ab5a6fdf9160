package lower

// A goroutine that yaegi blocks cannot be interrupted, so package rt does every
// operation on a channel.

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func channelElem(channel value) types.Type { return channel.typ.Underlying().(*types.Chan).Elem() }

// received returns a temporary for a channel's next value.
func (f *function) received(channel value) value {
	return f.scratch(channel.rep.Elem()).as(channelElem(channel))
}

// receive receives into a temporary, and returns whether the channel was open.
func (f *function) receive(channel, into value) value {
	return f.compute(boolType, boolRep, "%s(%s, %s, &%s)", f.host("Receive"), f.site(), channel, into)
}

func (f *function) receiveExpr(e *ast.UnaryExpr, commaOK bool) []value {
	channel := f.evaluate(e.X)
	f.visit(e)
	v := f.received(channel)
	if open := f.receive(channel, v); commaOK {
		return []value{v, open}
	}
	return []value{v}
}

// sent evaluates a send's channel, and a pointer to its value.
func (f *function) sent(s *ast.SendStmt) (channel value, pointer string) {
	operands := f.operands([]ast.Expr{s.Chan, s.Value})
	channel = f.pinned(operands[0])
	f.visit(s)
	return channel, f.byPointer(f.represent(operands[1], channelElem(channel), channel.rep.Elem()))
}

func (f *function) sendStmt(s *ast.SendStmt) {
	channel, pointer := f.sent(s)
	f.mayPanic()
	f.emit("%s(%s, %s, %s)", f.host("Send"), f.site(), channel, pointer)
}

// A selectCase is a clause of a select statement that has an operation.
type selectCase struct {
	clause *ast.CommClause
	start  *label
	left   []ast.Expr // what a receive assigns to
	value  value
}

func (f *function) selectStmt(s *ast.SelectStmt, t target) {
	var cases []selectCase
	var fallback *ast.CommClause
	var operands []string
	for _, stmt := range s.Body.List {
		c := selectCase{clause: stmt.(*ast.CommClause), start: f.newLabel()}
		var receive ast.Expr
		switch comm := c.clause.Comm.(type) {
		case nil:
			fallback = c.clause
			continue
		case *ast.SendStmt:
			channel, pointer := f.sent(comm)
			operands = append(operands, f.boolean(true).code, channel.code, pointer)
		case *ast.ExprStmt:
			receive = comm.X
		case *ast.AssignStmt:
			receive, c.left = comm.Rhs[0], comm.Lhs
		}
		if receive != nil {
			channel := f.pinned(f.evaluate(ast.Unparen(receive).(*ast.UnaryExpr).X))
			c.value = f.received(channel)
			operands = append(operands, f.boolean(false).code, channel.code, "&"+c.value.code)
		}
		cases = append(cases, c)
	}
	f.visit(s)
	chosen, open := f.temp(intType), f.temp(boolType)
	f.mayPanic()
	operands = append([]string{f.site(), f.boolean(fallback != nil).code}, operands...)
	f.emit("%s, %s = %s(%s)", chosen, open, f.host("Select"), strings.Join(operands, ", "))
	for i, c := range cases {
		f.branchCompare(chosen, token.EQL, f.integer(i), true, c.start)
	}
	if fallback != nil {
		f.inside(t, fallback.Body)
	}
	for _, c := range cases {
		f.jump(t.end)
		f.place(c.start)
		f.hoist(c.left...)
		f.assignValues(c.left, func() []value { return []value{c.value, open}[:len(c.left)] })
		f.inside(t, c.clause.Body)
	}
}
