package shim_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/sim"
)

type (
	Count int
	Word  string
	Ratio float64
	Dir   int
	Point struct{ X, y int }
	Node  struct{ Next *Node }
	Fault struct{ Code int }
	Many  []error
	Route []Point
	Card  struct{}
	Fish  struct {
		name  Word
		Size  Count `table:"size"`
		dir   Dir
		At    Point
		Extra any
	}
	Packet struct {
		Kind uint8
		_    [2]byte
		Size uint16
	}
	Chunks  struct{ Sizes []int }
	Counter struct{ N int64 }
)

func (d Dir) String() string     { return [...]string{"north", "east"}[d] }
func (f *Fault) Error() string   { return fmt.Sprint("fault ", f.Code) }
func (Many) Error() string       { return "many" }
func (m Many) Unwrap() []error   { return m }
func (Route) String() string     { return "a route" }
func (c *Counter) Int63() int64  { c.N += 1 << 40; return c.N }
func (c *Counter) Seed(to int64) { c.N = to }

func (Card) Display(display.Options) (display.Bundle, error) { return display.Bundle{Alt: "card"}, nil }

func (c *Chunks) Write(p []byte) (int, error) {
	c.Sizes = append(c.Sizes, len(p))
	return len(p), nil
}

func TestErrors(t *testing.T) {
	n := newNotebook(t, "", nil)
	is, find := as(n, "errors", "Is", errors.Is), as(n, "errors", "As", errors.As)
	fault := &Fault{7}
	many := n.Box(Many{io.EOF, fault}).(error)
	err := errors.Join(io.ErrClosedPipe, as(n, "fmt", "Errorf", fmt.Errorf)("while: %w", many))

	equal(t, "is EOF", is(err, io.EOF), true)
	equal(t, "is the fault", is(err, n.Box(fault).(error)), true)
	equal(t, "is another fault", is(err, n.Box(&Fault{7}).(error)), false)
	equal(t, "is an uncomparable error", is(err, many), false)
	var found *Fault
	equal(t, "as a fault", find(err, n.Box(&found)) && found == fault, true)
	equal(t, "as a Stringer", find(err, new(fmt.Stringer)), false)
	equal(t, "as no error", panicText(func() { find(err, n.Box(new(Fault))) }), "errors: *target must be interface or implement error")
}

func TestDeepEqual(t *testing.T) {
	values := func() []any {
		loop := &Node{}
		loop.Next = loop
		return []any{
			nil, 1, Count(1), Dir(1), Ratio(math.NaN()), Point{1, 2}, Point{1, 3}, &Point{1, 2}, []Point{{1, 2}}, Route{{1, 2}}, Route{}, Route(nil),
			[]any{Count(1)}, []any{Dir(1)}, map[Word]any{"a": nil}, map[Word]any{"b": nil}, loop, &Node{&Node{}}, Fish{Extra: Dir(0)}, Fish{Extra: 0},
		}
	}
	n := newNotebook(t, "", nil)
	deepEqual := as(n, "reflect", "DeepEqual", reflect.DeepEqual)
	for i := range values() {
		for j := range values() {
			x, y := values()[i], values()[j]
			want := reflect.DeepEqual(x, y)
			equal(t, fmt.Sprintf("values %d and %d", i, j), deepEqual(n.Box(x), n.Box(y)), want)
		}
	}
}

func TestTypeOf(t *testing.T) {
	n := newNotebook(t, "", nil)
	typeOf := as(n, "reflect", "TypeOf", reflect.TypeOf)
	describe := func(t reflect.Type) string {
		f := t.Elem().Field(1)
		return fmt.Sprintln(t, t.Kind(), t.Name(), t.Elem().Name(), t.Elem().NumField(), f.Name, f.Type, f.Tag, t.Elem().Field(0).IsExported())
	}
	equal(t, "description", describe(typeOf(n.Box(&Fish{}))), describe(reflect.TypeFor[*Fish]()))
	equal(t, "identical", typeOf(n.Box([]Dir{})).Elem() == typeOf(n.Box(Dir(0))), true)
	equal(t, "different", typeOf(n.Box(Count(0))) == typeOf(n.Box(Dir(0))), false)
	if got := panicText(func() { as(n, "reflect", "New", reflect.New)(typeOf(n.Box(Dir(0)))) }); !strings.HasPrefix(got, "not supported") {
		t.Errorf("reflect.New: %s", got)
	}
}

func TestOptionalMethodsAreOnlyTheValuesOwn(t *testing.T) {
	n := newNotebook(t, "", nil)
	write := func(w *bufio.Writer) { _, _ = w.WriteString(strings.Repeat("x", 10_000)) }
	var want, got Chunks
	write(bufio.NewWriter(&want))
	write(as(n, "bufio", "NewWriter", bufio.NewWriter)(n.Box(&got).(io.Writer)))
	equal(t, "writes", fmt.Sprint(got), fmt.Sprint(want))
	equal(t, "draw", rand.New(n.Box(&Counter{}).(rand.Source)).Uint64(), rand.New(&Counter{}).Uint64())
}

func TestBinary(t *testing.T) {
	n := newNotebook(t, "", nil)
	write, read := as(n, "encoding/binary", "Write", binary.Write), as(n, "encoding/binary", "Read", binary.Read)
	var out bytes.Buffer
	equal(t, "write", write(&out, binary.BigEndian, n.Box(Packet{Kind: 1, Size: 2})), nil)
	equal(t, "bytes", out.String(), "\x01\x00\x00\x00\x02")
	packets := make([]Packet, 1)
	equal(t, "read", read(strings.NewReader("\x03xx\x01\x00"), binary.BigEndian, n.Box(packets)), nil)
	equal(t, "packet", packets[0], Packet{Kind: 3, Size: 256})
	equal(t, "error", write(&out, binary.BigEndian, n.Box(&Point{})).Error(),
		"binary.Write: some values are not fixed-sized in type *shim_test.Point")
}

func TestDecoderKeepsItsSettings(t *testing.T) {
	n := newNotebook(t, "", nil)
	d := json.NewDecoder(strings.NewReader(`{"Extra": 1.50, "name": "x"}`))
	as(n, "encoding/json", "Decoder.UseNumber", (*json.Decoder).UseNumber)(d)
	as(n, "encoding/json", "Decoder.DisallowUnknownFields", (*json.Decoder).DisallowUnknownFields)(d)
	var fish Fish
	err := as(n, "encoding/json", "Decoder.Decode", (*json.Decoder).Decode)(d, n.Box(&fish))
	equal(t, "error", fmt.Sprint(err), `json: unknown field "name"`)
	equal(t, "fish", fish, Fish{Extra: json.Number("1.50")})
}

func TestSortOrdered(t *testing.T) {
	n := newNotebook(t, "", nil)
	ratios := []Ratio{2, 0, Ratio(math.NaN()), Ratio(math.Copysign(0, -1)), -1}
	want := slices.Sorted(slices.Values(ratios))
	shim.SortOrdered(n.Box(ratios))
	equal(t, "ratios", fmt.Sprint(ratios), fmt.Sprint(want))
	directions := []sim.Direction{sim.Up, sim.Left}
	shim.SortOrdered(directions)
	shim.SortOrdered([]string(nil))
	equal(t, "first direction", directions[0], sim.Left)
}

func TestShown(t *testing.T) {
	n := newNotebook(t, "", nil)
	school := func() []*Fish { return []*Fish{{name: "가", Size: 2, dir: 1, At: Point{3, 4}, Extra: Count(5)}, nil} }
	adapterTable := shim.Shown(n.Box(school())).(*sim.Table)
	equal(t, "table", adapterTable.String(), sim.NewTable(school()).String())
	equal(t, "a number", adapterTable.Value(0, "size"), 2)
	equal(t, "NewTable", as(n, module+"sim", "NewTable", sim.NewTable)(n.Box(school())).String(), adapterTable.String())

	card, _ := shim.Shown(n.Box(Card{})).(display.Displayer).Display(display.Options{})
	equal(t, "displayer", card.Alt, "card")
	for want, x := range map[string]any{"a route": Route{{}}, "east": Dir(1), "[north]": []any{Dir(0)}, "<nil>": (*Card)(nil)} {
		shown := shim.Shown(n.Box(x))
		equal(t, "text", fmt.Sprint(shown), want)
		equal(t, "methods of "+want, reflect.TypeOf(shown).NumMethod(), 1)
	}
	equal(t, "native", shim.Shown(sim.Up), any(sim.Up))
}

func TestOurPackagesGetPlainValues(t *testing.T) {
	n := newNotebook(t, "", nil)
	// Any function of ours that takes an any will do.
	echo := as(n, module+"sim", "At", func(x any) string { return fmt.Sprintf("%T %+[1]v %t", x, dyn.HoldsBox(x)) })
	for want, x := range map[string]any{
		"[]int [1] false":                           []Dir{1},
		"map[string][]float64 map[a:[1.5]] false":   map[Word][]Ratio{"a": {1.5}},
		"*struct { X int; y int } &{X:1 y:2} false": &Point{1, 2},
		"[]interface {} [1 <nil> {X:0 y:3}] false":  []any{Dir(1), nil, Point{y: 3}},
	} {
		equal(t, "argument", echo(n.Box(x)), want)
	}
	if got := panicText(func() { echo(n.Box(Node{})) }); !strings.HasPrefix(got, "not supported") {
		t.Errorf("a recursive type: %s", got)
	}
}

func TestReplacementsGetShownValues(t *testing.T) {
	var got string
	n := newNotebook(t, "", map[string]any{module + "kernel/display.Show": func(values ...any) { got = fmt.Sprintf("%T %v", values...) }})
	as(n, module+"kernel/display", "Show", display.Show)(n.Box([]Point{{}}), n.Box(Dir(1)))
	equal(t, "shown", got, "*sim.Table east")
}

func TestChartsLabelByString(t *testing.T) {
	n := newNotebook(t, "", nil)
	text := func(c *charts.Chart) string {
		b, err := c.Display(display.Options{})
		equal(t, "error", err, nil)
		return string(b.Forms[display.MIMEHTML])
	}
	bar, line := as(n, module+"charts", "Bar", charts.Bar), as(n, module+"charts", "Line", charts.Line)
	dirs, counts, tally := []Dir{1, 0}, []Count{3, 4}, map[Dir]Count{1: 3, 0: 4}
	equal(t, "bars of slices", text(bar(n.Box(dirs), n.Box(counts))) == text(charts.Bar(dirs, counts)), true)
	equal(t, "bars of a map", text(bar(n.Box(tally))) == text(charts.Bar(tally)), true)
	equal(t, "line", text(line(n.Box(dirs), n.Box(counts))) == text(charts.Line(dirs, counts)), true)
}
