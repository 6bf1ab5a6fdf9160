package modules_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// replayCompiled runs the transcript, in which each line after a bar is a part of its cell's output.
func replayCompiled(n *notebook) (outputs string) {
	text, err := os.ReadFile("testdata/compiled.txt")
	must(err)
	for entry := range strings.SplitSeq(string(text), "----\n") {
		source, want, fails := strings.Cut(strings.TrimSuffix(entry, "\n"), "\n| ")
		got := n.expect(source, strings.Split(want, "\n| ")...)
		if !fails && strings.Contains(got, "error") {
			n.t.Errorf("%s\ngives %s", source, got)
		}
		outputs += got
	}
	return outputs
}

func TestCompiledCells(t *testing.T) {
	needWorkers(t)
	if got := replayCompiled(open(t, t.TempDir())); strings.Contains(got, "ordinary") || !strings.Contains(got, "first\nsaid it\nwrote it\nlast\n") {
		t.Error(got)
	}
}

func TestCompiledCellsWithNoGo(t *testing.T) {
	n := open(t, t.TempDir())
	t.Setenv("PATH", "")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if got := replayCompiled(n); strings.Count(got, "The go command is not on PATH, so the cell runs as an ordinary one.") != 2 {
		t.Error(got)
	}
}

func TestCompiledCellsUseNoOthers(t *testing.T) {
	n := open(t, t.TempDir())
	n.expect("const limit = 3\ntype tank struct{}\nfunc grow() {}\nsize := 2")
	n.expect("%%compile\nfunc f(tank) int {\n\tgrow()\n\treturn size + limit\n}",
		"cell 2:2:8: tank is from cell 1, which is not compiled: put %%compile above that too", "2:3:2: grow is from", "size is from", "limit is from")
	n.expect("%%compile\nfunc (tank) fill() {}", "tank is from cell 1")
	n.expect("%%compile\n\nfunc g() int { return `` }", "cell 4:3:23: cannot use")
	n.expect("%%compile\nconst true = 1", "cell 5:2:7: a compiled cell cannot hide Go's true")
	n.expect("size", "=> 2")
}

func TestEditedCompiledCells(t *testing.T) {
	needWorkers(t)
	dir := t.TempDir()
	write(dir, "tank/tank.go", tank)
	n := open(t, dir)
	const first = "%%compile\nimport `./tank`\nvar seen atomic.Pointer[int]\ntype shape interface{ Area() int }\n" +
		"func base() int { return tank.Feed(1) }\nfunc sum() int { seen.Load(); return base() + 1 }\nfunc use(shape) {}\n" +
		"func spin(chan int) { for {} }\nfunc receive(c chan int) { for range c {} }\nfunc choose(c chan int) { select { case <-c: } }\n" +
		"func later() func() int { n := 0; return func() int { n++; return n + base() } }\nvar stored = later()"
	n.expect(first)
	n.expect("old, kept := sum(), []int{5}\nold", "=> 2")

	n.expect("c := make(chan int, 1)")
	for _, name := range []string{"spin", "receive", "choose"} {
		ctx, interrupt := context.WithCancel(t.Context())
		err := n.Execute(ctx, kernel.Cell{Source: "fmt.Println()\n" + name + "(c)"}, func(display.Output) { time.AfterFunc(100*time.Millisecond, interrupt) })
		if interrupt(); err == nil || !strings.Contains(err.Error(), "interrupted") || !strings.Contains(err.Error(), "func "+name) {
			t.Errorf("an interrupt of %s gives %v", name, err)
		}
	}
	n.expect("c <- 1\ntime.Sleep(10 * time.Millisecond)\nlen(c)", "=> 1")
	n.expect("receive(c)", "deadlock")
	n.expect("type circle struct{}\nfunc (circle) Area() int { return 3 }\nuse(circle{})", "put %%compile above this type")
	n.expect("%%compile\nfunc base() int { return 10 }\n"+
		"func save(f *os.File) { old := os.Stdout; os.Stdout = f; fmt.Print(`saved`); os.Stdout = old }\nfunc grow(xs []int) { xs[0]++ }",
		"stored, because it holds the old code of main.later.func1: rerun cell 1")
	n.expect("base()", "=> 10")
	n.expect("%%watch xs\nxs := []int{1}\ngrow(xs)\n_ = 0", "Step 2: xs[0] = 2, was 1\n    grow(xs)")
	n.expect("f, _ := os.Create(`out`)\nsave(f)\ntext, _ := os.ReadFile(`out`)\nstring(text)", "=> saved")
	n.expect("fmt.Println(old, kept, sum())", "2 [5] 11")
	n.expect("%%watch seen --at base\nbase()", "base is under %%compile, so its calls cannot be seen")
	n.expect("func base() int { return 20 }\nbase()", "=> 20")
	n.expect("sum()", "sum is compiled, and something that it uses no longer is: rerun cell 1")
}
