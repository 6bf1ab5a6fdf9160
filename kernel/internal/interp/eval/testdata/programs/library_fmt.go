package main

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"text/tabwriter"
	"time"
)

type Dir int

func (d Dir) String() string { return [...]string{"N", "E"}[d] }

type Name string
type Bytes []byte
type Shape interface{ Area() int }
type Square struct{ side int }

func (s Square) Area() int { return s.side * s.side }

type Node struct {
	Dir, dir   Dir
	Wait, wait time.Duration
	Next       *Node
	Shape      Shape
	Err        error
	Big        *big.Int
	kids       []Node
}

type Lazy struct{ n int }

func (l *Lazy) String() string { return fmt.Sprint("lazy", l.n) }

type Money int

func (m Money) Format(s fmt.State, verb rune) {
	w, _ := s.Width()
	fmt.Fprintf(s, "%c%d/%d/%t", verb, int(m), w, s.Flag('+'))
}

type Bomb struct{}

func (Bomb) String() string { panic(Name("boom")) }

type Wrapped struct {
	Dir
	n int
}
type Stamp struct{ time.Month }
type Pair[K, V any] struct {
	Key K
	Val V
}

func main() {
	n := Node{1, 1, time.Second, time.Second, nil, Square{2}, errors.New("e"), big.NewInt(9), []Node{{}}}
	fmt.Printf("%v\n%+v\n%T %T %T\n", n, &n, n, &n, n.kids)
	fmt.Printf("%#v\n", Node{Shape: Square{1}})
	fmt.Printf("%d %5s|%-4v|%q %x %t\n", Dir(1), Dir(0), []Dir{0, 1}, Name("가"), Bytes("hi"), Name("x"))
	fmt.Print(Name("a"), Name("b"), Dir(0), Dir(1), 3, "\n")
	fmt.Println((*Lazy)(nil), Lazy{1}, &Lazy{2}, []*Lazy{{3}, nil}, Dir(5), Bomb{})
	fmt.Printf("%+6v %d %*d|%[2]T\n", Money(3), []Money{4}, Dir(1), 7)
	fmt.Printf("%d\n", Dir(1), Name("extra"))
	fmt.Println(Wrapped{1, 2}, Stamp{time.May}, map[Dir]Name{1: "e", 0: "n"}, map[string]any{"a": []any{Dir(0), Square{1}}})
	fmt.Printf("%T %+[1]v\n", Pair[Name, []Dir]{"k", []Dir{1}})
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 1, '.', 0)
	fmt.Fprintf(w, "%v\t%T\t\n", Dir(0), os.Stdout)
	w.Flush()
	var b strings.Builder
	fmt.Fprint(&b, Square{3}, &Square{4})
	os.Stdout.WriteString(b.String() + "\n")
}
