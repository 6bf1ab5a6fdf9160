package highlight

import (
	"html"
	"regexp"
	"testing"
)

var spanElement = regexp.MustCompile(`(?s)<span class="tok-(\w+)">(.*?)</span>`)

func TestHTML(t *testing.T) {
	tests := []struct{ language, source, want string }{
		{"go", "for i := range 10 { f(len(x1)) } // <b>", "keyword«for» i := keyword«range» number«10» { call«f»(builtin«len»(x1)) } comment«// <b>»"},
		{"go", "%%time\n상어 := \"a\\\"//\" % `\n`", "directive«%%time»\n상어 := string«\"a\\\"//\"» % string«`\n`»"},
		{"go", "\"open\nif /* open", "string«\"open»\nkeyword«if» comment«/* open»"},
		{"C++", "#include <map>\nint x;", "directive«#include <map>»\nbuiltin«int» x;"},
		{"java", "class A {}", "keyword«class» A {}"},
		{"python", "def f(): '''a\n''' # b", "keyword«def» call«f»(): string«'''a\n'''» comment«# b»"},
		{"sh", "echo $# # n", "builtin«echo» $# comment«# n»"},
		{"text", "if <b>", "if <b>"},
	}
	for _, test := range tests {
		got := html.UnescapeString(spanElement.ReplaceAllString(HTML(test.language, test.source), "$1«$2»"))
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.language, got, test.want)
		}
	}
}

func FuzzTextIsKept(f *testing.F) {
	f.Add("go", "x := \"</code>\\")
	f.Fuzz(func(t *testing.T, language, source string) {
		if got := spanElement.ReplaceAllString(HTML(language, source), "$2"); got != html.EscapeString(source) {
			t.Errorf("%q became %q", source, got)
		}
	})
}
