package eval_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

const keepsake = `kept := 40
add := func(n int) int { return kept + n }`

// must runs a cell and checks what it gives.
func (n *notebook) must(t *testing.T, source, want string) {
	t.Helper()
	if got := strings.TrimSpace(n.answer(t, "cell", source)); got != want {
		t.Fatalf("%s\ngot  %s\nwant %s", source, got, want)
	}
}

// failure runs a cell that must fail.
func (n *notebook) failure(ctx context.Context, t *testing.T, source string) *eval.Error {
	t.Helper()
	_, err := n.Run(ctx, eval.Cell{Name: "cell", Source: source})
	failure, ok := errors.AsType[*eval.Error](err)
	if !ok {
		t.Fatalf("%s\ngot %v, want a failure", source, err)
	}
	return failure
}

// interrupt runs a cell, and interrupts it once it has started.
func (n *notebook) interrupt(t *testing.T, source string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for n.stdout.take() == "" && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if failure := n.failure(ctx, t, "fmt.Println()\n"+source); failure.Kind != eval.KindInterrupted {
		t.Errorf("got %v, want an interrupt", failure)
	}
}

func TestInterruptKeepsVariables(t *testing.T) {
	for name, source := range map[string]string{
		"loop":         "for {}",
		"goto":         "again: goto again",
		"recursion":    "func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }\nfib(90)",
		"range func":   "for range func(yield func() bool) { for yield() {} } {}",
		"recovering":   "for { func() { defer func() { recover() }(); for {} }() }",
		"deferred":     "func() { defer func() { for {} }() }()",
		"callback":     "sort.Slice([]int{1, 2}, func(i, j int) bool { for {} })",
		"goroutines":   "for range 4 { go func() { for {} }() }\nselect {}",
		"sleep":        "time.Sleep(time.Hour)",
		"receive":      "<-make(chan int)",
		"send":         "make(chan int) <- 1",
		"wait group":   "var wg sync.WaitGroup\nwg.Add(1)\nwg.Wait()",
		"mutex":        "var mu sync.Mutex\nmu.Lock()\nmu.Lock()",
		"stdin":        "bufio.NewReader(os.Stdin).ReadString('\\n')",
		"simulation":   "for { wizardshark.Sample(5).Run(10000) }",
		"error method": "type E struct{}\nfunc (E) Error() string { for {} }\nfunc fail() error { return E{} }\nfmt.Println(fail())",
	} {
		t.Run(name, func(t *testing.T) {
			n := newNotebook(t, nil)
			n.must(t, keepsake, "")
			n.interrupt(t, source+"\nkept = 0")
			n.must(t, "add(2)", "42")
		})
	}
}

func TestInterruptedWaitTakesNothingLater(t *testing.T) {
	n := newNotebook(t, nil)
	n.must(t, `l, _ := net.Listen("tcp", "127.0.0.1:0")`, "")
	n.interrupt(t, "l.Accept()")
	n.must(t, `client, _ := net.Dial("tcp", l.Addr().String())
server, _ := l.Accept()
l.Close()
lines := bufio.NewReader(server)
r, w, _ := os.Pipe()
p := make([]byte, 2)`, "")
	for _, wait := range []string{"server.Read(p)", "server.(*net.TCPConn).Read(p)", "lines.ReadString('\\n')", "io.ReadAll(server)", "json.NewDecoder(server).Decode(new(int))"} {
		n.interrupt(t, wait)
		n.must(t, `fmt.Fprintln(client, 7); line, _ := lines.ReadString('\n'); fmt.Print(line)`, "7")
	}
	for _, wait := range []string{"r.Read(p)", "fmt.Fscan(r, new(int))"} {
		n.interrupt(t, wait)
		n.must(t, `w.WriteString("ok"); r.Read(p); fmt.Printf("%s", p)`, "ok")
	}
	n.must(t, "client.Close(); server.Close(); r.Close(); w.Close()\nfrom, to := io.Pipe()", "")
	n.interrupt(t, "from.Read(p)")
	n.must(t, "_, err := to.Write(p); fmt.Print(err != nil)", "true")
}

func TestUnknownMemoryLayoutLeavesYaegiAlone(t *testing.T) {
	defer func(supported func() bool) { retype.Supported = supported }(retype.Supported)
	retype.Supported = func() bool { return false }
	t.Setenv(eval.BackendVariable, "")
	n := newNotebook(t, nil)
	n.must(t, `type Fin struct{ rays int }
type Fish struct{ fins []*Fin }
func rays(f Fish) (n int) { for _, fin := range f.fins { n += fin.rays }; return n }
fmt.Print(rays(Fish{[]*Fin{{2}, {3}}}))`, "5")
	if slow := n.Slow(); len(slow) != 1 || !strings.Contains(slow[0].Reason, "memory layout") {
		t.Errorf("left to yaegi: %v", slow)
	}
	for _, source := range []string{"type Node struct{ next *Node }\nNode{}", "type Tree map[int]Tree\nTree{}", "xml.Marshal(Fin{})"} {
		if failure := n.failure(t.Context(), t, source); !strings.Contains(failure.Message, "the Go release that built sharkbook") {
			t.Errorf("%s\ngot %v", source, failure)
		}
	}
}

func TestGuardsOutliveCollection(t *testing.T) {
	n := newNotebook(t, nil)
	n.must(t, "const step = 1\nnext := func(n int) int { return n + step }\nfunc spin() { for {} }", "")
	runtime.GC()
	n.interrupt(t, "spin()")
	n.must(t, "const step = 2", "")
	if failure := n.failure(t.Context(), t, "next(1)"); !strings.Contains(failure.Message, "rerun") {
		t.Errorf("got %v, want a cell to rerun", failure)
	}
}

func TestInterruptSparesEarlierGoroutines(t *testing.T) {
	n := newNotebook(t, nil)
	n.must(t, "in, out := make(chan int), make(chan int)\ngo func() { for i := range in { out <- 2 * i } }()", "")
	n.interrupt(t, "for {}")
	n.must(t, "in <- 21\n<-out", "42")
}

func TestInterruptedCodeStaysStopped(t *testing.T) {
	n := newNotebook(t, nil)
	n.must(t, "var mu sync.Mutex\nmu.Lock()\nwoke := false", "")
	n.interrupt(t, "mu.Lock()\nwoke = true")
	n.must(t, "mu.Unlock()\nruntime.Gosched()\nmu.Lock()\nwoke", "false")
}

func TestFatalErrorsKeepVariables(t *testing.T) {
	for source, want := range map[string]string{
		"func f(n int) int { return f(n+1) + 1 }\nf(0)":                                      "stack overflow",
		"var f func()\nf = func() { defer func() { recover() }(); f() }\nf()":                "stack overflow",
		"type T int\nfunc (t T) String() string { return fmt.Sprint(t) }\nT(1).String()":     "stack overflow",
		"go panic(`boom`)\nselect {}":                                                        "panic: boom",
		"type T int\nfunc (t T) String() string { return fmt.Sprint(t) }\nfmt.Println(T(1))": "stack overflow",
		"go os.Exit(2)\nselect {}":                                                           "exit status 2",
	} {
		if testing.Short() && want == "stack overflow" {
			continue
		}
		n := newNotebook(t, nil)
		n.must(t, keepsake, "")
		if failure := n.failure(t.Context(), t, source); !strings.Contains(failure.Message, want) {
			t.Errorf("%s\ngot %v, want %s", source, failure, want)
		}
		n.must(t, "add(2)", "42")
	}
}

func TestDeepRecursion(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector's frames are larger")
	}
	for _, source := range []string{
		"func f(n int) int { if n == 0 { return 0 }; return 1 + f(n-1) }",
		"var f func(int) int\nf = func(n int) int { if n == 0 { return 0 }; return 1 + f(n-1) }",
		"func f(n int) (depth int) { defer func() { depth++ }(); if n == 0 { return -1 }; return f(n-1) }",
		"var left int\nfunc g(n int) { defer func() { left++ }(); if n == 1 { panic(0) }; g(n-1) }\n" +
			"func f(n int) (depth int) { defer func() { recover(); depth = left }(); g(n); return }",
		"type I interface{ f(int) int }\ntype T struct{}\n" +
			"func (t T) f(n int) int { if n == 0 { return 0 }; return 1 + I(t).f(n-1) }\nf := T{}.f",
	} {
		newNotebook(t, nil).must(t, source+"\nf(100_000)", "100000")
	}
}

func TestGoexitOutlastsARecoveredPanic(t *testing.T) {
	newNotebook(t, nil).must(t, `var seen []any
		done := make(chan bool)
		func exit() { defer func() { seen = append(seen, 1) }(); defer func() { panic("p") }(); runtime.Goexit() }
		func catch() { defer func() { seen = append(seen, 2) }(); defer func() { seen = append(seen, recover()) }(); exit() }
		go func() { defer close(done); catch(); seen = append(seen, "returned") }()
		<-done
		fmt.Sprint(seen)`, "[1 p 2]")
}

// In WebAssembly, a function's address is a multiple of 64 KB that a large heap has too. The test frees the data at each of those.
func TestHeapAsHighAsCode(t *testing.T) {
	if runtime.GOARCH != "wasm" {
		t.Skip("code and data have addresses of their own")
	}
	blocks := make([]*[4096]byte, reflect.ValueOf(time.Time.Year).Pointer()/4096)
	for i := range blocks {
		blocks[i] = new([4096]byte)
	}
	for i, block := range blocks {
		if reflect.ValueOf(block).Pointer()%(1<<16) == 0 {
			blocks[i] = nil
		}
	}
	runtime.GC()
	n := newNotebook(t, nil)
	n.must(t, `var methods []reflect.Method
		for m := range reflect.TypeOf(time.Time{}).Methods() { methods = append(methods, m) }
		len(methods) > 0`, "true")
	runtime.GC()
	n.must(t, `year, _ := reflect.TypeOf(time.Time{}).MethodByName("Year")
		year.Func.Call([]reflect.Value{reflect.ValueOf(time.Time{})})[0].Int()`, "1")
	runtime.KeepAlive(blocks)
}

func TestReplacedValuesAreFreed(t *testing.T) {
	const size, times = 8 << 20, 20
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	for _, cell := range []string{
		"data := make([]byte, %[1]d)\nfunc f%[2]d() int { return len(data) }",
		"type T%[2]d []byte\ndata := make(T%[2]d, %[1]d)\nfunc f%[2]d() int { return len(data) }",
		"var data [%[1]d + %[2]d]byte\ndata[0] = 1\n_ = data[1:]",
		"data := slices.Repeat([]byte{1}, %[1]d)\nless%[2]d := func(a, b int) bool { return a < b }",
		"data := bytes.Repeat([]byte{1}, %[1]d)\nfunc counter%[2]d(n int) func() int { return func() int { return n } }\nnext%[2]d := counter%[2]d(1)",
		"data := bytes.Repeat([]byte{1}, %[1]d)\nvar fs%[2]d []func() int\nfor i := range 2 { fs%[2]d = append(fs%[2]d, func() int { return i }) }",
		"data := make([]byte, %[1]d)\nfunc f%[2]d() {}\ndata",
	} {
		n, before := newNotebook(t, nil), heap()
		for i := range times {
			if _, err := n.Run(t.Context(), eval.Cell{Name: "cell", Source: fmt.Sprintf(cell, size, i)}); err != nil {
				t.Fatal(err)
			}
		}
		if kept := heap() - before; kept > 4*size {
			t.Errorf("%s\nkeeps %d MB after %d runs", cell, kept>>20, times)
		}
		runtime.KeepAlive(n)
	}
}

func TestAGoroutineThatReturnsLeavesAPanicItsStack(t *testing.T) {
	const source = "next, _ := iter.Pull(func(func(int) bool) { panic(1) })\nnext()" // Its goroutine ends as next panics.
	n := newNotebook(t, nil)
	for range 200 {
		if got := n.answer(t, "cell", source); !strings.HasPrefix(got, "cell:2: panic: 1") {
			t.Fatalf("got %q, which lacks the line", got)
		}
	}
}

// With no bound on inlining, each function here would make the code three times as large.
func TestInliningIsBounded(t *testing.T) {
	const count = 20
	source := "func f0() func() int { return func() int { return 1 } }\n"
	for i := range count {
		source += fmt.Sprintf(`func f%d() func() int {
			made := f%d()
			return func() int { if made == nil { return f%[2]d()() + f%[2]d()() }; return made() + 1 }
		}
		`, i+1, i)
	}
	newNotebook(t, nil).must(t, source+fmt.Sprintf("f%d()()", count), fmt.Sprint(count+1))
}
