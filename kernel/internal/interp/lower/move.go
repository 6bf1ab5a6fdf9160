package lower

import (
	"maps"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Types returns the representations and the descriptions of the types that cells have used,
// by keys that have in them the positions of functions' own types.
func (l *Linker) Types() (reps map[string]reflect.Type, descriptors map[string]*dyn.Type) {
	reps = maps.Clone(l.made)
	for key, d := range l.descriptors {
		reps["type "+key] = d.Rep
	}
	return reps, maps.Clone(l.descriptors)
}
