package modules_test

import (
	"context"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const readers = `
-- in/in.go --
package in
import ("bufio"; "fmt"; "io"; "os")
var reader, words = bufio.NewReader(os.Stdin), bufio.NewScanner(os.Stdin)
func init() { words.Split(bufio.ScanWords) }
func Scan() (n int) { fmt.Scan(&n); return n }
func Next() (n int) { fmt.Fscan(reader, &n); return n }
func Words() (n int) { for words.Scan() { n++ }; return n }
func Size(f *os.File) int64 { defer f.Close(); n, _ := io.Copy(io.Discard, f); return n }
func Device() string { text, _ := os.ReadFile("/dev/stdin"); return string(text) }
-- early/early.go --
package early
import "fmt"
var N int
func init() { fmt.Scan(&N) }
`

// A keyboard gives a line each time that it is asked, as Jupyter's prompt does.
type keyboard struct{ prompts atomic.Int32 }

func (k *keyboard) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat("4", int(k.prompts.Add(1)))+"\n"), nil
}

func TestPackagesReadTheCellsInput(t *testing.T) {
	needWorkers(t)
	dir := unpack(t, readers)
	n := open(t, dir)
	n.expect("import `./in`\nin.Scan()", "=> 0")
	given := func(input, source, want string) {
		t.Helper()
		n.expect("%%stdin\n" + input)
		n.expect(source, want)
	}
	given("1 2 3", "var x int\nfirst := in.Scan()\nfmt.Scan(&x)\nfmt.Sprint(first, x, in.Scan())", "=> 1 2 3")
	given("1 2", "in.Next()", "=> 1")
	given("7", "in.Next()", "=> 7")
	given("a b", "in.Words()", "=> 2")
	given("c d e", "in.Words()", "=> 3")
	given(strings.Repeat("x", 300000), "in.Size(os.Stdin) >= 300000", "=> true")

	for _, input := range []func(string) io.Reader{
		func(text string) io.Reader { return strings.NewReader(text) },
		func(text string) io.Reader { return io.MultiReader(strings.NewReader(text)) }, // a pipe
	} {
		n.stdin = input("1 2 3 4 5")
		n.expect("in.Scan()", "=> 1")
		n.expect("fmt.Scan(&x); x", "=> 2")
		n.expect("in.Next()", "=> 3")
		given("9 9", "in.Next()", "=> 9")
		n.expect("in.Next()", "=> 4")
		if n.stdin = input("all of it"); runtime.GOOS != "windows" {
			n.expect("in.Device()", "=> all of it")
		}
	}

	keys := new(keyboard)
	n.stdin = keys
	n.expect("time.Sleep(50 * time.Millisecond)")
	n.expect("a, b := in.Scan(), in.Next()\ntime.Sleep(50 * time.Millisecond)\nfmt.Sprint(a, b)", "=> 4 44")
	if got := keys.prompts.Load(); got != 2 {
		t.Errorf("two reads made %d prompts", got)
	}

	silent, _ := io.Pipe()
	defer silent.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := n.Execute(ctx, kernel.Cell{Source: "fmt.Println(); in.Scan()", Stdin: silent}, func(display.Output) { time.AfterFunc(50*time.Millisecond, interrupt) })
	if err == nil {
		t.Error("a read with no input ended")
	}
	given("5", "in.Scan() + a", "=> 9")

	open(t, dir).expect("import `./early`", "reads standard input as it is initialised")
}
