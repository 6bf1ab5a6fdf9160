// Heaps whose Less and Swap are plain, and others that only look so. Ties must fall as in Go.
package main

import (
	"container/heap"
	"fmt"
	"math"
)

type item struct {
	name   string
	key    int
	weight float64
}

type list []item

func (l list) Len() int      { return len(l) }
func (l list) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (l *list) Push(x any)   { *l = append(*l, x.(item)) }
func (l *list) Pop() (x any) { x, *l = (*l)[len(*l)-1], (*l)[:len(*l)-1]; return x }

type (
	rising   struct{ list }
	falling  struct{ list }
	reversed struct{ list }
	twice    struct{ list }
	orEqual  struct{ list }
	mixed    struct{ list }
	beside   struct{ list }
	shifted  struct{ list }
	byWeight struct {
		_ [2]int
		list
	}
	counted struct {
		list
		swaps int
	}
	apart struct {
		list
		keys []int
	}
	behind struct{ *list }
)

func (h rising) Less(i, j int) bool    { return h.list[i].key < h.list[j].key }
func (h *falling) Less(i, j int) bool  { return h.list[i].key > h.list[j].key }
func (h reversed) Less(i, j int) bool  { return h.list[j].key < h.list[i].key }
func (h *twice) Less(i, j int) bool    { return h.list[j].key > h.list[i].key }
func (h orEqual) Less(i, j int) bool   { return h.list[i].key >= h.list[j].key }
func (h mixed) Less(i, j int) bool     { return h.list[i].key < h.list[i].key }
func (h beside) Less(i, j int) bool    { return h.list[i].key < len(h.list[j].name) }
func (h shifted) Less(i, j int) bool   { return h.list[i-1].key < h.list[j].key }
func (h *byWeight) Less(i, j int) bool { return h.list[i].weight > h.list[j].weight }
func (h *counted) Less(i, j int) bool  { return h.list[i].key < h.list[j].key }
func (h *apart) Less(i, j int) bool    { return h.keys[i] < h.keys[j] }
func (h behind) Less(i, j int) bool    { return (*h.list)[i].key < (*h.list)[j].key }

func (h *counted) Swap(i, j int) { h.list[i], h.list[j] = h.list[j], h.list[i]; h.swaps++ }

// tooLong says that it has more elements than it has.
type tooLong struct{ rising }

func (h tooLong) Len() int { return len(h.list) + 2 }

type (
	pair  struct{ key, index int }
	pairs []pair
)

func (p pairs) Len() int           { return len(p) }
func (p pairs) Less(i, j int) bool { return p[i].key < p[j].key }
func (p pairs) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *pairs) Push(x any)        { *p = append(*p, pair{x.(int), len(*p)}) }
func (p *pairs) Pop() (x any)      { x, *p = (*p)[len(*p)-1], (*p)[:len(*p)-1]; return x }

func items() (l list) {
	for i := range 14 {
		l = append(l, item{string(rune('a' + i)), i * 7 % 5, []float64{1, math.NaN(), -2, 0, 1}[i*3%5]})
	}
	return l
}

func drain[H heap.Interface](h H) {
	defer func() { fmt.Println(recover()) }()
	heap.Init(h)
	heap.Push(h, item{"z", -1, 0.5})
	heap.Fix(h, 2)
	heap.Fix(h, -1)
	fmt.Print(heap.Remove(h, 3).(item).name, " ")
	for h.Len() > 0 {
		fmt.Print(heap.Pop(h).(item).name)
	}
}

func main() {
	count := &counted{list: items()}
	for _, h := range []heap.Interface{
		&rising{items()}, &falling{items()}, &reversed{items()}, &twice{items()}, &orEqual{items()}, &mixed{items()}, &beside{items()},
		&shifted{items()}, &byWeight{list: items()}, count, &apart{items(), []int{9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5}},
		behind{new(items())}, &tooLong{rising{items()}},
	} {
		drain(h)
	}
	fmt.Println(count.swaps)
	var p pairs
	for i := range 20 {
		heap.Push(&p, i*7%6)
	}
	for p.Len() > 0 {
		fmt.Print(heap.Pop(&p))
	}
	drain(&rising{items()})
	drain(&byWeight{list: items()})
}
