package document

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// ticks lets a raw string in these tests hold backticks, written as ´.
func ticks(s string) string { return strings.ReplaceAll(s, "´", "`") }

func mustParse(t testing.TB, name, text string) *Notebook {
	t.Helper()
	n, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	return n
}

func mustEncode(t testing.TB, n *Notebook, form Form) string {
	t.Helper()
	data, err := Encode(n, form)
	testenv.Must(t, err)
	return string(data)
}

// summary describes each cell as "KIND OPTIONS: SOURCE".
func summary(n *Notebook) []string {
	var cells []string
	for _, c := range n.Cells {
		cells = append(cells, joinWords(string(c.Kind), formatOptions(cellOptions(c)))+": "+c.Source)
	}
	return cells
}

func TestParse(t *testing.T) {
	tests := []struct {
		name, text string
		want       []string
	}{
		{"cells.md", "# T\n\n´´´go\nx := 1\n´´´\ntext\n", []string{"markdown: # T", "code: x := 1", "markdown: text"}},
		{"two blank lines.md", "a\n\nb\n\n\nc\n", []string{"markdown: a\n\nb", "markdown: c"}},
		{"prose fences.md", "~~~go\na\n~~~\n´´´golang\nb\n´´´\n´´´go .noeval\nc\n´´´", []string{"markdown: ~~~go\na\n~~~\n´´´golang\nb\n´´´\n´´´go .noeval\nc\n´´´"}},
		{"quoted cell.md", "´´´´md\n´´´go\na\n´´´\n´´´´", []string{"markdown: ´´´´md\n´´´go\na\n´´´\n´´´´"}},
		{"region.md", "<!-- #region A title -->\n´´´go\na\n´´´\n<!-- #endregion -->", []string{`markdown title="A title": ´´´go` + "\na\n´´´"}},
		{"options.md", "´´´go tags=['a', 'b'] n = 1 file=main.go\n´´´", []string{`code file="main.go" n=1 tags=["a", "b"]: `}},
		{"json options.md", "´´´ go {\"tags\": [\"a\"]}\n´´´", []string{`code tags=["a"]: `}},
		{"front matter.md", "---\ntitle: T\n---\ntext", []string{"raw: ---\ntitle: T\n---", "markdown: text"}},
		{"rules.md", "---\nJust prose.\n---", []string{"markdown: ---\nJust prose.\n---"}},

		{"preamble.go", "x := 1\n\n//%%\ny", []string{"code: x := 1", "code: y"}},
		{"kinds.go", "// %% [md]\n// a\n//\n//b\n\n// %% T [raw] n=1\n// r", []string{"markdown: a\n\nb", `raw n=1 title="T": r`}},
		{"title.go", "// %% When x == y\n", []string{`code title="When x == y": `}},
		{"coding.go", "// -*- coding: utf-8 -*-\n// ---\n// jupyter:\n//   a: 1\n// ---\n\n// %%\nx", []string{"code: x"}},
		{"magics.go", "// %%\n// %%time\n// // %who\n// 50% off", []string{"code: %%time\n// %who\n// 50% off"}},
		{"raw string.go", "// %%\ns := ´\n// %%\n// %d\n´\n// %%\ny", []string{"code: s := ´\n// %%\n// %d\n´", "code: y"}},
		{"quoted tick.go", "// %%\nc := '´' // ´\n// %% [markdown]\n// a ´\n// %%", []string{"code: c := '´' // ´", "markdown: a ´", "code: "}},
		{"empty.go", "", nil},
		{"program.go", "// %d is a verb\npackage main\n", []string{"code: // %d is a verb\npackage main"}},

		{"old.ipynb", `{"nbformat": 4, "cells": [{"cell_type": "code", "source": "a\r\nb"}, {"cell_type": "raw", "source": ["c\n", "d"]}]}`, []string{"code: a\nb", "raw: c\nd"}},
	}
	for _, test := range tests {
		n := mustParse(t, test.name, ticks(test.text))
		if got := strings.Join(summary(n), " | "); got != ticks(strings.Join(test.want, " | ")) {
			t.Errorf("%s: got %q, want %q", test.name, summary(n), test.want)
		}
		if n.Program != (test.name == "program.go") {
			t.Errorf("%s: Program is %v", test.name, n.Program)
		}
	}
}

func TestCellsKnowTheirLines(t *testing.T) {
	for _, name := range []string{"awkward.md", "awkward.go"} {
		text := testenv.ReadFile(t, "testdata/"+name)
		for _, c := range mustParse(t, name, text).Cells {
			first, _, _ := strings.Cut(c.Source, "\n")
			if line := fileLines(text)[c.Line-1]; !strings.HasSuffix(line, first) {
				t.Errorf("%s:%d is %q, not the start of %q", name, c.Line, line, c.Source)
			}
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	tests := []struct{ text, want string }{
		{"a\n\n´´´go\nx\n", "a.md:3: this cell has no closing ´´´"},
		{"´´´go\nx\n\n´´´go\ny\n´´´\n", "a.md:1: this cell has no closing ´´´ before the next fence, on line 4"},
		{"\n´´´go tags=[\"a\"\n´´´", "a.md:2: the value of the cell option tags is not JSON"},
		{"´´´go tags=\"parameters\"\n´´´", "a.md:1: tags must be a list of strings"},
		{"a\n<!-- #region -->\nb", "a.md:2: this region has no closing <!-- #endregion -->"},
		{"---\njupyter:\n  a: 1\n  b: c: d\n---", "a.md:4: bad YAML in the header"},
		{"---\njupyter:\n  a: 1\n", "a.md:1: the header has no closing ---"},
		{"상어 상어\n상어 \xb0\xa1\n", "a.md:2: the encoding is not UTF-8"},
		{"a\ncaf\xe9 \n", "a.md:2: the encoding is not UTF-8"},
		{"some text\nand then a zero \x00", "a.md:2: a NUL byte"},
		{"// %%\n\n// %% tags=[a\n", "a.go:3: the value of the cell option tags is not JSON"},
		{"// %%\ns := ´\n// %%\n", "a.go:2: a raw string or comment is left open"},
		{"{\n\"cells\": [\n,]}", "a.ipynb:3: bad JSON"},
		{"{\n\"cells\": [", "a.ipynb:2: bad JSON: the file ends too soon"},
		{"{\"cells\": []}\n<<<<<<<", "a.ipynb:2: text follows the end"},
		{"[]", "a.ipynb:1: not a notebook"},
		{"{}", "a.ipynb: not a notebook"},
		{`{"nbformat": 3}`, "a.ipynb: this is nbformat 3"},
		{"{\"cells\": [\n{\"cell_type\": \"code\", \"source\": 1}]}", `a.ipynb:2: cell 1: "source" cannot be a JSON number`},
		{`{"cells": [{"cell_type": "code", "outputs": [{"output_type": "display_data", "data": {"image/png": "!"}}]}]}`, "a.ipynb:1: cell 1: output 1: its image/png is damaged"},
	}
	for _, test := range tests {
		name, _, _ := strings.Cut(test.want, ":")
		_, err := Parse(name, []byte(ticks(test.text)))
		if err == nil || !strings.HasPrefix(err.Error(), ticks(test.want)) {
			t.Errorf("%q: got %v, want %s", test.text, err, test.want)
		}
	}
}

func TestWarnsOfFencesThatAreNotCells(t *testing.T) {
	for opening, want := range map[string]int{
		"´´´golang": 1, "~~~go": 1, "´´´{go}": 1, "´´´{code-cell} go": 1, "´´´Go": 1, "  ´´´go": 1,
		"´´´": 1, "´´´´ ": 1, "~~~": 1, "´´´text\n´´´\n´´´": 1, "´´´go\n´´´\n´´´": 0, "´´´´md\n´´´": 0,
		"´´´go": 0, "´´´go .noeval": 0, "´´´text": 0,
	} {
		if got := mustParse(t, "a.md", ticks(opening+"\nx\n´´´\n")).Warnings; len(got) != want {
			t.Errorf("%s: warnings %v, want %d", opening, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with BOM":    unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, no mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"CP949":             korean.EUCKR,
	}
	for _, name := range []string{"awkward.md", "awkward.go", "awkward.ipynb"} {
		clean := testenv.ReadFile(t, "testdata/"+name)
		want := mustParse(t, name, clean)
		for label, e := range encodings {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				saved, err := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", end))
				testenv.Must(t, err)
				got := mustParse(t, name, saved)
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%s as %s with %q reads differently", name, label, end)
				}
			}
		}
	}
}

func TestCodeMendsPastedSpaces(t *testing.T) {
	c := Cell{Source: "\u00a0x\u3000:=\u200b \"a\u00a0b\" + `\n\u00a0`\u00a0// c\u00a0d"}
	testenv.Equal(t, c.Code(), " x := \"a\u00a0b\" + `\n\u00a0` // c\u00a0d")
}

// FuzzParse checks that any file is either refused with a place or read, and
// that what is read can be written in every form or is refused there.
func FuzzParse(f *testing.F) {
	forms := []Form{Markdown, Script, IPYNB}
	for i, form := range forms {
		f.Add(uint8(i), []byte(testenv.ReadFile(f, "testdata/awkward"+string(form))))
	}
	f.Add(uint8(0), []byte("---\ntitle: a\njupyter:\n  a: [1]\n---\n```go a=1\n```\n<!-- #md t -->\n<!-- #endmd -->"))
	f.Add(uint8(1), []byte("// %% t [md] {\"a\": 1}\n// x\n// %%\n`\n`/*\n*/"))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		n, err := Parse("a"+string(forms[which%3]), data)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		for _, form := range forms {
			if text, err := Encode(n, form); err == nil {
				if got := summary(mustParse(t, "b"+string(form), string(text))); !reflect.DeepEqual(got, summary(n)) {
					t.Fatalf("as %s, %q became %q", form, summary(n), got)
				}
			}
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, form := range []Form{Markdown, Script, IPYNB} {
		for _, cells := range []int{1000, 10000} {
			n := mustParse(b, "a.md", strings.Repeat("## Step\n\nSome prose.\n\n```go\nx := 1\n```\n\n", cells/2))
			b.Run(fmt.Sprintf("%s/cells=%d", form[1:], cells), func(b *testing.B) {
				for b.Loop() {
					mustParse(b, "a"+string(form), mustEncode(b, n, form))
				}
			})
		}
	}
}
