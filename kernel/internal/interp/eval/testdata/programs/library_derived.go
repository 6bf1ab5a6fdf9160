package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math/big"
	"os"
	"reflect"
	"sort"
	"strings"
	"sync"
	"time"
)

type Span time.Duration
type Moment time.Time
type Spot image.Point
type Huge big.Int
type Raw json.RawMessage
type Digits json.Number
type Failure error
type Op func(...int) int

func (Op) String() string { return "op" }

type Guarded struct {
	sync.Mutex
	n int
}
type Ranked struct{ sort.IntSlice }

func (r Ranked) Less(i, j int) bool { return r.IntSlice[i] > r.IntSlice[j] }

type Log struct{ strings.Builder }
type Tee struct{ *os.File }
type Outer struct{ error }
type Event struct {
	time.Time
	Name string
}
type Ledger struct {
	Total big.Int
	Span  Span
	Spot  *Spot
	Raw   Raw
	N     Digits
	Inner struct{ A, b int }
}
type Tree struct {
	Kids map[string]Tree
	Up   *Tree
}

func main() {
	fmt.Printf("%v %+v %v %T %v %v\n", Span(5), Spot{1, 2}, Moment{}, Moment{}, Huge(*big.NewInt(3)), []Op{nil})
	fmt.Printf("%+v %v %v\n", &Guarded{}, Outer{io.EOF}, Event{Name: "e"})
	var span Span
	var digits Digits
	fmt.Println(fmt.Sscanf("7 8", "%d %s", &span, &digits))
	fmt.Println(fmt.Sscan("9", new(Huge)))
	fmt.Println(span, digits)

	r := Ranked{sort.IntSlice{1, 3, 2}}
	sort.Sort(r)
	var l Log
	fmt.Fprint(&l, r)
	fmt.Fprintln(Tee{os.Stdout}, &l)
	io.Copy(Tee{os.Stdout}, bytes.NewBufferString("copied\n"))

	var failure Failure
	var outer Outer
	fmt.Println(errors.As(Outer{io.EOF}, &failure), errors.As(failure, &outer), errors.Is(outer, io.EOF), errors.Is(outer, Outer{io.EOF}))

	ledger := Ledger{Total: *big.NewInt(4), Span: 5, Spot: &Spot{6, 7}, Raw: Raw("1"), N: "x"}
	for _, x := range []any{ledger, &ledger, Moment{}, Event{}, Tree{Kids: map[string]Tree{"a": {}}}, Op(nil)} {
		data, err := json.Marshal(x)
		fmt.Println(string(data), err)
	}
	err := json.Unmarshal([]byte(`{"Total":12,"Span":3,"Spot":{"x":9},"Raw":"Mg==","N":"y","Inner":{"a":true}}`), &ledger)
	fmt.Println(err, &ledger.Total, ledger.Span, *ledger.Spot, ledger.Raw, ledger.N)
	fmt.Println(json.Unmarshal([]byte(`"2020-01-01T00:00:00Z"`), new(Moment)))

	a, b := &Tree{}, &Tree{}
	a.Up, b.Up = a, b
	fmt.Println(reflect.DeepEqual(a, b), reflect.DeepEqual(Span(1), time.Duration(1)), reflect.TypeOf(Spot{}), reflect.TypeOf(os.Stdin))
}
