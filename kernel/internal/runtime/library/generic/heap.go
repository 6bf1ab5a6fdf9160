package generic

// Go's functions take an interface. These take a cell's type as it is, so that its methods can be inlined.

import (
	"container/heap"
	"sort"
)

// Init makes a heap of h's elements.
func Init[H heap.Interface](h H) {
	size := h.Len()
	for parent := size / 2; parent > 0; parent-- {
		sink(h, parent-1, size)
	}
}

// Push adds x.
func Push[H heap.Interface](h H, x any) {
	h.Push(x)
	rise(h, h.Len()-1)
}

// Pop takes out the least element.
func Pop[H heap.Interface](h H) any {
	last := h.Len() - 1
	h.Swap(0, last)
	sink(h, 0, last)
	return h.Pop()
}

// Remove takes out the element at an index.
func Remove[H heap.Interface](h H, at int) any {
	if last := h.Len() - 1; at != last {
		h.Swap(at, last)
		if sink(h, at, last) <= at {
			rise(h, at)
		}
	}
	return h.Pop()
}

// Fix moves an element that has changed to where it belongs.
func Fix[H heap.Interface](h H, at int) {
	if sink(h, at, h.Len()) <= at {
		rise(h, at)
	}
}

// rise moves an element towards the root while it is less than its parent.
func rise[H heap.Interface](h H, at int) {
	for parent := (at - 1) / 2; parent != at && h.Less(at, parent); parent = (at - 1) / 2 {
		h.Swap(parent, at)
		at = parent
	}
}

// sink moves an element away from the root, among the first size, while a child is less than it. It returns where that ends.
func sink[H heap.Interface](h H, at, size int) int {
	if at < 0 {
		return at
	}
	if end := sinkAtOnce(h, at, size); end >= 0 {
		return end
	}
	for child := 2*at + 1; child < size; child = 2*at + 1 {
		if right := child + 1; right < size && h.Less(right, child) {
			child = right
		}
		if !h.Less(child, at) {
			break
		}
		h.Swap(at, child)
		at = child
	}
	return at
}

// sinkAtOnce does what sink does, or else nothing, and then returns -1. A back end may know a way for some heaps.
func sinkAtOnce(_ sort.Interface, _, _ int) int { return -1 }
