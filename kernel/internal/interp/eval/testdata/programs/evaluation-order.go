package main

import "fmt"

type counter struct{ n, m int }

func (c *counter) next() int     { c.n++; return c.n }
func (c counter) plus(k int) int { return c.n + k }

type stack struct{ items []int }

func (s *stack) pop() int {
	v := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return v
}

var total int
var nodes = [][2]int{{}}

func bump() int { total += 10; return 1 }

func newNode() int {
	nodes = append(nodes, [2]int{})
	return len(nodes) - 1
}

func pair() (int, int) { return total, bump() }

func main() {
	x, s, b, f := 1, "a", true, 1.5
	var small uint8 = 1
	array, slice := [2]int{1, 2}, []int{1, 2}
	m := map[string]int{"k": 1}
	change := func() int {
		x++
		s += "b"
		b = !b
		f++
		small++
		array[0]++
		slice[0]++
		slice = append(slice[:len(slice):len(slice)], 0)
		m["k"]++
		return 0
	}
	fmt.Println(x, change(), x)
	fmt.Println(s, f, change())
	fmt.Println(array, change())
	fmt.Println(array[0], slice[0], m["k"], change())
	fmt.Println(slice, change())
	fmt.Println(len(slice), len(s), slice[1:], change())
	fmt.Println(x+1, -x, int64(x), s+"!", !b, x > 7, change())
	fmt.Println([]int{x, change(), x}, counter{x, change()}, &counter{x, change()})
	fmt.Println([]int{x}, counter{x, 0}, [1]int{x}, map[int]int{0: x}, change())
	fmt.Println(x+change()+x, x*2+change(), min(x, 100)+change())
	fmt.Println(string(rune(x+64)), []byte(s)[len(s)-1], change())

	c := counter{}
	fmt.Println(c, c.next(), c)
	fmt.Println(c.n, c.next(), c.plus(c.next()))
	p := &c
	fmt.Println(*p, p.next())
	cs := []counter{{}}
	fmt.Println(cs[0], cs[0].next())
	st := stack{[]int{1, 2, 3}}
	fmt.Println(st, st.pop())
	fmt.Println(st.items, st.pop())

	total += bump()
	total = total + bump()
	fmt.Println(total)
	fmt.Println(pair())
	for range 3 {
		nodes[0][1] = newNode()
	}
	fmt.Println(nodes)
	x = 0
	slice[x] = change() + 50
	m["k"] += change()
	x, slice[x] = change(), 77
	fmt.Println(x, slice, m)
	fn := func(int) string { return "old" }
	fmt.Println(fn(func() int { fn = func(int) string { return "new" }; return 0 }()))
	x = 0
	slice = append(slice, x, change())
	fmt.Println(slice[len(slice)-3:], x == change(), x == 3 && change() == 0)
	ch := make(chan int, 1)
	ch <- x + change()
	fmt.Println(<-ch)
	switch x {
	case change() + 5:
		fmt.Println("before")
	default:
		fmt.Println("after", x)
	}
	var boxed any = x
	y, z := x, change()
	var u, v any = x, change()
	fmt.Println(boxed, y, z, u, v)
	var w, q = x, change()
	fmt.Println(w, q)
}
