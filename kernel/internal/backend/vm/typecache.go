package vm

import (
	"slices"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// typeOf returns what tells apart the contents of interfaces whose methods differ, and the
// second word of the content without its box. A boxed type is known by its methods, which
// a later cell can replace.
func typeOf(x any) (key, data Pointer) {
	words := wordsOf(x)
	if words.typ == boxType {
		b := (*dyn.Box)(words.data)
		return Pointer(b.Type.Methods()), wordsOf(b.Value).data
	}
	return words.typ, words.data
}

// A typeCache remembers an answer for each of the last types that one step has met.
type typeCache[V any] struct {
	entries atomic.Pointer[[]typeEntry[V]]
}

type typeEntry[V any] struct {
	key    Pointer
	answer V
}

const mostCachedTypes = 32

// get returns the answer for a type, or nil.
func (c *typeCache[V]) get(key Pointer) *V {
	if entries := c.entries.Load(); entries != nil {
		for i := range *entries {
			if e := &(*entries)[i]; e.key == key {
				return &e.answer
			}
		}
	}
	return nil
}

func (c *typeCache[V]) put(key Pointer, answer V) *V {
	var kept []typeEntry[V]
	if entries := c.entries.Load(); entries != nil {
		kept = slices.Clone((*entries)[max(0, len(*entries)-mostCachedTypes):])
	}
	kept = append(kept, typeEntry[V]{key, answer})
	c.entries.Store(&kept)
	return &kept[len(kept)-1].answer
}
