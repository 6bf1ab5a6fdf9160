package cellvalue

// This file is for native code that calls a function which may be a cell's, and
// recovers its panic.

// A Panic is what a cell's function panics with. The kernel collects its stack
// until it is told that the panic has been recovered.
type Panic interface {
	// Recovered ends the panic. See EndPanic for report.
	Recovered(report error)
	// Value returns what the cell gave to panic.
	Value() any
}

// EndPanic must be given the result of recover, or a cell's stack would run on into that
// of the next panic. report is nil, or a pointer to the error made of the panic. If
// the cell then fails with that error, its stack starts where the panic began.
func EndPanic(recovered any, report error) {
	if p, ok := recovered.(Panic); ok {
		p.Recovered(report)
	}
}
