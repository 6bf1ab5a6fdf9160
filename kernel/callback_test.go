package kernel_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestInterruptEndsCallbacksAndKeepsVariables(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source(`type row struct{ n int }
var spins atomic.Int64
func spin() int {
	fmt.Println("started")
	for {
		spins.Add(1)
	}
}
t := sim.NewTable([]row{{1}})
endless := func(babyshark.Board, []babyshark.Candidate) int { return spin() }`))
	for _, code := range []string{
		`t.Filter(func(sim.Row) bool { return spin() > 0 })`,
		`t.WithColumn("x", func(sim.Row) row { return row{spin()} })`,
		`sim.Sweep(100, func(int) row { return row{spin()} })`,
		`sim.Sweep(100, func(int) row { fmt.Println("started"); return <-make(chan row) })`,
		`babyshark.Sample(4).RunWith(endless)`,
		`wizardshark.Sample(4).RunWith(9, func(wizardshark.Board, []wizardshark.Candidate) int { return spin() })`,
		`babyshark.Sweep{Boards: 99, Policies: []babyshark.NamedPolicy{{"p", func(int) babyshark.Policy { return endless }}}}.Run()`,
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		err := n.Execute(ctx, source(code), func(display.Output) { interrupt() })
		interrupt()
		if err == nil || !strings.Contains(err.Error(), ": interrupted") {
			t.Errorf("%s: got %v", code, err)
		}
		n.expect(source("before := spins.Load()\ntime.Sleep(20 * time.Millisecond)\nfmt.Println(spins.Load()-before, t.Len())"), "0 1\n")
	}
}

func TestOwnSweepReportsProgress(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	total := 0
	got := openNotebook(t, kernel.Options{}).transcript(ctx, kernel.Cell{
		Source:   "sim.Sweep(100000, func(seed int) struct{ n int } { time.Sleep(10 * time.Millisecond); return struct{ n int }{} })",
		Progress: func(_, n int) { total = n; interrupt() },
	})
	if total != 100000 || !strings.Contains(got, "interrupted") {
		t.Errorf("total %d, transcript %q", total, got)
	}
}

func TestPanicsInASweepStayOutOfLaterStacks(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source("type row struct{ n int }\nfunc at(seed int) row {\n\treturn []row{{1}}[seed]\n}"))
	for _, c := range []struct {
		code, want string
		frames     int // that name the function
	}{
		{"sim.Sweep(100, at)", "cell 1:3: seed 1: panic: runtime error: index out of range [1]", 1},
		{"judge.Check(\"16236\", func(string) string { return fmt.Sprint(at(2)) })\nvar m map[int]int\nm[0] = 1", "nil map", 0},
	} {
		var failure *kernel.Error
		if err := n.Execute(t.Context(), source(c.code), func(display.Output) {}); !errors.As(err, &failure) {
			t.Fatalf("%s: got %v", c.code, err)
		}
		stack := strings.Join(failure.Traceback, "\n")
		if !strings.Contains(failure.Error(), c.want) || strings.Count(stack, "  in at") != c.frames || strings.Contains(stack, " calls") {
			t.Errorf("%s: got %v\n%s", c.code, failure, stack)
		}
	}
}
