// Package cellpanic is for compiled code that calls a function which may be a
// cell's, and recovers its panic.
package cellpanic

// A Panic is what a cell's function panics with. The kernel collects its stack
// until it is told that the panic has been recovered.
type Panic interface {
	// Recovered ends the panic, and returns where it began, or "".
	Recovered() (place string)
}

// End must be given the result of recover, or a cell's stack would run on into
// that of the next panic. For a cell's panic it returns the place, such as
// "walk (cell 2, line 4)", and otherwise "".
func End(recovered any) (place string) {
	if p, ok := recovered.(Panic); ok {
		return p.Recovered()
	}
	return ""
}
