package cell

import (
	"strings"
	"testing"
)

func squeeze(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		name, text                        string
		imports, declarations, statements string
	}{
		{"empty", "", "", "", ""},
		{"mixed", "x := 1\nimport \"os\"\ntype t int\nx++\nconst c = 2\nfunc f() {}\nx",
			`import "os"`, "type t int const c = 2 func f() {}", "x := 1 x++ x"},
		{"one line", `import "os"; type t int; x := t(1); x`, `import "os";`, "type t int;", "x := t(1); x"},
		{"variables are statements", "var x int\nfunc f() {}", "", "func f() {}", "var x int"},
		{"program", "package main\nvar x int\nfunc main() {}", "", "var x int func main() {}", ""},
		{"main with statements", "var x int\nfunc main() {}\nmain()", "", "func main() {}", "var x int main()"},
		{"method", "func (t *T[K]) f(n int) {}", "", "func (t *T[K]) f(n int) {}", ""},
		{"generic function", "func f[T any]() {}", "", "func f[T any]() {}", ""},
		{"literal", "func() {}()", "", "", "func() {}()"},
		{"literal with a result", "func(n int) int { return n }(1)", "", "", "func(n int) int { return n }(1)"},
		{"literal that gives a function", "func() func() { return nil }()", "", "", "func() func() { return nil }()"},
		{"headers", "for i := 0; i < 2; i++ { type t int }\nif x := 1; x > 0 {}", "", "", "for i := 0; i < 2; i++ { type t int } if x := 1; x > 0 {}"},
		{"keywords in text", "s := `\nfunc f() {\n` // type t\n/*\nimport (\n*/", "", "", "s := ` func f() { ` // type t /* import ( */"},
		{"comments go with what follows", "x := 1\n// f does it.\nfunc f() {}", "", "// f does it. func f() {}", "x := 1"},
		{"comment beside", "const c = 1 // one\nx := c", "", "const c = 1 // one", "x := c"},
		{"comment over lines", "type t int /* a\nb */ x := 1", "", "type t int /* a b */", "x := 1"},
		{"CRLF", "type t int\r\nx := 1\r\n", "", "type t int", "x := 1"},
		{"pasted spaces", "type\u00a0t int\n\u3000\u200bx := \"\u200b\"", "", "type t int", "x := \"\u200b\""},
	} {
		h := split(c.text)
		got := [3]string{squeeze(h.imports), squeeze(h.declarations), squeeze(h.statements)}
		if want := [3]string{c.imports, c.declarations, c.statements}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, want)
		}
	}
}

func TestSplitTellsTheSortOfCell(t *testing.T) {
	type sort struct{ hasMain, program, quiet bool }
	for text, want := range map[string]sort{
		"x":              {},
		"x;":             {quiet: true},
		"x; // hidden\n": {quiet: true},
		"x; y":           {},
		"func main() {}": {hasMain: true, program: true},
		"package main;\nvar n int\nfunc main(){}": {hasMain: true, program: true},
		"n := 1\nfunc main() {}":                  {hasMain: true},
		"func (t T) main() {}":                    {},
	} {
		if h := split(text); (sort{h.hasMain, h.program, h.quiet}) != want {
			t.Errorf("%q: main %t, program %t, quiet %t; want %+v", text, h.hasMain, h.program, h.quiet, want)
		}
	}
}

func TestIncomplete(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"f(", "for {", "x := []int{1,\n", "x +", "x :=", "tank.", "s := `a", "/* a", "x + // more"},
		false: {"", "// note", "x", "x++", "f()\n", "for {}", "x;", `s := "a`, "}", "f()) + (", "s := `{`", "x ?"},
	} {
		for _, text := range texts {
			if Incomplete(text) != want {
				t.Errorf("Incomplete(%q) = %t", text, !want)
			}
		}
	}
}

func TestMalformed(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"x :=", "}", "x y", "func f() {", "import os", `s := "a`, "} func g() {", "type"},
		false: {"", "unknown", "import \"os\"\nx := 1\nfunc f() {}", "package main\nfunc main() {}"},
	} {
		for _, text := range texts {
			if Malformed(text) != want {
				t.Errorf("Malformed(%q) = %t", text, !want)
			}
		}
	}
}

// Each part keeps the text's offsets and lines, and no byte goes to two.
func FuzzSplit(f *testing.F) {
	f.Add("import \"os\"\n// doc\nfunc (t T) f() { g(`\n`) }; x := 1 /* a\nb */ type t int\n\u00a0x;")
	f.Add("package main\r\nvar 상어 int\r\nfunc main() {}}")
	f.Fuzz(func(t *testing.T, text string) {
		Incomplete(text)
		h := split(text)
		owners := make([]int, len(text))
		for _, part := range [][]byte{h.imports, h.declarations, h.statements} {
			if len(part) != len(text) {
				t.Fatalf("a part has %d bytes of %d", len(part), len(text))
			}
			for i, b := range part {
				if b != text[i] && (b != ' ' || text[i] == '\n') {
					t.Fatalf("byte %d has become %q", i, b)
				}
				if b != ' ' && b != '\n' {
					owners[i]++
				}
			}
		}
		for i, n := range owners {
			if n > 1 {
				t.Fatalf("byte %d is in %d parts", i, n)
			}
		}
	})
}
