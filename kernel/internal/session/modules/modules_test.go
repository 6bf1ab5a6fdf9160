package modules_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/txtar"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var buildWorkers = flag.Bool("workers", false, "run the tests that build workers, which take a minute or two")

// moduleSource is this module's. Its path is absolute, since tests change folders.
var moduleSource = func() fs.FS {
	root, err := filepath.Abs("../../../..")
	must(err)
	return os.DirFS(root)
}()

const fish = "example.com/sharkbook-test/fish"

// TestMain gives the tests a cache of their own, and a proxy in a folder. That proxy
// lacks our own dependencies, so -workers needs "go mod download" to have run.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "modules")
	must(err)
	defer os.RemoveAll(dir)
	settings, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOENV").Output()
	must(err)
	kept := strings.Split(string(settings), "\n")
	writeProxy(filepath.Join(dir, "proxy"), "v1.2.0", "v1.3.0")
	for name, value := range map[string]string{
		"GOCACHE": kept[0], "GOMODCACHE": kept[1], "GOENV": kept[2],
		"XDG_CACHE_HOME": filepath.Join(dir, "cache"), "GOPROXY": "file://" + filepath.Join(dir, "proxy"), "GONOSUMDB": "example.com",
	} {
		must(os.Setenv(name, value))
	}
	m.Run()
}

func writeProxy(dir string, versions ...string) {
	text, err := os.ReadFile("testdata/fish.txtar")
	must(err)
	served := filepath.Join(dir, fish, "@v")
	write(served, "list", strings.Join(versions, "\n"))
	for _, version := range versions {
		archive, source := txtar.Parse(bytes.ReplaceAll(text, []byte("VERSION"), []byte(version))), filepath.Join(dir, version)
		for _, file := range archive.Files {
			write(source, file.Name, string(file.Data))
		}
		var zipped bytes.Buffer
		must(zip.CreateFromDir(&zipped, module.Version{Path: fish, Version: version}, source))
		write(served, version+".zip", zipped.String())
		write(served, version+".mod", string(archive.Files[0].Data))
		write(served, version+".info", fmt.Sprintf(`{"Version": %q}`, version))
	}
}

func write(dir, name, content string) {
	must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// A notebook is a session under test.
type notebook struct {
	*kernel.Session
	t        *testing.T
	followed []string
	stdin    io.Reader
}

func open(t *testing.T, dir string) *notebook {
	n := &notebook{t: t}
	var err error
	n.Session, err = kernel.NewSession(kernel.Options{Dir: dir, ModuleSource: moduleSource, Follow: func(path string) { n.followed = append(n.followed, path) }})
	must(err)
	t.Cleanup(func() { n.Close() })
	return n
}

// expect runs a cell, whose output and error must hold each of the parts, and returns them.
func (n *notebook) expect(source string, parts ...string) string {
	n.t.Helper()
	var got string
	err := n.Execute(n.t.Context(), kernel.Cell{Source: source, Stdin: n.stdin}, func(o display.Output) {
		switch o := o.(type) {
		case display.Stream:
			got += o.Text
		case display.Data:
			got += "=> " + string(o.Forms[display.MIMEText]) + "\n"
		}
	})
	if err != nil {
		got += "error: " + err.Error()
	}
	for _, part := range parts {
		if !strings.Contains(got, part) {
			n.t.Errorf("%s\ngot:\n%s\nwant %q in it", source, got, part)
		}
	}
	return got
}

func needWorkers(t *testing.T) {
	if !*buildWorkers {
		t.Skip("give -workers")
	}
}

func TestFailuresKeepTheSession(t *testing.T) {
	dir := t.TempDir()
	write(dir, "broken/b.go", "package broken\n\nvar X = missing\n")
	write(dir, "tool/main.go", "package main\nfunc main() {}\n")
	write(dir, "single.go", "package main\n")
	write(dir, "data/fish_test.go", "package data\n")
	write(dir, "relative/r.go", "package relative\nimport _ `../broken`\n")
	n := open(t, dir)
	n.expect("kept := 7")
	for imported, want := range map[string]string{
		"./broken":        "package ./broken does not build\n    broken/b.go:3:9: undefined: missing",
		"./tool":          "cannot import ./tool: it is a program",
		"./single":        "for a single file, use %include",
		"./data":          "cannot find package ./data: there are no Go files",
		"broken":          `for the folder, import "./broken"`,
		"./relative":      `run "go mod init NAME"`,
		"fmtt":            "cannot find package fmtt",
		"example.com/nil": "cannot find package example.com/nil",
		fish + "@v1.2.0":  "choose one with %require",
		"all":             "it is not an import path",
		"unsafe":          `package "unsafe" is not supported`,
	} {
		n.expect(fmt.Sprintf("\nimport %q", imported), ":2:8: ", want)
	}
	if want := filepath.Join(dir, "broken", "b.go"); !strings.Contains(strings.Join(n.followed, "\n"), want) {
		t.Errorf("followed %q, want %s among them", n.followed, want)
	}
	n.expect("%require "+fish+"@9.0.0\nimport `"+fish+"`", "error: ", "v9.0.0")
	n.expect("%require "+fish+"@none\n%require fish", "takes one module and its version")

	closed := httptest.NewServer(nil)
	closed.Close()
	t.Setenv("GOPROXY", closed.URL)
	n.expect(`import "example.com/remote"`, "cannot download example.com/remote: there is no network")
	t.Setenv("PATH", "")
	n.expect(`import "example.com/remote"`, "needs Go, but the go command is not on PATH")
	n.expect("kept", "=> 7")
}

func TestInterruptedBuild(t *testing.T) {
	n := open(t, t.TempDir())
	n.expect("kept := 7")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := n.Execute(ctx, kernel.Cell{Source: `import "net/smtp"`}, func(display.Output) { interrupt() })
	if err == nil || err.Error() != "cell 2: interrupted" {
		t.Errorf("got %v, want an interrupt at the first sign of progress", err)
	}
	n.expect("kept", "=> 7")
	if litter, _ := filepath.Glob(filepath.Join(os.Getenv("XDG_CACHE_HOME"), "sharkbook/workers/build-*")); litter != nil {
		t.Errorf("the build left %q", litter)
	}
}

const helpers = `// Package helpers helps.
package helpers

import "fmt"

type Shape interface{ Area() int }

// Total adds up areas.
func Total(shapes ...Shape) (total int) {
	for _, s := range shapes {
		total += s.Area()
	}
	return total
}

func Say(x any)           { fmt.Println("said", x) }
func Same[T any](x T) T   { return x }
func Edition() string     { return "first" }

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }
func (s *Stack[T]) Top() T   { return s.items[len(s.items)-1] }

type Words = Stack[string]
type Pair[A, B any] struct{ A A; B B }

func NewStack() *Stack[[]byte]   { return new(Stack[[]byte]) }
func Pairs() []Pair[Shape, any]  { return []Pair[Shape, any]{{nil, 2}} }
func Weigh(x interface{ Kilos() int }) int { return x.Kilos() }

type Store interface{ Get(key string) int }
`

func TestLocalPackage(t *testing.T) {
	needWorkers(t)
	dir := filepath.Join(t.TempDir(), "상어 [notes]")
	write(dir, "helpers/h.go", helpers)
	n := open(t, dir)
	n.expect(`import r "math/rand/v2"`)
	n.expect("import `./helpers`\nhelpers.Edition()", "Compiling ./helpers", "=> first")
	n.expect("r.IntN(1)", "=> 0")
	n.expect(`type Square int
func (s Square) Area() int { return int(s * s) }
func (s Square) String() string { return "square" }
for i := range 2 { fmt.Println(i); helpers.Say(Square(1)) }
helpers.Total(Square(2), Square(3))`, "0\nsaid square\n1\nsaid square\n=> 13")
	n.expect("helpers.Same(1)", "the generic function helpers.Same is not supported", "a plain function in a local package")
	n.expect(`var words helpers.Words
words.Push("fin")
stack := helpers.NewStack()
stack.Push([]byte{7})
fmt.Sprint(words.Top(), any(stack).(interface{ Top() []byte }).Top(), helpers.Pairs()[0].B)`, "=> fin[7] 2")
	n.expect("var floats helpers.Stack[float64]", "generic type helpers.Stack is not supported", "declare an alias", "%include")
	n.expect("func (s Square) Kilos() int { return int(s) }\nhelpers.Weigh(Square(5))", "=> 5")
	n.expect("func (Square) Get(string) int { return 0 }\nhelpers.Store(Square(1))", "declare the type and its methods in a local package")
	n.expect("helpers.Total?", "Total adds up areas.")
	n.expect("helpers?", `package helpers // import "./helpers"`, "Package helpers helps.")
	if got := n.expect("helpers.Edition?"); got != "func helpers.Edition() string\n" {
		t.Errorf("a function with no comment is described as %q", got)
	}
	if c, err := n.Complete(t.Context(), "helpers.To", 10); err != nil || len(c.Candidates) != 1 || c.Candidates[0].Text != "Total" {
		t.Errorf("completion gave %v, %v", c, err)
	}

	write(dir, "helpers/h.go", strings.Replace(helpers, "first", "second", 1))
	n.expect("fmt.Sprintln(helpers.Edition(), Square(2).Area(), words.Top())", "=> second 4 fin")
	t.Setenv("PATH", "") // From here on, the worker is in the cache.
	n.expect("%reset\nearly := 1")
	n.expect("import `./helpers`\nfmt.Sprint(helpers.Edition(), early)", "=> second1")

	write(dir, "uses.go", "package main\nimport h `./helpers`\nfunc edition() string { return h.Edition() }")
	cells := []string{"early := 1", "%include uses.go", "import `./missing`"}
	n = open(t, dir)
	must(n.Prepare(t.Context(), cells, nil))
	n.expect(cells[0])
	n.expect(cells[1]+"\nedition()", "=> second")
	n.expect(cells[2], "cannot find package ./missing")
}

const inspect = `package inspect

import ("errors"; "fmt"; "io"; "reflect")

func Try(f func()) (text string)  { defer func() { text = fmt.Sprintf("%T", recover()) }(); f(); return }
func TypeName(w io.Writer) string { return reflect.TypeOf(w).Name() }
func SameType(a, b io.Writer) bool { t := reflect.TypeOf(a); return t == reflect.TypeOf(b) }
func TimesOut(err error) bool     { var t interface{ Timeout() bool }; return errors.As(errors.Join(err), &t) }
`

func TestModule(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	write(dir, "inspect/i.go", inspect)
	n := open(t, dir)
	n.expect("import (`./inspect`; `"+fish+"`; `go.yaml.in/yaml/v3`; `"+fish+"/ask`)\nfish.Version", "%require "+fish+"@v1.3.0", "=> v1.3.0")
	n.expect("type Name struct{ A, b string `fish:\"tagged\"` }\nvar x, y Name\nfish.Fill(&x); fish.NewFiller().Fill(&y); fmt.Print(x, y)", "{tagged } {tagged }")
	n.expect("var tank fish.Tank\ntank.Put(&x)\nfmt.Println(tank.Last() == any(&x), tank.All()[0].(*Name) == &x, fish.Fin{3})", "true true {3}")
	n.expect("type Dir int\ntank.Put(Dir(1))\ntank.Last() == any(Dir(1))", "=> true")
	n.expect("func (Name) Hello() {}\nfish.Fill(&x)", "whose method Hello would be lost")
	n.expect("text, _ := yaml.Marshal(Name{A: `kept`})\nstring(text)", "=> a: kept")
	n.expect("func (Name) MarshalYAML() (any, error) { return 1, nil }\nyaml.Marshal(x)", "whose method MarshalYAML would be lost")
	n.expect("text, _ = yaml.Marshal(map[Dir][]Dir{1: {2}})\nstring(text)", "1:\n    - 2\n")
	n.expect(`type Sink struct{}
func (Sink) Write([]byte) (int, error) { return 0, nil }
type File struct{ Sink }
func (File) Close() error { return nil }
func (File) Flush() {}
func (*File) Fins() int { return 3 }
fmt.Println((&ask.Config{Sink{}}).Closes(), (&ask.Config{File{}}).Closes(), ask.Close(File{}), ask.Fails(func() io.Writer { return Sink{} }))
ask.Describe(nil, Sink{}, &File{}, os.Stdout, new(bytes.Buffer))`, "false true <nil> false\n=> nil 2%:main.Sink 3 file text 44")
	n.expect(`func (Sink) Error() string { return "sunk" }
fmt.Println(inspect.Try(func() { panic(Dir(1)) }), inspect.TypeName(Sink{}), inspect.TimesOut(Sink{}), inspect.TimesOut(os.ErrDeadlineExceeded))`,
		"main.Dir Sink false true\n")
	n.expect("fmt.Println(inspect.SameType(Sink{}, Sink{}), inspect.SameType(Sink{}, File{}), inspect.SameType(&File{}, &File{}))", "true false true\n")
	n.expect("ask.Close(Sink{})", "interface conversion: main.Sink is not io.Closer: missing method Close")
	n.expect("fmt.Println(ask.Flushes(Sink{})); ask.Flushes(File{})", "false\n", "not supported: compiled code asks for main.File as")
	n.expect("type Bytes []byte\ntype Count map[string]int\nask.Kinds(1, Dir(1), Bytes{}, []byte{}, Count{}, []Dir{})",
		"=> [known main.Dir main.Bytes known main.Count []main.Dir]")
	if got := n.expect("%require " + fish + "@v1.3.0\nimport `" + fish + "`"); got != "" {
		t.Errorf("requiring the version in use gave %q", got)
	}
	n.expect("%reset\n%require "+fish+"@v1.2.0\nimport `"+fish+"`\nfish.Version", "=> v1.2.0")
}

func TestNotebookInAModule(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	goMod := "module example.com/mine/v2\n\ngo 1.26\n\nrequire " + fish + " v1.2.0\n"
	write(dir, "go.mod", goMod)
	write(dir, "data/data.go", "package data\nimport _ `embed`\n//go:embed text\nvar Text string\n")
	write(dir, "data/text", "one")
	write(dir, "notes/lib/lib.go", "package lib\nimport (`example.com/mine/v2/data`; `"+fish+"`)\nvar All = data.Text + fish.Version\n")
	n := open(t, filepath.Join(dir, "notes"))
	n.expect("%require "+fish+"@v1.3.0\nimport `./lib`\nlib.All", "%require v1.3.0 is ignored", "=> onev1.2.0")
	write(dir, "data/text", "two")
	n.expect("import `./lib`\nlib.All", "=> twov1.2.0")
	if now, _ := os.ReadFile(filepath.Join(dir, "go.mod")); string(now) != goMod {
		t.Errorf("go.mod has become:\n%s", now)
	}

	write(dir, "notes/lib/init.go", "package lib\nfunc init() { panic(`too early`) }\n")
	n.expect("kept := 7")
	n.expect("import `./lib`", "cannot initialise ./lib", "panic: too early")
	n.expect("lib.All", "would run the old code", "panic: too early")
	n.expect("kept", "=> 7")
}
