package main

import (
	"bytes"
	"container/heap"
	"container/list"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"sort"
	"sync"
	"sync/atomic"
	"time"
)

type Fault struct {
	code  int
	cause error
}

func (f *Fault) Error() string { return fmt.Sprint("fault ", f.code) }
func (f *Fault) Unwrap() error { return f.cause }

type Code int

func (c Code) Error() string        { return "code" }
func (c Code) Is(target error) bool { return target == fs.ErrExist }
func (c Code) Temporary() bool      { return true }

type Fish struct {
	Size int `key:"size"`
	name string
}
type School []Fish

func (s School) Len() int           { return len(s) }
func (s School) Less(i, j int) bool { return s[i].Size < s[j].Size }
func (s School) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *School) Push(x any)        { *s = append(*s, x.(Fish)) }
func (s *School) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

type stripes struct{}

func (stripes) ColorModel() color.Model { return color.GrayModel }
func (stripes) Bounds() image.Rectangle { return image.Rect(0, 0, 2, 2) }
func (stripes) At(x, _ int) color.Color { return color.Gray{uint8(100 * x)} }

type steps uint64

func (s *steps) Uint64() uint64 { *s += 0x9e3779b97f4a7c15; return uint64(*s) }

type key int
type Header struct {
	Kind uint8
	_    uint8
	Size uint16
}

func main() {
	err := fmt.Errorf("run: %w", errors.Join(io.EOF, &Fault{1, Code(2)}))
	var fault *Fault
	var temporary interface{ Temporary() bool }
	var path *os.PathError
	code, found := errors.AsType[Code](err)
	fmt.Println(errors.As(err, &fault), fault.code, errors.As(err, &temporary), errors.As(err, &path), int(code), found)
	fmt.Println(errors.Is(err, Code(2)), errors.Is(err, Code(3)), errors.Is(err, fs.ErrExist), errors.Unwrap(fault), errors.Unwrap(code))
	fmt.Printf("%T %T %q\n", err, errors.Unwrap(fault), err)

	s := School{{3, "c"}, {1, "a"}, {2, "b"}}
	sort.Sort(sort.Reverse(s))
	fmt.Println(s)
	sort.Slice(s, func(i, j int) bool { return s[i].name < s[j].name })
	heap.Init(&s)
	heap.Push(&s, Fish{0, "z"})
	fmt.Println(heap.Pop(&s), s)

	queue := list.New()
	queue.PushBack(s[0])
	var table sync.Map
	table.Store(key(1), "key")
	_, asInt := table.Load(1)
	var latest atomic.Value
	latest.Store(s[1])
	ctx := context.WithValue(context.Background(), key(1), s[2])
	fmt.Println(queue.Front().Value.(Fish).name, asInt, latest.Load(), ctx.Value(key(1)), ctx.Value(1))

	t := reflect.TypeOf(s)
	fmt.Println(t, t.Kind(), t.Elem().Name(), t.Elem().Field(0).Tag.Get("key"), t == reflect.TypeOf(School{}))
	fmt.Println(reflect.DeepEqual(s, append(School{}, s...)), reflect.DeepEqual(s, []Fish(s)), reflect.DeepEqual(key(1), 1))

	var b bytes.Buffer
	var h Header
	binary.Write(&b, binary.BigEndian, Header{Kind: 1, Size: 258})
	fmt.Println(b.Bytes())
	fmt.Println(binary.Read(&b, binary.LittleEndian, &h))
	fmt.Println(h)
	png.Encode(&b, stripes{})
	picture, _ := png.Decode(&b)
	fmt.Println(picture.At(1, 0), rand.New(new(steps)).IntN(1000))

	var wg sync.WaitGroup
	var mu sync.Mutex
	ready, total := sync.NewCond(&mu), 0
	for i := range 4 {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			for total == 0 {
				ready.Wait()
			}
			total += i
		})
	}
	time.AfterFunc(time.Millisecond, func() {
		mu.Lock()
		total = 100
		mu.Unlock()
		ready.Broadcast()
	})
	wg.Wait()
	fmt.Println(total)
}
