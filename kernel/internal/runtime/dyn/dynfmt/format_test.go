package dynfmt_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dyntest"
)

type (
	Count   int
	Word    string
	Ratio   float32
	Wave    complex128
	Flag    bool
	Octet   uint8
	Blob    []byte
	Dir     int
	Fault   struct{ Code int }
	Lazy    struct{ n int }
	Custom  struct{}
	Quoted  int
	Bomb    int
	Action  func()
	Pipe    chan int
	Point   struct{ X, y int }
	private struct{ Facing, facing Dir }
	Node    struct {
		Value Count
		Next  *Node
	}
	Mixed struct {
		Dir, dir   Dir
		Wait, wait time.Duration
		Big, big   *big.Int
		Any, any   any
		Err, err   error
		Ptr        *Point
		Bytes      []byte
		Floats     map[float64]Word
		private
	}
)

func (d Dir) String() string    { return [...]string{"north", "east"}[d] }
func (f Fault) Error() string   { return fmt.Sprint("fault ", f.Code) }
func (f Fault) String() string  { return "hidden by Error" }
func (l *Lazy) String() string  { return fmt.Sprint("lazy ", l.n) }
func (Quoted) GoString() string { return "Quoted()" }
func (Bomb) String() string     { panic("boom") }

func (Custom) Format(s fmt.State, verb rune) {
	fmt.Fprint(s, "<", fmt.FormatString(s, verb), ">")
	if verb == 'q' {
		panic(io.EOF)
	}
}

func samples() []any {
	return []any{
		Count(-42), Word("한글 \"x\""), Ratio(0.1), Wave(1 - 2i), Flag(true), Octet(200), Blob("hi"), Blob(nil),
		[]Octet{1, 65}, [2]Octet{66, 2}, Dir(1), Dir(7), Fault{3}, &Fault{4}, Lazy{1}, &Lazy{2}, (*Lazy)(nil), []*Lazy{nil, {3}},
		Custom{}, []Custom{{}}, Quoted(1), []Quoted{2}, Bomb(0), Action(nil), Pipe(nil), make(Pipe),
		Point{1, 2}, &Point{3, 4}, (*Point)(nil), []Point(nil), []*Point{{5, 6}, nil}, &[]Dir{0}, new(Count), new(&Point{}),
		&Node{1, &Node{2, nil}}, map[Dir]Point{1: {}, 0: {1, 1}}, map[Point]bool{{2, 1}: true, {1, 2}: false, {1, 1}: true},
		map[Word]int(nil), map[Flag][]Word{true: {"a"}, false: nil}, struct{ D Dir }{1}, struct{}{},
		[]any{Dir(0), nil, &Point{}, 1.5, []byte("x")}, map[string]any{"b": Point{}, "a": Word("w")},
		map[any]int{Count(2): 1, Count(1): 2, nil: 3}, &[]any{Count(1)}, []error{Fault{1}, nil, io.EOF},
		Mixed{}, &Mixed{
			1, 1, time.Second, time.Second, big.NewInt(7), big.NewInt(8), Dir(0), Dir(0), Fault{1}, Fault{2},
			&Point{}, []byte("ab"), map[float64]Word{math.Inf(-1): "low", 1: "one"}, private{1, 1},
		},
		nil, 7, "text", []byte("raw"), io.EOF,
	}
}

func TestEveryVerbAndFlag(t *testing.T) {
	var formats []string
	for _, verb := range "vdsqxXTpwtbocUeEfFgGOz!가" {
		for _, options := range []string{"", "+", "#", "+#", " ", "# ", "8", "-8", "08", ".2", "+09.3", "#12.1"} {
			formats = append(formats, "%"+options+string(verb))
		}
	}
	n := len(samples())
	with := func(appendf func([]byte, string, ...any) []byte) func(int, []any) string {
		return func(way int, values []any) string {
			format := formats[way/n]
			return string(appendf([]byte(format+": "), format, values[way%n]))
		}
	}
	dyntest.Compare(t, samples(), n*len(formats), with(fmt.Appendf), with(dynfmt.Appendf))
}

func TestRandomFormats(t *testing.T) {
	pieces := strings.Fields("% % % % % %% v d s T w * * . . [1] [2] [3] [9] [0] [ ] [x] [] 0 5 12 99999999999 - + # a 가 \xff")
	with := func(appendf func([]byte, string, ...any) []byte, errorf func(string, ...any) error) func(int, []any) string {
		return func(way int, values []any) string {
			random := rand.New(rand.NewPCG(uint64(way), 0))
			var format string
			for range random.IntN(9) {
				format += pieces[random.IntN(len(pieces))]
			}
			args := make([]any, random.IntN(4))
			for i := range args {
				args[i] = values[random.IntN(len(values))]
			}
			// For %#w, fmt complains of each field of the error; a box prints as for %#v.
			err := errorf(strings.ReplaceAll(format, "#", ""), args...)
			return fmt.Sprintf("%q: %s | %v", format, appendf(nil, format, args...), err)
		}
	}
	values := []any{Count(3), Count(-4), Octet(2), Count(1e7), Word("w"), Dir(1), Point{1, 2}, Fault{1}, io.EOF, nil, 6}
	dyntest.Compare(t, values, 50_000, with(fmt.Appendf, fmt.Errorf), with(dynfmt.Appendf, dynfmt.Errorf))
}

func TestSpacing(t *testing.T) {
	n := len(samples())
	with := func(plain, line func([]byte, ...any) []byte) func(int, []any) string {
		return func(way int, values []any) string {
			return string(line(plain(nil, values[way/n], values[way%n]), values[way/n], values[way%n]))
		}
	}
	dyntest.Compare(t, samples(), n*n, with(fmt.Append, fmt.Appendln), with(dynfmt.Append, dynfmt.Appendln))
}

func TestLibrariesPrintABoxRightly(t *testing.T) {
	values := []any{Dir(1), &Point{1, 2}, Fault{1}, Custom{}, []Word{"a"}}
	show := func(way int, values []any) string { return fmt.Sprintf("%v %+[1]v %#[1]v %-6[1]d", values[way]) }
	dyntest.Compare(t, values, len(values), show, show)
}

func TestErrorfWraps(t *testing.T) {
	types := dyntest.Types{}
	fault := types.Box(Fault{1}).(error)
	one := dynfmt.Errorf("100%% %T: %w", types.Box(Dir(0)), fault)
	if got := errors.Unwrap(one); !dyn.Equal(got, fault) || one.Error() != "100% dynfmt_test.Dir: fault 1" {
		t.Errorf("%q wraps %v", one, got)
	}
	both := dynfmt.Errorf("%w, %w", fault, io.EOF)
	if got := fmt.Sprintf("%T", both); got != "*fmt.wrapErrors" || !errors.Is(both, io.EOF) {
		t.Errorf("two operands give a %s", got)
	}
	if got := errors.Unwrap(dynfmt.Errorf("%w", types.Box(Dir(0)).(error))); got != nil {
		t.Errorf("a value that is no error was wrapped: %v", got)
	}
}
