package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/big"
	"os"
	"sort"
	"sync"
	"sync/atomic"
	"time"
)

type Celsius float32
type P image.Point
type Big struct{ big.Int }
type Logger struct {
	*bufio.Writer
	prefix string
}
type Shape interface {
	Area() float64
	fmt.Stringer
}
type Sq struct{ s float64 }

func (s Sq) Area() float64  { return s.s * s.s }
func (s Sq) String() string { return fmt.Sprint("sq", s.s) }

type byLen struct{ sort.StringSlice }

func (b byLen) Less(i, j int) bool { return len(b.StringSlice[i]) < len(b.StringSlice[j]) }

func sign(x float64, n int) bool {
	if n > 0 {
		return sign(x, n-1)
	}
	return math.Signbit(x)
}
func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}
func logf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func helper()                         { fmt.Println("helper:", recover()) }

func main() {
	z := 0.0
	fmt.Println(sign(-z, 3), sign(z, 3))
	fmt.Println(P(image.Pt(1, 2)), image.Point(P{3, 4}).Add(image.Point{X: 1}))
	var b Big
	b.SetInt64(7).Lsh(&b.Int, 70)
	fmt.Println(&b, b.BitLen())
	l := Logger{bufio.NewWriter(os.Stdout), "x"}
	fmt.Fprintln(l, "through", l.prefix)
	l.Flush()
	var s Shape = Sq{2}
	var st fmt.Stringer = s
	area, str := Shape.Area, st.String
	fmt.Println(area(s), str(), (*Sq).Area(&Sq{3}), st == s, s == Sq{2})
	words := byLen{[]string{"ccc", "a", "bb"}}
	sort.Sort(words)
	fmt.Println(words)
	var ptr atomic.Int64
	var once sync.Once
	once.Do(func() { ptr.Add(2) })
	d := 1500 * time.Millisecond
	d *= 2
	d /= time.Duration(ptr.Load())
	fmt.Println(d, d.Seconds(), time.Month(2)+1, d > time.Second, -d)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	<-ctx.Done()
	fmt.Println(errors.Is(ctx.Err(), context.Canceled), io.EOF == ctx.Err())
	pf := fmt.Printf
	pf("%v %d\n", Celsius(1.1), 3)
	logf("%T %v", Sq{}, []any{Sq{1}, nil})
	var u8 uint8 = 200
	var i8 int8 = -128
	f := 3.99e9
	fmt.Println(u8+u8, u8<<1, ^u8, -i8, i8/-1, i8>>10, u8>>uint(i8+127+2), int32(f/2), uint32(f), int(-f), uint8(int(f)), float32(1<<53+1), uint64(f*1e9))
	arr := [5]int{1, 2, 3, 4, 5}
	i, str2 := 7, "hello"
	try(func() { _ = arr[i] })
	try(func() { _ = arr[:i] })
	try(func() { _ = str2[i:] })
	try(func() { _ = str2[:i] })
	try(func() { _ = arr[:][i:] })
	try(func() { _ = arr[:2][:i] })
	try(func() { _ = arr[1 : i-5 : i] })
	try(func() { _ = arr[i-3 : i-5] })
	try(func() { _ = arr[-i:] })
	try(func() { _ = [3]int(arr[:2]) })
	try(func() { _ = make([]int, -i) })
	try(func() { _ = make([]int, i, 2) })
	try(func() { _ = 1 << -i })
	try(func() { var f func(); f() })
	try(func() { var s Shape; s.Area() })
	try(func() { _ = st.(*Sq) })
	try(func() { _ = any(3).(Shape) })
	try(func() { _ = any(nil).(int) })
	try(func() { _ = any(words) == any(words) })
	try(func() { var c chan int; close(c) })
	try(func() { c := make(chan int); close(c); c <- 1 })
	try(func() { var p *[3]int; _ = p[1] })
	try(func() { var p *Logger; p.Flush() })
	try(func() { defer helper(); panic("direct") })
	try(func() { defer func() { helper() }(); panic("indirect") })
	func() {
		defer func() { fmt.Printf("%T\n", recover()) }() // Its text varies between releases.
		panic(nil)
	}()
	try(func() { var p *int; _ = *p })
	try(func() { var u uint64 = 1 << 63; _ = arr[:][u] })
}
