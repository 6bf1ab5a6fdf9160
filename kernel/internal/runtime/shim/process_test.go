package shim_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func TestScanConsumesWhatGoDoes(t *testing.T) {
	const input = "12 fish\n3,4\nrest"
	session := func(scan func(...any) (int, error), box func(any) any, rest func() ([]byte, error)) string {
		var count Count
		var word Word
		n, err := scan(box(&count), box(&word))
		text := fmt.Sprintln(n, err, count, word)
		for _, target := range []any{&count, &Point{}, count} {
			n, err := scan(box(target))
			text += fmt.Sprintln(n, err, count)
		}
		left, _ := rest()
		return text + string(left)
	}
	plain := struct{ io.Reader }{strings.NewReader(input)}
	want := session(func(a ...any) (int, error) { return fmt.Fscan(plain, a...) },
		func(x any) any { return x }, func() ([]byte, error) { return io.ReadAll(plain) })

	n := newNotebook(t, input, nil)
	n.run(func() {
		rest := func() ([]byte, error) { return as(n, "os", "ReadFile", os.ReadFile)("/dev/stdin") }
		equal(t, "session", session(as(n, "fmt", "Scan", fmt.Scan), n.Box, rest), want)
	})
}

func TestPrintFollowsStdout(t *testing.T) {
	n := newNotebook(t, "", nil)
	stdout, say := variable(n, "os", "Stdout", &os.Stdout), as(n, "fmt", "Print", fmt.Print)
	path := filepath.Join(t.TempDir(), "out")
	n.run(func() {
		w := as(n, "bufio", "NewWriter", bufio.NewWriter)(boxFile(*stdout))
		_, _ = w.WriteString("buffered")
		_, _ = say(n.Box(Dir(1)), " ")
		w.Flush()
		*stdout, _ = as(n, "os", "Create", os.Create)(path)
		_, _ = say("filed")
		_ = as(n, "os", "File.Close", (*os.File).Close)(*stdout)
		n.StartProgram()
		_, _ = say(" fresh")
		n.Print(true, []any{n.Box(Dir(1)), 1.5, "a", true})
	})
	filed, _ := os.ReadFile(path)
	equal(t, "file", string(filed), "filed")
	equal(t, "stdout", n.stdout.String(), "east buffered fresh")
	equal(t, "stderr", n.stderr.String(), "1 1.5 a true\n")
}

func TestAClosedStreamReopensForTheNextCell(t *testing.T) {
	n := newNotebook(t, "", nil)
	say := as(n, "fmt", "Print", fmt.Print)
	n.run(func() {
		_ = as(n, "os", "File.Close", (*os.File).Close)(*variable(n, "os", "Stdout", &os.Stdout))
		_, err := say("lost")
		equal(t, "closed", errors.Is(err, fs.ErrClosed), true)
	})
	n.run(func() { _, _ = say("kept") })
	equal(t, "stdout", n.stdout.String(), "kept")
}

func TestExitsEndOnlyTheCell(t *testing.T) {
	n := newNotebook(t, "", nil)
	for status, body := range map[int]func(){
		3: func() { as(n, "os", "Exit", os.Exit)(3) },
		1: func() {
			as(n, "log", "SetFlags", log.SetFlags)(0)
			as(n, "log", "Fatalf", log.Fatalf)("%T", n.Box(Dir(0)))
		},
		2: func() {
			as(n, "flag", "Int", flag.Int)("n", 4, "count")
			*variable(n, "os", "Args", &os.Args) = []string{"prog", "-x"}
			as(n, "flag", "Parse", flag.Parse)()
		},
	} {
		if f := n.try(body); f == nil || f.Kind != rt.Exited || f.Status != status {
			t.Errorf("want status %d, got %+v", status, f)
		}
	}
	for _, want := range []string{"shim_test.Dir\n", "not defined: -x\nUsage of prog:\n  -n int\n"} {
		if !strings.Contains(n.stderr.String(), want) {
			t.Errorf("stderr lacks %q:\n%s", want, &n.stderr)
		}
	}
	equal(t, "the real flag set has -n", flag.Lookup("n") != nil, false)
}

func TestBlockedCallsCanBeInterrupted(t *testing.T) {
	for name, block := range map[string]func(*notebook){
		"sleep": func(n *notebook) { as(n, "time", "Sleep", time.Sleep)(time.Hour) },
		"read": func(n *notebook) {
			n.stdin = func(ctx context.Context, _ []byte) (int, error) { <-ctx.Done(); return 0, ctx.Err() }
			_, _ = as(n, "fmt", "Scan", fmt.Scan)(new(int))
		},
		"run": func(n *notebook) {
			for run := as(n, module+"sim/wizardshark", "Board.Run", wizardshark.Board.Run); ; {
				run(wizardshark.Sample(5), 10_000)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNotebook(t, "", nil)
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			defer cancel()
			ended := make(chan any, 1)
			f := n.r.Run(ctx, rt.Mode{}, func() {
				defer func() { ended <- recover() }()
				block(n)
				t.Error("the cell went on")
			})
			equal(t, "panic", <-ended, nil)
			equal(t, "interrupted", f != nil && f.Kind == rt.Interrupted, true)
		})
	}
}

func TestRedirectedCallsKeepTheirResultsAndPanics(t *testing.T) {
	n := newNotebook(t, "", nil)
	run, board := as(n, module+"sim/wizardshark", "Board.Run", wizardshark.Board.Run), wizardshark.Sample(1)
	n.run(func() {
		equal(t, "answer", fmt.Sprint(run(board, 3).Answer()), fmt.Sprint(board.Run(3).Answer()))
		equal(t, "panic", panicText(func() { run(board, -1) }), panicText(func() { board.Run(-1) }))
	})
}

func TestFaultsOfSyncEndOnlyTheCell(t *testing.T) {
	n := newNotebook(t, "", nil)
	for want, body := range map[string]func(){
		"sync: unlock of unlocked mutex": func() { as(n, "sync", "Mutex.Unlock", (*sync.Mutex).Unlock)(new(sync.Mutex)) },
		"in a group": func() {
			as(n, "sync", "WaitGroup.Go", (*sync.WaitGroup).Go)(new(sync.WaitGroup), func() { panic("in a group") })
			n.r.Sleep(time.Hour)
		},
		"in a timer": func() {
			as(n, "time", "AfterFunc", time.AfterFunc)(0, func() { panic("in a timer") })
			n.r.Sleep(time.Hour)
		},
	} {
		equal(t, "panic", fmt.Sprint(n.try(body).Values...), want)
	}
}
