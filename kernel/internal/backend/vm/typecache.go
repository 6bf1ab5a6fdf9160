package vm

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A dynamicType tells apart the contents of interfaces whose methods differ.
type dynamicType struct {
	// A boxed type is known by its methods, which a later cell can replace.
	methods *dyn.MethodSet
	native  reflect.Type
}

// typeOf returns the type of an interface's content, and the content without its box.
func typeOf(x any) (t dynamicType, value any) {
	if b, ok := x.(dyn.Box); ok {
		return dynamicType{methods: b.Type.Methods()}, b.Value
	}
	return dynamicType{native: reflect.TypeOf(x)}, x
}

// A typeCache remembers an answer for each of the last types that one step has met.
type typeCache[V any] struct {
	entries atomic.Pointer[[]typeEntry[V]]
}

type typeEntry[V any] struct {
	dynamicType
	answer V
}

const mostCachedTypes = 32

func (c *typeCache[V]) list() []typeEntry[V] {
	if entries := c.entries.Load(); entries != nil {
		return *entries
	}
	return nil
}

func (c *typeCache[V]) get(t dynamicType) (answer V, ok bool) {
	entries := c.list()
	for i := range entries {
		if e := &entries[i]; e.methods == t.methods && (t.methods != nil || e.native == t.native) {
			return e.answer, true
		}
	}
	return answer, false
}

func (c *typeCache[V]) put(t dynamicType, answer V) {
	kept := c.list()
	kept = slices.Clone(kept[max(0, len(kept)-mostCachedTypes):])
	c.entries.Store(new(append(kept, typeEntry[V]{t, answer})))
}
