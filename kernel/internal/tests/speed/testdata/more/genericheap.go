// A generic heap with a comparison function, and generic helpers over slices and maps.
package main

import "fmt"

type Heap[T any] struct {
	items []T
	less  func(a, b T) bool
}

func (h *Heap[T]) Push(x T) {
	h.items = append(h.items, x)
	for i := len(h.items) - 1; i > 0; {
		parent := (i - 1) / 2
		if !h.less(h.items[i], h.items[parent]) {
			break
		}
		h.items[i], h.items[parent] = h.items[parent], h.items[i]
		i = parent
	}
}

func (h *Heap[T]) Pop() (top T, ok bool) {
	if len(h.items) == 0 {
		return top, false
	}
	top, last := h.items[0], len(h.items)-1
	h.items[0] = h.items[last]
	h.items = h.items[:last]
	for i := 0; ; {
		child := 2*i + 1
		if child >= last {
			break
		}
		if child+1 < last && h.less(h.items[child+1], h.items[child]) {
			child++
		}
		if !h.less(h.items[child], h.items[i]) {
			break
		}
		h.items[i], h.items[child] = h.items[child], h.items[i]
		i = child
	}
	return top, true
}

type Set[T comparable] map[T]struct{}

func (s Set[T]) Add(x T) { s[x] = struct{}{} }

func (s Set[T]) Has(x T) bool {
	_, ok := s[x]
	return ok
}

func Reduce[T, A any](xs []T, total A, f func(A, T) A) A {
	for _, x := range xs {
		total = f(total, x)
	}
	return total
}

type Event struct {
	time float64
	name string
	id   int
}

func main() {
	events := &Heap[Event]{less: func(a, b Event) bool { return a.time < b.time }}
	for i := range 500 {
		events.Push(Event{float64(i * 37 % 101), "arrive", i})
	}
	seen, times := Set[int]{}, []float64{}
	for n := range 200000 {
		e, _ := events.Pop()
		if key := e.id*31 + n%97; !seen.Has(key) {
			seen.Add(key)
		}
		times = append(times, e.time)
		events.Push(Event{e.time + float64(1+(e.id*n)%53), "leave", e.id})
	}
	fmt.Println(len(seen), Reduce(times, 0.0, func(sum, t float64) float64 { return sum + t }))
}
