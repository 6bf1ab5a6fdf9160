package kernel_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestCrashIsExplainedAndTheNextCellRuns(t *testing.T) {
	t.Setenv("GORACE", "log_path="+filepath.Join(t.TempDir(), "race")) // the cell races on purpose
	n := openNotebook(t, kernel.Options{})
	n.expect(source("fish := 1"))
	got := n.transcript(t.Context(), source("fmt.Println(`last words`)\nm := map[int]int{}\n"+
		"for range 4 { go func() { for i := 0; ; i++ { m[i%1000] = i } }() }\ntime.Sleep(time.Hour)"))
	want := "last words\n<error cell 2: the worker that runs cells died: fatal error: concurrent map writes.\n" +
		"All variables, functions and types were lost; run the earlier cells again.>\n"
	if got != want {
		t.Errorf("got  %.600q\nwant %q", got, want)
	}
	n.expect(source("fish"), "undefined: fish")
	n.expect(source("1 + 1"), "<result: 2>")
}

func TestShowingAResultIsGuardedLikeItsCell(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	n.expect(source("fish := 7\ntype method func()\nfunc (m method) String() string { m(); return `` }"))
	n.expect(source("method(func() { os.Exit(3) })"), "exit status 3")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := n.Execute(ctx, source("method(func() { fmt.Println(); for {} })"), func(display.Output) { interrupt() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	n.expect(source("fish"), "<result: 7>")
}

func TestEndlessOutputIsCut(t *testing.T) {
	t.Parallel()
	n := openNotebook(t, kernel.Options{})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	size, notice := 0, ""
	err := n.Execute(ctx, source("line := strings.Repeat(`x`, 9999)\nfor { fmt.Println(line) }"), func(o display.Output) {
		if s := o.(display.Stream); s.Stderr {
			notice += s.Text
			interrupt()
		} else {
			size += len(s.Text)
		}
	})
	if err == nil || size != 16<<20 || strings.Count(notice, "output cut") != 1 {
		t.Errorf("%d bytes, the notice %q and the error %v", size, notice, err)
	}
	n.expect(source("len(line)"), "<result: 9999>")
}

func TestSourceLimit(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	padding := strings.Repeat(" ", 1<<20-1)
	n.expect(source("7"+padding), "<result: 7>")
	n.expect(source("77"+padding), "cell 2: the source has 1048577 bytes, and the limit is 1 MiB")
}
