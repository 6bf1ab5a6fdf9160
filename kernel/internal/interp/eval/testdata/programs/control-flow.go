package main

import (
	"errors"
	"fmt"
	"iter"
	"runtime"
	"sync"
)

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		defer fmt.Print("end", n, " ")
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func find() (r int, err error) {
	defer func() { r *= 10 }()
outer:
	for i := range count(5) {
		defer fmt.Print("d", i, " ")
		for j := range count(4) {
			switch {
			case j > i:
				continue outer
			case i == 1:
				goto next
			case i == 3:
				return i + j, errors.New("found")
			}
		}
	next:
	}
	return
}

func plain() int {
	var k int
	for k = range count(3) {
		if k == 1 {
			break
		}
	}
	for v := range count(9) {
		for range map[int]int{1: 1} {
			if v == 2 {
				return v + k
			}
		}
	}
	panic("unreachable")
}

type R struct{}

func (R) value()    { fmt.Print("value:", recover(), " ") }
func (*R) pointer() { fmt.Print("pointer:", recover(), " ") }

type Outer struct{ *R }

func generic[T any]()     { fmt.Print("generic:", recover(), " ") }
func variadic(...float64) { defer func() {}(); fmt.Print("variadic:", recover(), " ") }

func try(f func()) {
	defer func() { fmt.Println("left:", recover()) }()
	f()
}

func jumps() (fs []func() int) {
	i := 0
again:
	x := i * i
	var y int
	y += x
	fs = append(fs, func() int { return x + y })
	if i++; i < 3 {
		goto again
	}
	return
}

func main() {
	fmt.Println(find())
	fmt.Println(plain())
	for _, f := range jumps() {
		fmt.Print(f(), " ")
	}
	try(func() { defer R{}.value(); panic(1) })
	try(func() { defer Outer{&R{}}.pointer(); panic(2) })
	try(func() { var i interface{ value() } = Outer{&R{}}; defer i.value(); panic(3) })
	try(func() { f := new(R).value; defer f(); panic(4) })
	try(func() { defer (*R).value(&R{}); panic(5) })
	try(func() { defer Outer.pointer(Outer{}); panic(5.5) })
	try(func() { defer generic[int](); panic(6) })
	try(func() { defer variadic(1, 2); panic(7) })
	try(func() { defer func() { defer func() { fmt.Print(recover(), " ") }() }(); panic(8) })
	try(func() { defer func() { fmt.Print(recover(), recover(), " "); panic(10) }(); panic(9) })
	try(func() { defer R{}.value(); defer panic(12); panic(11) })
	try(func() {
		defer func() {
			try(func() { panic(14) })
			fmt.Print(recover(), " ")
		}()
		panic(13)
	})
	try(func() { var f func(); defer f(); fmt.Print("before ") })
	try(func() {
		for range func(yield func() bool) { yield(); yield() } {
			break
		}
	})
	try(func() {
		for range func(yield func() bool) { defer func() { recover() }(); yield() } {
			panic(15)
		}
	})
	m, s, c := map[int]int{1: 1}, []int{1, 2}, make(chan int, 1)
	func() {
		defer delete(m, 1)
		defer copy(s, []int{7})
		defer close(c)
		defer clear(s)
		c <- 4
	}()
	var none chan int
	var got [2]any
	for i := range 2 {
		select {
		case none <- 1:
		case <-none:
		case got[i], got[1] = <-c:
			if i == 0 {
				break
			}
			fmt.Print("closed ")
		}
	}
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		defer func() { fmt.Print("goexit:", recover(), " ") }()
		runtime.Goexit()
	}()
	wg.Wait()
	fmt.Println(m, s, got)
	for i, r := range "a\xff상" {
		switch x := any(r); x {
		default:
			fmt.Print("d")
			fallthrough
		case 'a', nil, 3:
			fmt.Print(i, r, " ")
		}
	}
	var ps []*int
	for i, j := 0, 10; i < j; i, j = i+3, j-i {
		ps = append(ps, &i)
		i++
	}
	array := [3]int{1, 2, 3}
	for i, v := range array {
		array[2] = 9
		s[0] += i * v
	}
	var i int
	for i, s[i] = range []int{5, 6} {
	}
	fmt.Println(*ps[0], *ps[1], s, i)
}
