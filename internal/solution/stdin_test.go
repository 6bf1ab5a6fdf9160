package solution

import "testing"

func TestReadingAFileIsFound(t *testing.T) {
	const reads = `int n; scanf("%d", &n); }`
	for _, test := range []struct{ file, text, want string }{
		{"a.c", "#include <stdio.h>\nint main() {\n  freopen(\"input.txt\", \"r\", stdin);\n" + reads, `a.c:3: freopen("input.txt", "r", stdin);`},
		{"guarded.c", "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n" + reads, ""},
		{"a.py", "import sys\nsys.stdin = open('in.txt')\ninput()", "a.py:2: sys.stdin = open('in.txt')"},
		{"comment.py", "# sys.stdin = open('in.txt')\n1 / 0", ""},
		{"zero.py", "1 / 0\nopen(0).read()", ""},
		{"a.js", `require("fs").readFileSync("./input.txt")`, `a.js:1: require("fs").readFileSync("./input.txt")`},
		{"import.py", "import os, sys, no_such_module\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')", ""},
		{"typo.js", `nope(); require("fs").readFileSync(path)`, ""},
		{"either.js", `require("fs").readFileSync(process.argv[2] ? "./input.txt" : 0)`, ""},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			p := newProgram(t, Source{test.file, 1, test.text})
			defer p.build.remove()
			_, _ = p.run(t.Context(), "3\n", 0) // which builds it
			if got := p.readsFile(t.Context(), "3\n"); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestMainClass(t *testing.T) {
	for source, want := range map[string]string{
		"class Fish {}\npublic final class Shark {}":                                 "Shark",
		"class Gen {\nclass Inner {}\nstatic void main(String[] a) {} }\nclass X {}": "Gen",
		"/* public class Old {} */\nclass Main { static void main(String[] a) {} }":  "Main",
		"class Main {\npublic class Inner {}\n}":                                     "Main",
	} {
		if got, _ := mainClass(source); got != want {
			t.Errorf("%q: got %s", source, got)
		}
	}
}
