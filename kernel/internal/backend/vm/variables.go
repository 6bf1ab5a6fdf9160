package vm

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Variable is one that a panic's stack shows. Unless it has a value, that is in the frame.
type Variable struct {
	rt.Variable
	Operand
}

// ShowAt adds a variable to those of a site.
func (b *Builder) ShowAt(site *rt.Site, v Variable) {
	if b.fn.variables == nil {
		b.fn.variables = map[*rt.Site][]Variable{}
	}
	b.fn.variables[site] = append(b.fn.variables[site], v)
}

// Variables implements rt.Locals.
func (f *Frame) Variables(site *rt.Site) (variables []rt.Variable) {
	for _, v := range f.stack.function.variables[site] {
		if !v.Value.IsValid() {
			if v.Indirect && *At[Pointer](f, v.Slot) == nil {
				continue
			}
			v.Value = reflect.NewAt(v.Type.Rep, v.at(f)).Elem()
		}
		variables = append(variables, v.Variable)
	}
	return variables
}
