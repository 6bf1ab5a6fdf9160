package generic_test

import (
	"container/heap"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic"
)

// A loggedHeap notes each call of its methods.
type loggedHeap struct {
	items []int
	log   []string
}

func (h *loggedHeap) note(words ...any) { h.log = append(h.log, fmt.Sprintln(words...)) }

func (h *loggedHeap) Len() int           { h.note("Len"); return len(h.items) }
func (h *loggedHeap) Less(i, j int) bool { h.note("Less", i, j); return h.items[i] < h.items[j] }
func (h *loggedHeap) Push(x any)         { h.note("Push", x); h.items = append(h.items, x.(int)) }

func (h *loggedHeap) Swap(i, j int) {
	h.note("Swap", i, j)
	h.items[i], h.items[j] = h.items[j], h.items[i]
}

func (h *loggedHeap) Pop() any {
	h.note("Pop")
	last := h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	return last
}

func (h *loggedHeap) try(do func() any) {
	defer func() { h.note(recover()) }()
	h.note(do())
}

func TestHeapMakesTheSameCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "items")
		theirs, ours := &loggedHeap{items: items}, &loggedHeap{items: slices.Clone(items)}
		for range 20 {
			n := rapid.IntRange(-3, len(ours.items)+1).Draw(t, "argument")
			calls := rapid.SampledFrom([][2]func() any{
				{func() any { heap.Init(theirs); return nil }, func() any { generic.Init(ours); return nil }},
				{func() any { heap.Push(theirs, n); return nil }, func() any { generic.Push(ours, n); return nil }},
				{func() any { heap.Fix(theirs, n); return nil }, func() any { generic.Fix(ours, n); return nil }},
				{func() any { return heap.Pop(theirs) }, func() any { return generic.Pop(ours) }},
				{func() any { return heap.Remove(theirs, n) }, func() any { return generic.Remove(ours, n) }},
			}).Draw(t, "call")
			theirs.try(calls[0])
			ours.try(calls[1])
		}
		if !slices.Equal(ours.log, theirs.log) {
			t.Fatalf("got\n%v\nwant\n%v", ours.log, theirs.log)
		}
	})
}
