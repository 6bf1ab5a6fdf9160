package depend

import (
	"maps"
	"slices"
	"strings"
)

// Reach returns the names that needs has, and all that those lead to. With
// throughCode it also follows what functions' bodies name, as code that is run may.
func (names Names) Reach(needs Needs, throughCode bool) map[string]bool {
	reached := map[string]bool{}
	for pending := []Needs{needs}; len(pending) > 0; pending = pending[1:] {
		for need := range pending[0] {
			if !need.Uses() || reached[need.Name] {
				continue
			}
			reached[need.Name] = true
			if d := names(need.Name); d != nil {
				if pending = append(pending, d.Header); throughCode {
					pending = append(pending, d.Body)
				}
			}
		}
	}
	return reached
}

// A Value describes a variable's declaration.
type Value struct {
	// Named is what its type and its initializer name.
	Named Needs
	// Calls says that the initializer calls a function.
	Calls bool
	// Interfaces says that the variable can hold an interface, and so a value of a
	// type that its own type does not mention.
	Interfaces bool
}

// BuiltFrom returns what a variable needs beyond its type: the constants and aliases
// that went into it, and the types that its interfaces may hold.
func (names Names) BuiltFrom(v Value) Needs {
	reached := names.Reach(v.Named, v.Calls)
	for v.Calls {
		methods := names.dispatched(reached)
		if len(methods) == 0 {
			break
		}
		maps.Copy(reached, names.Reach(methods, true))
	}
	needs := Needs{}
	for name := range reached {
		if d := names(name); d != nil && (d.Constant || d.Type && v.Interfaces) {
			needs[Need{Name: name}] = d.Fingerprint
		}
	}
	return needs
}

// dispatched returns the methods, not yet reached, that a reached call through an
// interface may find on a reached type.
func (names Names) dispatched(reached map[string]bool) Needs {
	methods := Needs{}
	for method := range reached {
		if !strings.HasPrefix(method, ".") {
			continue
		}
		for name := range reached {
			if !reached[name+method] && names(name+method) != nil {
				methods[Need{Name: name + method}] = ""
			}
		}
	}
	return methods
}

// InitOrder returns the order in which Go initializes variables: each time, the
// first in the source that waits for no other. waitsFor lists, for each variable by
// its index, the others that it refers to. A reference to itself is ignored. If some
// wait for each other, there is no order, and ok is false.
func InitOrder(waitsFor [][]int) (order []int, ok bool) {
	waiting, awaitedBy := make([]int, len(waitsFor)), make([][]int, len(waitsFor))
	var ready []int // sorted
	for i, others := range waitsFor {
		for _, other := range others {
			if other != i {
				waiting[i]++
				awaitedBy[other] = append(awaitedBy[other], i)
			}
		}
		if waiting[i] == 0 {
			ready = append(ready, i)
		}
	}
	for len(ready) > 0 {
		first := ready[0]
		order, ready = append(order, first), ready[1:]
		for _, i := range awaitedBy[first] {
			if waiting[i]--; waiting[i] == 0 {
				at, _ := slices.BinarySearch(ready, i)
				ready = slices.Insert(ready, at, i)
			}
		}
	}
	return order, len(order) == len(waitsFor)
}
