package assist_test

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/assist"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

const earlierCell = `import str "strings"

// The board of the fifth sample.
tank := wizardshark.Sample(5)
rounds := 50 // How long to run.
상어 := "shark"

// A point is a place on the grid.
type point struct {
	// row counts from the top.
	row int
	col int // col counts from the left.
}

// far measures from the corner.
func (p point) far() int { return p.row + p.col }
func (p *point) move()   { p.row++ }

type fish struct {
	point
	size int
}

// A stack holds anything.
type stack[T any] struct{ items []T }

// top peeks.
func (s *stack[T]) top() T { return s.items[0] }

// hatch makes a fish.
func hatch(size int) fish { return fish{size: size} }

// limit is the most there can be.
const limit = 1 << 10

school := []fish{hatch(1)}
`

func newScope(t testing.TB) *cell.Scope {
	t.Helper()
	scope := cell.NewScope(library.New())
	unit, err := scope.Check(&cell.Source{Name: "cell 1", Line: 1, Text: earlierCell})
	testenv.Must(t, err)
	unit.Commit()
	for _, statement := range unit.Statements {
		for _, d := range unit.Defines[statement] {
			scope.Declare(d)
		}
	}
	return scope
}

// cursor takes the mark ‸ out of a source. Without one, the cursor is at the end.
func cursor(marked string) (source string, offset int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, len(before)
}

func TestComplete(t *testing.T) {
	scope := newScope(t)
	// Want is the whole list, or with "..." at its start, some of it, and
	// names after a minus that must not be there.
	for _, c := range []struct{ source, want string }{
		// Names.
		{"tan", "tank"},
		{"ro", "rounds"},
		{"wiz", "wizardshark"},
		{"ech", "echarts"},
		{"fu", "func"},
		{"appe", "append"},
		{"str", "str strconv strings string struct"},
		{"상", "상어"},
		{`x := "한글" + 상`, "상어"},
		{"", "... tank hatch point limit fmt len for -far -_ -_unfinished_"},
		{"for", "for"},
		{"ta‸xyz + 1", "... tank"},
		{"nothingLikeIt", ""},

		// Packages.
		{"fmt.Sprint", "Sprint Sprintf Sprintln"},
		{"fmt.printl", "Println"},
		{"str.ToUp", "ToUpper ToUpperSpecial"},
		{"slices.SortF", "SortFunc"},
		{"math.MaxInt", "MaxInt MaxInt16 MaxInt32 MaxInt64 MaxInt8"},
		{"import \"math/rand/v2\"\nrand.IntN", "IntN"},
		{"import big \"sort\"\nbig.Sli", "... Slice"},
		{"var b strings.Bui", "Builder"},
		{"func f(r *bufio.ReadW", "ReadWriter"},
		{"type t struct {\n\tb big.In", "Int"},
		{"fmt := point{}\nfmt.", "col far move row"},

		// Fields and methods.
		{"tank.Ru", "... Run RunContext"},
		{"tank.Run(3).Pop", "... Population"},
		{"tank.Run(3).\n\tPop", "... Population"},
		{"tank.Run(3).Population(1).Cm", "Cmp CmpAbs"},
		{"school[0].", "col far move point row size"},
		{"hatch(1).", "col far point row size"},
		{"point.", "far"},
		{"var s stack[point]\ns.top().r", "row"},
		{"var b strings.Builder\nb.", "... WriteString -buf -addr"},
		{"var e error\ne.", "Error"},
		{"func f[T fmt.Stringer](v T) { v.", "String"},
		{"type loop struct{ *loop; n int }\nloop{}.", "loop n"},
		{"unknown.", ""},
		{"rounds.", ""},

		// Unfinished cells.
		{"fmt.Println(len(school), school[rounds].si", "size"},
		{"for _, f := range school {\n\tif f.si", "size"},
		{"for _, f := range school {\n\tif f.si‸ > 1 {\n\t}\n}", "size"},
		{"for _, d := range []point{{1, 2}} {\n\td.r", "row"},
		{"for _, d := range []struct{ dr int }{{1}} {\n\td.", "dr"},
		{"for i := 0; i < school[i].si", "size"},
		{"for i := school[0].si", "size"},
		{"if f := school[0].po", "point"},
		{"if f := hatch(1); f.si", "size"},
		{"if rounds > 1 {\n} else if school[0].si", "size"},
		{"switch f := hatch(1); {\ncase f.si", "size"},
		{"switch v := any(1).(type) {\ncase point:\n\tv.ro", "row"},
		{"sort.Slice(school, func(i, j int) bool { return school[i].si", "size"},
		{"x := undefined(1) +* 2\ntank.Solv", "... Solve"},
		{"school[0].si‸\nfmt.Println(1)", "size"},
		{"later().si‸\nfunc later() fish { return fish{} }", "size"},
		{"func f() {\n\tfmt.Println(later().si‸\n}\nfunc later() fish { return fish{} }", "size"},
		{"package main\nimport \"os\"\nvar in = bufio.NewReader(os.Stdin)\nfunc main() {\n\tin.ReadR‸\n}", "ReadRune"},

		// Locals.
		{"func f(depth int) (deep bool) {\n\tdelta := 1\n\tde", "deep delta depth debug delete default defer"},
		{"zeta := 1\n{\n\tzebra := 2\n}\nze‸\nzero := 0", "zeta"},
		{"zeta := 1\nzeta := \"\"\nzebra := ze", "zeta"},
		{"func f() { zeta := 1 }\nze", ""},
		{"zeta := 1\nfunc f() { ze‸ }\nzero := 0", "zero zeta"},
		{"func f() { zero.r‸ }\nzero := point{}", "row"},

		// Struct literals.
		{"opts.Title{Subt", "... Subtitle -sync"},
		{"image.Point{", "X Y"},
		{"point{row: 1, ", "col"},
		{"point{\n\trow: 1,\n\t‸\n}", "col"},
		{"[]*point{{ro", "row rounds"},
		{"point{1, ro", "rounds"},
		{"point{row: ro", "rounds"},

		// Import paths.
		{`import "container/`, "container/heap container/list container/ring"},
		{"import (\n\t\"fmt\"\n\th \"hea‸\"\n)", "container/heap"},
		{`import "rand`, "crypto/rand math/rand math/rand/v2"},
		{"import \"fmt\"\nx := \"cont", ""},
		{"import \"fmt\"\n\"cont", ""},

		// Places where no name can stand.
		{`fmt.Println("tan`, ""},
		{"// tan", ""},
		{"/* tan", ""},
		{"`a\ntan", ""},
		{"1.", ""},
		{"12", ""},
	} {
		source, offset := cursor(c.source)
		var got []string
		for _, candidate := range assist.Complete(scope, source, offset).Candidates {
			got = append(got, candidate.Text)
		}
		if !listMatches(got, c.want) {
			t.Errorf("%q gives %.300q, want %q", c.source, strings.Join(got, " "), c.want)
		}
	}
}

func listMatches(got []string, want string) bool {
	some, partial := strings.CutPrefix(want, "...")
	if !partial {
		return slices.Equal(got, strings.Fields(want))
	}
	for name := range strings.FieldsSeq(some) {
		if name, absent := strings.CutPrefix(name, "-"); slices.Contains(got, name) == absent {
			return false
		}
	}
	return true
}

func TestCompletionDetails(t *testing.T) {
	scope := newScope(t)
	for _, c := range []struct {
		source, replaced string
		want             assist.Candidate
	}{
		{"상어 + strings.Repe‸at", "Repe", assist.Candidate{Text: "Repeat", Kind: "function", Type: "func(s string, count int) string"}},
		{"tan", "tan", assist.Candidate{Text: "tank", Kind: "variable", Type: "wizardshark.Board"}},
		{"tank := 1\ntan", "tan", assist.Candidate{Text: "tank", Kind: "variable", Type: "int"}},
		{"school[0].fa", "fa", assist.Candidate{Text: "far", Kind: "method", Type: "func() int"}},
		{"school[0].ro", "ro", assist.Candidate{Text: "row", Kind: "field", Type: "int"}},
		{"echarts.NewPi", "NewPi", assist.Candidate{Text: "NewPie", Kind: "function", Type: "func() *echarts.Pie"}},
		{"hea", "hea", assist.Candidate{Text: "heap", Kind: "package", Type: "container/heap"}},
		{`import "math/bi‸"`, "math/bi", assist.Candidate{Text: "math/big", Kind: "package", Type: ""}},
	} {
		source, offset := cursor(c.source)
		got := assist.Complete(scope, source, offset)
		if source[got.Start:got.End] != c.replaced || len(got.Candidates) == 0 || got.Candidates[0] != c.want {
			t.Errorf("%q gives %v, want %v for %q", c.source, got, c.want, c.replaced)
		}
	}
}

func TestInspect(t *testing.T) {
	scope := newScope(t)
	const (
		repeat = "func strings.Repeat(s string, count int) string\n\nRepeat "
		hatch  = "func hatch(size int) fish\n\nhatch makes a fish."
		point  = "type point struct {\n    row int\n    col int\n}\n\nA point is a place on the grid.\n\nMethods: far, move"
		run    = "func (wizardshark.Board).Run(…Run "
	)
	// In want, "…" stands for any text.
	for _, c := range []struct{ source, want string }{
		// The library.
		{"strings.Repeat", repeat + "…"},
		{"str.Re‸peat(상어, 2)", repeat + "…"},
		{"tank.Run", run + "…"},
		{"wizardshark.Board.Run", run + "…"},
		{"wizardshark.Sample", "func wizardshark.Sample(…Sample …"},
		{"big.Int.Add", "func (*big.Int).Add(…Add …"},
		{"io.ReadCloser.Read", "func (io.Reader).Read(p []byte) (n int, err error)\n\nhttps://pkg.go.dev/io#Reader.Read"},
		{"csv.Reader.Comma", "field Comma rune\n\nComma …"},
		{"strings.Builder", "type strings.Builder struct\n\nA Builder …Methods: Cap, Grow, …"},
		{"slices.Sort", "func slices.Sort[S ~[]E, E cmp.Ordered](x S)\n\nSort …"},
		{"math.MaxInt8", "const math.MaxInt8 untyped int = 127…"},
		{"append", "func append(s []T, values ...T) []T\n\nThe append …"},
		{"heap", "package heap // import \"container/heap\"\n\nPackage heap …Names: Fix, Init, Interface, Pop, Push, Remove"},
		{"str", "package strings // import \"strings\"…"},
		{"sim.", "package sim …Package sim …"},
		{"math/rand/v2", "package rand // import \"math/rand/v2\"…"},
		{`import "so‸rt"`, "package sort …"},

		// The user's.
		{"hatch", hatch},
		{"point", point},
		{"limit", "const limit untyped int = 1024\n\nlimit is the most there can be."},
		{"rounds", "var rounds int\n\nHow long to run."},
		{"상어", "var 상어 string"},
		{"tank", "var tank wizardshark.Board\n\nThe board of the fifth sample.\n\ntype wizardshark.Board struct…Methods: …"},
		{"school[0].far", "func (point).far() int\n\nfar measures from the corner."},
		{"school[0].row", "field row int\n\nrow counts from the top."},
		{"point.col", "field col int\n\ncol counts from the left."},
		{"point{co‸l: 1}", "field col int\n\ncol counts from the left."},
		{"new(stack[int]).top", "func (*stack[int]).top() int\n\ntop peeks."},
		{"// twice doubles.\nfunc tw‸ice(n int) int { return 2 * n }", "func twice(n int) int\n\ntwice doubles."},
		{"// twice doubles.\nfunc twice(n int) int { return 2 * n‸ }", "var n int"},
		{"func f() {\n\t// so far\n\tbest := 1.5\n\tbest", "var best float64\n\nso far"},
		{"‸fresh := 'a'", "var fresh rune"},

		// Calls and literals.
		{"strings.Repeat(", repeat + "…"},
		{"strings.Repeat(‸)", repeat + "…"},
		{`strings.Repeat("a", `, repeat + "…"},
		{`strings.Repeat("tank`, repeat + "…"},
		{`strings.Repeat("ta‸nk", 2)`, repeat + "…"},
		{"for {\n\ttank.Run(3‸\n}", run + "…"},
		{"tank.Run(3)", run + "…"},
		{"fmt.Println(hatch(1‸), 2)", hatch},
		{"hatch(len(school)+", hatch},
		{"hatch(unknown", hatch},
		{"hatch(rounds", "var rounds int\n\nHow long to run.\n\n" + hatch},
		{"fmt.Println(hat‸ch(1))", hatch},
		{"slices.Sort[[]int](", "func slices.Sort[…"},
		{"[]point{{1, ", point},

		// Nothing to say.
		{"", ""},
		{"unknown", ""},
		{"tank.Unknown", ""},
		{"1 + ", ""},
		{"// tank", ""},
		{`"tank`, ""},
		{"x := unknown\nx", ""},
		{`import "net/smtp‸"`, ""},
	} {
		source, offset := cursor(c.source)
		if got := assist.Inspect(scope, source, offset); !textMatches(got, c.want) {
			t.Errorf("%q gives\n%.400s\nwant\n%s", c.source, got, c.want)
		}
	}
}

func textMatches(got, want string) bool {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + `$`).MatchString(got)
}

func TestLeavesNothingBehind(t *testing.T) {
	scope := newScope(t)
	files := func() (n int) {
		scope.Library().FileSet().Iterate(func(*token.File) bool { n++; return true })
		return n
	}
	decls, before := scope.Decls(), files()
	const source = "import \"os\"\ntype point int\nfunc f() {}\ntank := 1\ntank"
	assist.Complete(scope, source, len(source))
	assist.Inspect(scope, source, len(source))
	if !slices.Equal(scope.Decls(), decls) || files() != before {
		t.Errorf("%d declarations and %d files, from %d and %d", len(scope.Decls()), files(), len(decls), before)
	}
}

// ask puts both questions, which must get an answer whatever the text is.
func ask(t *testing.T, scope *cell.Scope, source string, offset int) {
	got := assist.Complete(scope, source, offset)
	if got.Start < 0 || got.Start > got.End || got.End > len(source) {
		t.Errorf("%q at %d: replaces %d to %d", source, offset, got.Start, got.End)
	}
	if text := assist.Inspect(scope, source, offset); strings.Contains(text, "_unfinished_") && !strings.Contains(source, "_unfinished_") {
		t.Errorf("%q at %d: the placeholder shows in %q", source, offset, text)
	}
}

func TestEveryKeystroke(t *testing.T) {
	scope := newScope(t)
	for offset := range len(earlierCell) + 1 {
		ask(t, scope, earlierCell[:offset], offset)
		ask(t, scope, earlierCell, offset)
	}
}

func FuzzAssist(f *testing.F) {
	f.Add(earlierCell, 40)
	f.Add("for i, f := range school { switch x := f.point; { case x.", -1)
	f.Add("func (s *stack[T]) pop() { tank.Run(point{row: `", 99)
	scope := newScope(f)
	f.Fuzz(func(t *testing.T, source string, offset int) { ask(t, scope, source, offset) })
}

func BenchmarkComplete(b *testing.B) {
	scope := newScope(b)
	const source = "for _, f := range school { tank.Run(f.size)."
	for b.Loop() {
		assist.Complete(scope, source, len(source))
	}
}
