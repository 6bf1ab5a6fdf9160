// A stack machine, whose values are in interfaces and whose instructions are a switch.
package main

import "fmt"

type Op byte

const (
	Push Op = iota
	Load
	Store
	Add
	Less
	JumpIf
	Halt
)

type Instruction struct {
	op  Op
	arg any
}

type Machine struct {
	stack []any
	vars  map[string]any
}

func (m *Machine) push(v any) { m.stack = append(m.stack, v) }

func (m *Machine) pop() any {
	v := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	return v
}

func add(a, b any) any {
	switch a := a.(type) {
	case int:
		return a + b.(int)
	case float64:
		return a + b.(float64)
	}
	panic("cannot add")
}

func (m *Machine) Run(code []Instruction) {
	for pc := 0; ; pc++ {
		switch in := code[pc]; in.op {
		case Push:
			m.push(in.arg)
		case Load:
			m.push(m.vars[in.arg.(string)])
		case Store:
			m.vars[in.arg.(string)] = m.pop()
		case Add:
			m.push(add(m.pop(), m.pop()))
		case Less:
			b, a := m.pop().(int), m.pop().(int)
			m.push(a < b)
		case JumpIf:
			if m.pop().(bool) {
				pc = in.arg.(int) - 1
			}
		case Halt:
			return
		}
	}
}

func main() {
	m := &Machine{vars: map[string]any{"i": 0, "x": 0.0}}
	m.Run([]Instruction{
		{Load, "x"}, {Push, 0.5}, {Add, nil}, {Store, "x"},
		{Load, "i"}, {Push, 1}, {Add, nil}, {Store, "i"},
		{Load, "i"}, {Push, 300000}, {Less, nil}, {JumpIf, 0}, {Halt, nil},
	})
	fmt.Println(m.vars["i"], m.vars["x"])
}
