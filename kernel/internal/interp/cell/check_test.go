package cell_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// enter checks a cell and, as if it had run, puts its declarations in force.
func enter(scope *cell.Scope, number int, text string) error {
	unit, err := scope.Check(&cell.Source{Name: fmt.Sprint("cell ", number), Line: 1, Text: text})
	if err != nil {
		return err
	}
	unit.Commit()
	for _, statement := range unit.Statements {
		for _, d := range unit.Defines[statement] {
			scope.Declare(d)
		}
	}
	return nil
}

// notebook enters cells, which "\n---\n" separates. Only the last may fail.
func notebook(t *testing.T, lib *library.Library, cells string) (*cell.Scope, error) {
	t.Helper()
	scope := cell.NewScope(lib)
	var err error
	for i, text := range strings.Split(cells, "\n---\n") {
		if err != nil {
			t.Errorf("%q: %v", cells, err)
		}
		err = enter(scope, i+1, text)
	}
	return scope, err
}

func names(scope *cell.Scope) string {
	var list []string
	for _, d := range scope.Decls() {
		list = append(list, fmt.Sprint(d.Kind, " ", d.Name, " ", d.Type))
	}
	return strings.Join(list, "; ")
}

func TestDeclarations(t *testing.T) {
	lib := library.New()
	for _, c := range []struct{ cells, want string }{
		{"", ""},
		{"\ufeffx := 1", "var x int"},
		{"import \"os\"\nunused, _ := 1.5, 0\nunused + 1", "import os os; var unused float64"},
		{"n := big.NewInt(1)", "var n *big.Int"},
		{"big := 1\nn := big + 1", "var big int; var n int"},
		{"import rand \"math/rand/v2\"\n---\nn := rand.Int32()", "var n int32; import rand math/rand/v2"},
		{"import \"os\"\nimport \"os\"\n---\nimport \"os\"", "import os os"},
		{"import . \"strings\"\n---\nvar b Builder", "var b strings.Builder"},
		{"x := 1\nx := \"a\"\nvar y, z = x, 'a'", "var x string; var y string; var z rune"},
		{"x := 1\n---\nx := []int{x}", "var x []int"},
		{"x := f()\nfunc f() t { return c }\ntype t int\nconst c = 1", "const c int; func f func() t; type t int; var x t"},
		{"n := 2\nfunc f() int { return n }", "func f func() int; var n int"},
		{"type t int\n---\nfunc (t) m() {}\n---\ntype t int\n---\nt(1).m()", "type t int; func t.m func()"},
		{"type t int\nfunc (t) m() {}\n---\ntype t string", "type t string"},
		{"type t struct{ n int }\nv := t{}\n---\ntype t struct{ n int }\n---\nv = t{}", "type t struct{n int}; var v t"},
		{"const big = 1 << 70\n---\nn := big >> 68", "const big int; var n int"},
		{"func f() {}\n---\nf := 1", "var f int"},
		{"f := 1\n---\nfunc f() {}", "func f func()"},
		{"var n int\nfunc main() { n++ }", "func main func(); var n int"},
		{"{ hidden := 1 }\nfor i := range 2 {}", ""},
	} {
		scope, err := notebook(t, lib, c.cells)
		if got := names(scope); err != nil || got != c.want {
			t.Errorf("%q declares %q, want %q; error: %v", c.cells, got, c.want, err)
		}
	}
}

func TestErrors(t *testing.T) {
	lib := library.New()
	for _, c := range []struct{ cells, want string }{
		{"x := 1\ny := z", "cell 1:2:6: undefined: z"},
		{"func f() {\n\tg()\n}", "cell 1:2:2: undefined: g"},
		{"x := 1\r\n\r\nx = \"a\"\r\n", "cell 1:3:5: cannot use"},
		{"1 + 1\nx := 1", "cell 1:1:1: 1 + 1 (untyped int constant 2) is not used"},
		{"x := 1\n}\ny := 2", "cell 1:2:1: syntax error"},
		{"x := (1 +\n\n", "cell 1:1:10: syntax error"},
		{"func f() {\n\tx := 1\n", "cell 1:2:8: syntax error"},
		{"//line other.go:100\nx := y", "cell 1:2:6: undefined: y"},
		{"import \"net/smtp\"", `cell 1:1:8: package "net/smtp" is not supported`},
		{"func f()", "cell 1:1:6: missing function body"},
		{"func f() {}\nfunc f() {}", "cell 1:2:6: f redeclared"},
		{"type t int\nv := t(1)\n---\ntype t string\n---\nv", "cell 3:1:1: v uses t, which cell 2 has changed: rerun cell 1"},
		{"const a = 1\nconst b = a\n---\nconst a = 2\n---\nb", "cell 3:1:1: b uses a, which cell 2 has changed: rerun cell 1"},
	} {
		if _, err := notebook(t, lib, c.cells); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q:\n got %v\nwant %s", c.cells, err, c.want)
		}
	}
}

func TestCaretStandsUnderWideText(t *testing.T) {
	_, err := cell.NewScope(library.New()).Check(&cell.Source{Name: "post.md", Line: 10, Text: "\n\t상어 := 물고기"})
	errs, ok := errors.AsType[cell.Errors](err)
	if !ok {
		t.Fatal(err)
	}
	if line, caret := errs[0].Excerpt(); errs[0].Line != 11 || line != "\t상어 := 물고기" || caret != "\t        ^" {
		t.Errorf("line %d:\n%s\n%s", errs[0].Line, line, caret)
	}
}

// Whatever the cells are, checking ends, changes nothing, and gives errors
// that can be shown.
func FuzzCheck(f *testing.F) {
	const first = `import "sort"
type pair[K comparable] struct{ key K; *big.Int }
func (p pair[K]) get() K { return p.key }
const ( a = iota; b )
n, p := 2, pair[string]{}
func twice(k int) int { return k * n }`
	f.Add(first, "n := p.get()\nsort.Ints([]int{twice(b)})")
	f.Add(first, "type pair int\nvar a pair\nfunc main() { twice(1) }")
	f.Add("", "type set[T compara_apmap}\n\nfunc (s set[T]) add(v T) { s[v] = 1 }\n\nfunc of[T comparabcasen[T] {\n\ts := set[T]{}\n}")
	f.Add("func f() { x := (\n", "type set[T compara}\nfunc (s set[T]) add(v T) {}")
	lib := library.New()
	f.Fuzz(func(t *testing.T, first, second string) {
		scope := cell.NewScope(lib)
		for i, text := range []string{first, second, first} {
			before := scope.Decls()
			scope.Probe(&cell.Source{Name: "probe", Line: 1, Text: text})
			err := enter(scope, i+1, text)
			if err == nil {
				continue
			}
			if !slices.Equal(scope.Decls(), before) {
				t.Errorf("cell %d failed, yet the scope is now %s", i+1, names(scope))
			}
			errs, _ := errors.AsType[cell.Errors](err)
			for _, e := range errs {
				e.Excerpt()
				if strings.Contains(e.Message, "the type checker failed") {
					t.Errorf("cell %d: %v", i+1, e)
				}
				if strings.Contains(e.Message, "·") && !strings.Contains(first+second, "·") {
					t.Errorf("a made-up name shows in %q", e.Message)
				}
			}
		}
	})
}

func TestTitleLeavesOutTheFileOfACell(t *testing.T) {
	for name, want := range map[string]string{"cell 3, a, b.md": "cell 3", "cell 3": "cell 3", "a, b.go": "a, b.go"} {
		source := &cell.Source{Name: name}
		if _, err := cell.NewScope(library.New()).Check(source); err != nil {
			t.Fatal(err)
		}
		if got := source.Cell().Name; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
