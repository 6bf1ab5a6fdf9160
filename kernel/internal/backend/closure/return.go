package closure

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) returnStmt(s *flat.Return) {
	if c.protected {
		c.Emit(vm.EndProtect, nil)
		return
	}
	if len(s.Values) == 1 {
		if e, ok := s.Values[0].(*flat.Binary); ok && flat.IsComparison(e.Op) {
			c.returnTruth(e)
			return
		}
	}
	var results vm.Transfer
	slots := c.signature(c.fn.Type).Results
	for i, e := range s.Values {
		results.Add(slots[i]-slots[0], c.argument(e), vm.LayoutOf(e.Type()))
	}
	c.Emit(vm.Return(results), nil)
}

// returnTruth returns the value of a comparison, with no step to store that first.
func (c *compiler) returnTruth(e *flat.Binary) {
	labels := map[bool]*vm.Label{true: {}, false: {}}
	c.branch(e, labels[true], labels[false])
	for _, value := range []bool{true, false} {
		var result vm.Transfer
		result.Add(0, c.literalValue(value).Slot, vm.LayoutOf(flat.Bool))
		c.Place(labels[value])
		c.Emit(vm.Return(result), nil)
	}
}

// returnEarly returns body with a return statement in place of each assignment that
// leads straight to the return of its variable. Lowering makes those of && and ||, and
// of calls that it inlines.
func returnEarly(body []flat.Stmt) []flat.Stmt {
	body = slices.Clone(body)
	returnedAt := map[*flat.Label]*flat.Var{}
	var returned *flat.Var // by the statements that follow, if they do nothing else
	for i, s := range slices.Backward(body) {
		following := returned
		returned = nil
		switch s := s.(type) {
		case *flat.Return:
			if len(s.Values) == 1 {
				returned, _ = s.Values[0].(*flat.Var)
			}
		case *flat.Label:
			returned, returnedAt[s] = following, following
		case *flat.Jump:
			if s.If == nil {
				returned = returnedAt[s.To]
			}
		case *flat.Assign:
			if following != nil && s.Dst == flat.Expr(following) && !following.Escapes() {
				body[i] = &flat.Return{Values: []flat.Expr{s.Src}}
				returned, _ = s.Src.(*flat.Var)
			}
		}
	}
	return body
}
