package main

import "fmt"

type Path struct{ steps []int }

type Key struct{ content any }

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	a, b := Key{Path{}}, Key{Path{}}
	try(func() { fmt.Println(a == b) })
	try(func() { fmt.Println(any(a) != any(b)) })
	try(func() { fmt.Println([2]any{1, a} == [2]any{2, b}, a != Key{1}, Key{1} == Key{1}) })
	try(func() { fmt.Println(Key{[]int{}} == Key{[]int{}}) })
	try(func() { map[Key]int{}[a] = 1 })
	try(func() { map[any]int{}[[1]Key{a}] = 1 })
}
