package main

import "fmt"

type T struct {
	_    int
	a, _ string
}

func (T) _()                             {}
func (T) _()                             {}
func (_ T) m(_, _ int) (_ int, _ string) { return }
func _()                                 {}

func say(s string) int { fmt.Print(s, " "); return len(s) }
func two() (int, int)  { say("two"); return c, 2 }

var (
	_       = say("blank")
	a, b    = two()
	c       = say("c") + T{}.uses()
	d, _, e = say("d"), say("_"), a
	v, ok   = map[int]int{1: 5}[1]
	s, is   = any(1).(string)
	late    = say("late")
	fn      = func() int { return late }
)

func (T) uses() int { return fn() }
func init()         { say("init1") }
func init()         { say("init2") }

type int8 string

const true, nil = 0 == 1, 7

func len(x any) int { return 42 }

func main() {
	fmt.Println(a, b, c, d, e, v, ok, s, is, true, nil, int8("x"))
	fmt.Println(T{1, "a", "b"} == T{2, "a", "c"})
	fmt.Println(T{}.m(1, 2))
	var _, x = say("l"), 3
	for _, _ = range []int{1} {
		_, x = x, x+1
	}
	for range 0 {
	}
	var p *[3]int
	for i := range p {
		x += i
	}
	var empty [0]struct{}
	fmt.Println(x, empty == [0]struct{}{}, struct{}{}, cap(p))
	(x) = 9
	(fmt.Println)((x), (*(&x)), (func() int { return 1 })())
}
