package depend

import (
	"iter"
	"maps"
	"slices"
)

// A Batch is the functions that were compiled together, by name. They call each
// other directly, so if one must be compiled again, all must.
type Batch map[string]*Decl

// inForce yields the batch's functions that have not been declared again.
func (b Batch) inForce(names Names) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, d := range b {
			if names(name) == d && !yield(name) {
				return
			}
		}
	}
}

// Copies records, for each function, the batches that have a copy of its code.
type Copies map[string][]Batch

// Add records a batch that has just been put in force, and the functions that it copied.
func (c Copies) Add(names Names, batch Batch, copied map[string]bool) {
	for name := range copied {
		c[name] = slices.DeleteFunc(c[name], func(b Batch) bool {
			for range b.inForce(names) {
				return false
			}
			return true
		})
		if len(batch) > 0 {
			c[name] = append(c[name], batch)
		}
	}
}

// Recompile returns the other functions to compile again if the given names are replaced.
func (c Copies) Recompile(names Names, replaced map[string]bool) map[string]bool {
	functions := map[string]bool{}
	for name := range replaced {
		for _, b := range c[name] {
			for function := range b.inForce(names) {
				functions[function] = true
			}
		}
	}
	maps.DeleteFunc(functions, func(name string, _ bool) bool { return replaced[name] })
	return functions
}
