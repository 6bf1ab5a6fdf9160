package closure

// Calls between closure code and Go functions: the library's, and yaegi's. Those of
// the types that package direct knows are plain Go calls, and the rest go by reflect.

import (
	"reflect"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/closure/direct"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// signature returns the layout of a function type, with its ways to and from Go.
func (b *Backend) signature(t reflect.Type) *vm.Signature {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.signatures[t]
	if s == nil {
		s = vm.NewSignature(t)
		s.Foreign = sync.OnceValue(func() *vm.Function { return b.foreign(t) })
		if s.Export = direct.Exporter(s); s.Export == nil {
			s.Export = func(c *vm.Closure) reflect.Value { return b.exportByReflect(s, c) }
		}
		b.signatures[t] = s
	}
	return s
}

// foreign compiles the function that calls the Go function that its closure captures.
func (b *Backend) foreign(t reflect.Type) *vm.Function {
	fn := &flat.Var{Rep: t}
	c := b.newCompiler(passingOn(t, fn, nil))
	inClosure, slot := c.Capture(t)
	c.DescribeCapture(inClosure, t)
	c.fn.ID = foreignID
	c.vars[fn], c.goFunc = inMemory(slot, t), fn
	c.markWrapper()
	return c.finish()
}

// callGo compiles a call of the Go function fn.
func (c *compiler) callGo(fn place, s *flat.Call) {
	call := direct.Call{Fn: fn.Slot, Args: lists.Map(s.Args, c.slot)}
	call.Results = lists.Map(s.Results, func(v *flat.Var) vm.Slot { return c.output(v).Slot })
	op := call.Op(fn.typ)
	if op == nil {
		op = c.callByReflect(fn.typ, call)
	}
	if c.isWrapper {
		op = vm.PassThrough(op)
	}
	c.Emit(op, s.Site)
}

func (c *compiler) callByReflect(t reflect.Type, call direct.Call) vm.Op {
	fn, apply := c.View(call.Fn, t), reflect.Value.Call
	if t.IsVariadic() {
		apply = reflect.Value.CallSlice
	}
	args := lists.Of(len(call.Args), func(i int) vm.View { return c.View(call.Args[i], t.In(i)) })
	results := lists.Of(len(call.Results), func(i int) vm.View { return c.View(call.Results[i], t.Out(i)) })
	return vm.Do(func(f *vm.Frame) {
		values := make([]reflect.Value, len(args))
		for i, arg := range args {
			values[i] = arg.In(f)
		}
		values = apply(fn.In(f), values)
		for i, result := range results {
			result.In(f).Set(values[i])
		}
	})
}

func (b *Backend) exportByReflect(s *vm.Signature, c *vm.Closure) reflect.Value {
	t := s.Type
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		f := c.Enter()
		for i, arg := range args {
			if in := t.In(i); in.Kind() == reflect.Func {
				*vm.At[*vm.Closure](f, s.Params[i]) = b.machine.Import(b.signature(in), vm.CodeOf(arg))
			} else {
				reflect.NewAt(in, f.Address(s.Params[i])).Elem().Set(arg)
			}
		}
		f.Run()
		results := make([]reflect.Value, len(s.Results))
		for i, slot := range s.Results {
			result := reflect.New(t.Out(i))
			if results[i] = result.Elem(); t.Out(i).Kind() == reflect.Func {
				vm.SetCode(result, (*vm.At[*vm.Closure](f, slot)).Code())
			} else {
				results[i].Set(reflect.NewAt(t.Out(i), f.Address(slot)).Elem())
			}
		}
		f.Leave()
		return results
	})
}
