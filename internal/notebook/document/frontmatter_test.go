package document

import (
	"fmt"
	"strings"
	"testing"
)

func TestHeader(t *testing.T) {
	for _, test := range []struct{ text, want, warning string }{
		{"---\ntitle: 1.10\ndate: 2026-12-25\ndescription: >\n  a\n  b\nauthor:\n  - name: A\n  - B\ntags: [x]\nlayout: {a: b}\n---", "{1.10 2026-12-25 a b [A B] [x] }", ""},
		{"---\ntitle: \"a: b\" # note\nauthor:\n---", "{a: b   [] [] }", ""},
		{"---\nauthor: \"A\"\ntitle: [BOJ] 16236\n---", "{[BOJ] 16236   [A] [] }", "a.md:3: the header is not valid YAML"},
		{"---\njupyter:\n  a: 1\ntitle: BOJ #16236\n---", "{BOJ #16236   [] [] }", "a.md:4: YAML does not read the header's title as text"},
		{"---\ntitle: [BOJ]\n---", "{[BOJ]   [] [] }", "a.md:2: YAML does not read"},
		{"---\ntitle: a\n\tdate: b\n---", "{a b  [] [] }", "the header is not valid YAML"},
		{"---\ntitle:a\n---", "{   [] [] }", "a.md:1: this is not read as a header"},
		{"---\ntitle: a\n\nText.", "{   [] [] }", "a.md:1: this is not read as a header"},
		{"\n---\ntitle: a\n---", "{   [] [] }", "a.md:2: this is not read as a header"},
		{"---\nlayout post\ntitle: a\n---", "{   [] [] }", "a.md:1: this is not read as a header"},
		{"+++\ntitle = \"a\"\n+++", "{   [] [] }", "a.md:1: this is not read as a header"},
		{"—\ntitle: a\n—", "{   [] [] }", "a.md:1: this is not read as a header"},
		{"---\nlang: ko-KR\n---", "{   [] [] ko}", ""},
		{"---\nlang: fr\n---", "{   [] [] }", "a.md:2: sharkbook's own words are in en or ko"},
		{"---\nProse between rules.\n---", "{   [] [] }", ""},
		{"---\njupyter:\n  title: T\n  authors:\n  - name: A\n---", "{T   [A] [] }", ""},
	} {
		n := mustParse(t, "a.md", test.text)
		if got := fmt.Sprint(n.Header()); got != test.want {
			t.Errorf("%q: got %s, want %s", test.text, got, test.want)
		}
		if got := fmt.Sprint(n.Warnings); !strings.Contains(got, test.warning) || (test.warning == "") != (got == "[]") {
			t.Errorf("%q: warnings %s, want %q", test.text, got, test.warning)
		}
	}
}

func TestHeaderTypedIntoARawCell(t *testing.T) {
	n := mustParse(t, "a.ipynb", `{"cells": [{"cell_type": "raw", "metadata": {"editable": true}, "source": "---\ntitle: T\n---\n"}] }`)
	if got := n.Header().Title; got != "T" {
		t.Errorf("the title is %q", got)
	}
}
