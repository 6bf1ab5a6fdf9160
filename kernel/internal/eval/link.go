package eval

import "github.com/sharkbook-go/sharkbook/kernel/internal/lower"

// link has a program's functions compiled, and puts them in force.
func (m *Machine) link(program *lower.Program) error {
	compiled, err := m.interpreter.Compile(program.Funcs)
	if err != nil {
		return err
	}
	for i, fn := range program.Funcs {
		for _, slot := range fn.Slots {
			slot.Pointer.Elem().Set(compiled[i])
		}
	}
	for _, f := range program.Forwarders {
		f.Into.Elem().Set(f.Func())
	}
	program.Commit()
	return nil
}
