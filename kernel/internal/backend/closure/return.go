package closure

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) returnStmt(s *flat.Return) {
	if c.protected {
		c.Emit(vm.EndProtect, nil)
		return
	}
	if len(s.Values) == 1 && s.Values[0].Type().Kind() == reflect.Bool {
		c.returnTruth(s.Values[0])
		return
	}
	var results vm.Transfer
	slots := c.signature(c.fn.Type).Results
	for i, e := range s.Values {
		results.Add(slots[i]-slots[0], c.argument(e), vm.LayoutOf(e.Type()))
	}
	c.Emit(vm.Return(results), nil)
}

// returnTruth returns a bool. A comparison takes no step to store that first.
func (c *compiler) returnTruth(e flat.Expr) {
	if _, compares := e.(*flat.Binary); !compares {
		c.Emit(vm.ReturnTruth(c.slot(e)), nil)
		return
	}
	yes, no := &vm.Label{}, &vm.Label{}
	c.branch(e, yes, no)
	c.Place(yes)
	c.Emit(vm.ReturnTruth(c.literalValue(true).Slot), nil)
	c.Place(no)
	c.Emit(vm.ReturnTruth(c.literalValue(false).Slot), nil)
}
