package vm

// A closure can be made again in another process that has compiled the same cells.

import "reflect"

// Identify gives the function an ID, which is the same in any process.
func (b *Builder) Identify(id string) { b.fn.id = id }

// DescribeCapture says what a closure holds in a slot from Capture.
func (b *Builder) DescribeCapture(inClosure Slot, t reflect.Type) {
	b.fn.captures = append(b.fn.captures, reflect.StructField{Offset: uintptr(inClosure), Type: t})
}

// Describe returns the function's ID and type, and what its closures hold.
func (fn *Function) Describe() (id string, t reflect.Type, captures []reflect.StructField) {
	return fn.id, fn.signature.Type, fn.captures
}

// EmptyClosure returns a closure of the function that holds zeros.
func (fn *Function) EmptyClosure() *Closure { return fn.newClosure() }

// Function returns the closure's code.
func (c *Closure) Function() *Function { return c.function }

// IsExportedAs reports whether code is the Go function that stands for c.
func (c *Closure) IsExportedAs(code Pointer) bool {
	e := c.export.Load()
	return e != nil && e.code == code
}
