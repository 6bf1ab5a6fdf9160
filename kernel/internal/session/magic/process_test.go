package magic

import "testing"

func TestWithoutProcesses(t *testing.T) {
	for source, want := range map[string]string{
		"a := 1\n!ls \\\n -l\nb := 2":                  "a := 1\n\n\nb := 2",
		"!(a < b)":                                     "!(a < b)",
		"%check 16236 main.go":                         "%check 16236 main.go",
		"%check 16236 main.cpp\nn":                     "\nn",
		"%replay main.py < 1.in":                       "",
		"%check main.go --against=slow.go --gen g.go":  "",
		"%%check 16236\nfunc main() {}":                "%%check 16236\nfunc main() {}",
		"%%check 16236 --accept ok.go\nfunc main() {}": "",
		"%%stdin\n!ls":                                 "%%stdin\n!ls",
	} {
		if got := WithoutProcesses(source, true); got != want {
			t.Errorf("%q becomes %q, want %q", source, got, want)
		}
	}
}
