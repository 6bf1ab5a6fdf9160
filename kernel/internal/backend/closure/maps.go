package closure

import (
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) lookup(e *flat.Lookup, wanted *place) place {
	m, key := c.slot(e.Map), c.slot(e.Key)
	dst := c.directPlace(wanted, e.Type())
	c.Emit(c.MapOf(e.Map.Type()).Load(dst.Slot, c.scratch(flat.Bool).Slot, m, key), nil)
	return dst
}

func (c *compiler) mapStore(s *flat.MapStore) {
	value := c.exported(c.rightOperand(s.Op, s.Value))
	ops, m, key := c.MapOf(s.Map.Type()), c.slot(s.Map), c.slot(s.Key)
	if s.Op == token.ADD && isWord(s.Map.Type().Elem()) {
		if op := ops.Increase(m, key, value.Slot); op != nil {
			c.Emit(op, s.Site)
			return
		}
	}
	if s.Op != token.ASSIGN {
		old := c.scratch(s.Map.Type().Elem())
		c.Emit(ops.Load(old.Slot, c.scratch(flat.Bool).Slot, m, key), nil)
		value = c.operate(old, s.Op, value, s.Value, s.Site, nil)
	}
	c.Emit(ops.Store(m, key, value.Slot), s.Site)
}

func (c *compiler) mapNext(s *flat.MapNext) {
	iterator, ok := c.slot(s.Iterator), c.output(s.OK).Slot
	var key, value vm.View // 0 for none
	if s.Key != nil {
		key = c.viewOf(c.output(s.Key))
	}
	if s.Value != nil {
		value = c.viewOf(c.output(s.Value))
	}
	c.Emit(vm.Do(func(f *vm.Frame) {
		entries := *vm.At[*reflect.MapIter](f, iterator)
		found := entries.Next()
		if *vm.At[bool](f, ok) = found; found && key != 0 {
			key.In(f).SetIterKey(entries)
		}
		if found && value != 0 {
			value.In(f).SetIterValue(entries)
		}
	}), nil)
}
