package winetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// sharkbook runs the Windows build with some arguments, none of which has a space.
func (m *machine) sharkbook(t *testing.T, status int, args string) string {
	t.Helper()
	return m.run(t, status, "wine", append([]string{"sharkbook.exe"}, strings.Fields(args)...)...)
}

// program returns the source of a Go program with the given imports, and body of main.
func program(imports, body string) string {
	return "package main\nimport (" + imports + ")\nfunc main() { " + body + " }\n"
}

// testAnyProblem judges by a folder of cases and by a shipped notebook. A reference and a
// generator need a toolchain, which the machine lacks.
func (m *machine) testAnyProblem(t *testing.T) {
	m.write(t, "double.go", program(`"fmt"`, "var n int; fmt.Scan(&n); fmt.Println(2 * n)"))
	m.write(t, "square.go", program(`"fmt"`, "var n int; fmt.Scan(&n); fmt.Println(n * n)"))
	m.write(t, "gen.go", program(`"fmt"; "os"`, "fmt.Println(len(os.Args[1]) + 2)"))
	m.write(t, "hog.go", program("", "var all [][]int; for { all = append(all, make([]int, 1<<20)); clear(all[len(all)-1]) }"))
	m.build(t, filepath.Join(m.dir, "double.go"), "double.exe")
	m.build(t, filepath.Join(m.dir, "hog.go"), "hog.exe")
	testenv.Must(t, os.Mkdir(filepath.Join(m.dir, "tests"), 0o755))
	m.write(t, "tests/1.in", "3\r\n")
	m.write(t, "tests/1.out", "6\r\n")

	expect(t, m.sharkbook(t, 0, `check --cases tests -- .\double.exe`), "AC")
	expect(t, m.sharkbook(t, 1, "check square.go --cases tests"), "Got:  9")
	expect(t, m.sharkbook(t, 1, "check square.go --against double.go --gen gen.go"), "gen.go: it needs go")
	expect(t, m.sharkbook(t, 1, `check --cases tests --memory-limit 64 --time-limit 20s -- .\hog.exe`), "MLE")
	expect(t, m.sharkbook(t, 0, "problems"), "20056")
	expect(t, m.sharkbook(t, 1, `check 20056 -- .\double.exe`), "WA")
	m.write(t, "fireball.txt", "4 1 1\r\n1 1 5 2 2\r\n")
	testenv.Equal(t, strings.TrimSpace(m.sharkbook(t, 0, "solve 20056 fireball.txt")), "5")
}

func (m *machine) testShellLines(t *testing.T) {
	m.write(t, "shell.md", "```go\nos.Setenv(`FISH`, `cod`);\n!echo \"a %FISH%\" & echo saved> out.txt\n!type out.txt\n```\n\n```go\n!exit 3\n```\n")
	output := m.sharkbook(t, 1, "run shell.md")
	for _, want := range []string{`"a cod"`, "saved", "status 3"} {
		expect(t, output, want)
	}
}

func (m *machine) testNoFile(t *testing.T) {
	expect(t, m.sharkbook(t, 0, "run -e babyshark.Sample(4).Solve()"), "60")
	m.write(t, "typed.txt", "n := 6\r\nfunc times(k int) int {\r\n\treturn n * k\r\n}\r\ntimes(7)\r\n")
	expect(t, m.run(t, 0, "wine", "cmd", "/c", "sharkbook.exe repl < typed.txt"), "42")
	m.write(t, "piped.md", "```go\r\n%%compile\r\nfunc half(n int) int { return n / 2 }\r\n```\r\n\r\n```go\r\nhalf(86)\r\n```\r\n")
	expect(t, m.run(t, 0, "wine", "cmd", "/c", "sharkbook.exe run - < piped.md"), "43")
}

func (m *machine) testFilms(t *testing.T) {
	m.write(t, "grids.go", program(`"fmt"; "os"`, `for i := range 3 { fmt.Fprintf(os.Stderr, "step %d\r\n%[1]d 0\r\n0 %[1]d\r\n", i) }`))
	m.write(t, "empty.txt", "")
	m.sharkbook(t, 0, "replay grids.go empty.txt -o run.html -o run.gif")
	expect(t, testenv.ReadFile(t, filepath.Join(m.dir, "run.html")), "step 2")
	m.write(t, "watch.md", "```go\n%%watch n\nn := 1\nn *= 5\n```\n")
	expect(t, m.sharkbook(t, 0, "run watch.md"), "n = 5, was 1")
}
