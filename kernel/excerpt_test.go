package kernel_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestShowsCyclicAndHugeValues(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source(`
type tree []tree
type node struct{ size int; next *node; kids []any }
type row struct{ Name string; Value any }
type long int
func (n long) String() string { return strings.Repeat("ab", int(n)) }

loop := []any{1, nil}
loop[1] = loop
m := map[string]any{"a": 1}
m["self"] = m
t := make(tree, 1)
t[0] = t
ring := &node{size: 1}
ring.next, ring.kids = ring, loop
numbers, squares := make([]int, 300_000), map[int]int{}
for i := range numbers { numbers[i], squares[i] = i, i*i }
var deep, doubled any
for range 100_000 { deep = []any{deep} }
for range 200 { doubled = []any{doubled, doubled} }`))

	for _, test := range []struct{ cell, want string }{ // in which ⋯ stands for any text
		{`loop`, `[1 <cycle>]`},
		{`&loop`, `&[1 <cycle>]`},
		{`display.Show(m)`, `map[a:1 self:<cycle>]`},
		{`display.Update("a", t)`, `[<cycle>]`},
		{`ring`, `&{1 <cycle> [1 <cycle>]}`},
		{`[]row{{"a", loop}}`, `[{a [1 <cycle>]}]`},
		{`[]*row{nil, {"a", &loop}}`, `[<nil> 0x⋯]`},
		{`[]struct{ M any }{{m}}`, `[{map[a:1 self:<cycle>]}]`},
		{`[][]any{{m, 2}}`, `[[map[a:1 self:<cycle>] 2]]`},
		{`reflect.ValueOf(numbers[:2])`, `[0 1]`},
		{`[]any{numbers[:2], numbers[:2], []int(nil), []int{}}`, `[[0 1] [0 1] [] []]`},
		{`numbers[:15_000]`, `[0 1 ⋯ 7500 ⋯ 14999]`},
		{`numbers`, `[0 1 ⋯ 99 …299800 more… 299900 ⋯ 299999] (shortened)`},
		{`squares`, `map[0:0 1:1 ⋯ 99:9801 …299800 more… 299900:89940010000 ⋯ 299999:89999400001] (shortened)`},
		{`strings.Repeat("상", 1_000_000)`, `상⋯상 …2996004 more bytes… 상⋯상 (shortened)`},
		{`long(1_000_000)`, `ab⋯ …1996000 more bytes… ⋯ab (shortened)`},
		{`[]row{{strings.Repeat("a", 1<<20), 1}}`, `[{a⋯a 1}] (shortened)`},
		{`slices.Repeat([][]int{numbers}, 100_000)`, `[[0 1 ⋯ …99980 more… ⋯ 299999]] (shortened)`},
		{`node{kids: []any{numbers, squares}}`, `{0 <nil> [[0 1 ⋯]]} (shortened)`},
		{`make([]struct{ X, Y int8 }, 20_000_000)`, `[{0 0} ⋯ …19999800 more… ⋯ {0 0}] (shortened)`},
		{`make([]struct{ x, y int8 }, 20_000_000)`, `[{0 0} ⋯ …19999800 more… ⋯ {0 0}] (shortened)`},
		{`deep`, `[[[⋯…⋯]]] (shortened)`},
		{`doubled`, `[[[⋯… …⋯]]] (shortened)`},
	} {
		var shown display.Data
		err := n.Execute(t.Context(), source(test.cell), func(o display.Output) { shown, _ = o.(display.Data) })
		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(test.want), "⋯", ".*") + "$"
		if text := shown.Forms[display.MIMEText]; err != nil || !regexp.MustCompile(pattern).Match(text) {
			t.Errorf("%s shows %.2000q, %v; want %q", test.cell, text, err, test.want)
		}
		for mediaType, form := range shown.Forms {
			if len(form) > 200<<10 {
				t.Errorf("%s shows %d bytes of %s", test.cell, len(form), mediaType)
			}
		}
	}

	err := n.Execute(t.Context(), source(`fmt.Println(loop)`), func(display.Output) {})
	testenv.Fails(t, err, "contains itself")
	err = n.Execute(t.Context(), source(`panic(fmt.Sprint(numbers))`), func(display.Output) {})
	if err == nil || len(err.Error()) > 200<<10 {
		t.Errorf("a panic with a huge value gave %.300v", err)
	}
	n.expect(source("len(loop)"), "<result: 2>")
}

func TestTerminalGetsAValueWholeUnlessSharingSwellsIt(t *testing.T) {
	n := openNotebook(t, kernel.Options{NoOutputLimit: true, Display: display.Options{TextOnly: true}})
	n.expect(source(`
page := strings.Repeat("x", 1<<20)
loop := []any{strings.Repeat(page, 17), nil}
loop[1] = loop
var deep, doubled any = 1, page[:500]
for range 5000 { deep = []any{deep} }
for range 200 { doubled = []any{doubled, doubled} }`))

	page := strings.Repeat("x", 1<<20)
	show := func(cell string) string {
		var shown display.Data
		if err := n.Execute(t.Context(), source(cell), func(o display.Output) { shown, _ = o.(display.Data) }); err != nil {
			t.Errorf("%s: %v", cell, err)
		}
		return string(shown.Forms[display.MIMEText])
	}
	for cell, want := range map[string]string{
		`loop`:                 "[" + strings.Repeat(page, 17) + " <cycle>]",
		`[]string{page, page}`: "[" + page + " " + page + "]",
		`deep`:                 strings.Repeat("[", 5000) + "1" + strings.Repeat("]", 5000),
	} {
		if got := show(cell); got != want {
			t.Errorf("%s shows %d bytes, want %d", cell, len(got), len(want))
		}
	}
	for _, cell := range []string{`doubled`, `slices.Repeat([]string{page}, 1_000_000)`} {
		if got := show(cell); len(got) > 200<<10 || !strings.HasSuffix(got, "(shortened)") {
			t.Errorf("%s shows %d bytes, want an excerpt", cell, len(got))
		}
	}
}
