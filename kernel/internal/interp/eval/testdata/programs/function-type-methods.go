package main

import (
	"fmt"
	"sort"
	"strings"
)

type Op func(int) int

func (o Op) Apply(n int) int {
	if o == nil {
		return -1
	}
	return o(n)
}

func (o *Op) Twice() {
	once := *o
	*o = func(n int) int { return once(once(n)) }
}

type Named struct {
	name string
	Op
}

type Filter func(string) string

func (f Filter) Apply(n int) int { return len(f(" " + fmt.Sprint(n))) }

// Order sorts nothing, but tells its function what package sort asks.
type Order func(string)

func (o Order) Len() int           { return 2 }
func (o Order) Less(i, j int) bool { o("less"); return true }
func (o Order) Swap(i, j int)      { o("swap") }

func main() {
	step := 3
	add := Op(func(n int) int { return n + step })
	all := []interface{ Apply(int) int }{add, &add, Op(nil), Named{"a", add}, &Named{"b", add}, Filter(strings.TrimSpace)}
	for range 2 {
		for _, a := range all {
			fmt.Print(a.Apply(10), " ")
		}
		fmt.Println()
		add.Twice()
		step++
	}
	sort.Sort(Order(func(what string) { fmt.Println(what) }))
}
