package kernel_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestTranscriptsInProcess(t *testing.T) {
	paths, _ := filepath.Glob("testdata/session/*.txtar")
	for _, path := range paths {
		if name := filepath.Base(path); name != "edits.txtar" && name != "habits.txtar" { // These have shell lines.
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				openNotebook(t, kernel.Options{InProcess: true}).replay(path, false)
			})
		}
	}
}

func TestInProcessSession(t *testing.T) {
	n := openNotebook(t, kernel.Options{InProcess: true})
	n.expect(source("os.Getpid()"), fmt.Sprintf("<result: %d>", os.Getpid()))
	n.expect(source("!echo fish"), "cell 2:1: this session has no process, and so no shell")
	n.expect(kernel.Cell{Source: scanCell, Stdin: strings.NewReader("7")}, "<result: 7>")
	n.expect(source("os.Exit(3)"), "3")
	n.expect(source("<-make(chan int)"), "deadlock")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := n.Execute(ctx, source("fmt.Println(1)\nfor {}"), func(display.Output) { interrupt() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gives %v", err)
	}
	n.expect(source("n"), "<result: 7>")
	n.expect(source("%reset\nn"), "undefined: n")

	for _, options := range []kernel.Options{{InProcess: true, Dir: t.TempDir()}, {InProcess: true, ModuleSource: os.DirFS("..")}} {
		if _, err := kernel.NewSession(options); err == nil || !strings.Contains(err.Error(), "process") {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}

func TestClosedInProcessSessionLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	n := openNotebook(t, kernel.Options{InProcess: true})
	n.expect(source("go func() { for {} }()\ngo time.Sleep(time.Hour)"))
	err := n.Execute(t.Context(), source("for { fmt.Println(1) }"), func(display.Output) { go n.Close() })
	if !errors.Is(err, kernel.ErrClosed) {
		t.Errorf("got %v", err)
	}
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestTwoLanguagesInOneProcess(t *testing.T) {
	for _, lang := range []string{"en", "ko"} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			n := openNotebook(t, kernel.Options{InProcess: true, Lang: lang})
			for _, text := range []string{
				"babyshark.Sample(4)",
				"fmt.Println(wizardshark.Sample(1).Run(2).Board(1))",
				"b, _ := babyshark.NewReader(strings.NewReader(`2 9 0 0 1`)).Read()\nfmt.Println(b)",
				"fmt.Println(babyshark.Sweep{Boards: 2, Size: 4}.Run().Board(0))",
				"charts.Replay(babyshark.Sample(2).Run())",
				"fmt.Println(judge.Check(`16236`, func(string) string { return `-1` }))",
				"make([]int, 1e7)",
				"%%check 16236\nfunc main() {}",
			} {
				got := n.transcript(t.Context(), source(text))
				isKorean := strings.ContainsFunc(got, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
				if isKorean != (lang == "ko") || strings.Contains(got, "<error") {
					t.Errorf("%s\ngives %.600s", text, got)
				}
			}
			n.expect(source("var run *babyshark.Run\nrun"), "<nil>")
		})
	}
}
