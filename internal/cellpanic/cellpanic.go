// Package cellpanic is for compiled code that calls a function which may be a
// cell's, and recovers its panic.
package cellpanic

// A Panic is what a cell's function panics with. The kernel collects its stack
// until it is told that the panic has been recovered.
type Panic interface {
	// Recovered ends the panic. See End for report.
	Recovered(report error)
	// Value returns what the cell gave to panic.
	Value() any
}

// End must be given the result of recover, or a cell's stack would run on into that
// of the next panic. report is nil, or a pointer to the error made of the panic. If
// the cell then fails with that error, its stack starts where the panic began.
func End(recovered any, report error) {
	if p, ok := recovered.(Panic); ok {
		p.Recovered(report)
	}
}
