package worker

// Imported packages are native code, and use the program's real standard streams. In a browser
// those are functions of the page's, which this file connects to the running cell.

import (
	"context"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
)

// browser is what all the workers of this program share.
var browser struct {
	added []library.Added
	// running holds those that are running a cell. A check's comes after the notebook's.
	running []*browserInput
}

// InBrowser gives the packages that were compiled into this program to each worker that
// [StartInProcess] starts. It sets the global sharkbookStreams: see Streams in the page's files.js.
func InBrowser(added []library.Added) {
	browser.added = added
	planFloor(len(added) > 0)
	hook.ConfinePanicNil()
	// The collector has no thread of its own here, so it is run less often.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(1 << 30)
	js.Global().Set("sharkbookStreams", map[string]any{"read": js.FuncOf(readStdin), "write": js.FuncOf(writeStdout)})
}

func (s *server) workInProcess() {
	s.native = &browserInput{out: s.out}
	s.work(browser.added)
}

// keepProcess notes the working folder and the environment, which a new worker must have as they were.
func keepProcess() (undo func()) {
	dir, _ := os.Getwd()
	environment := os.Environ()
	return sync.OnceFunc(func() {
		_ = os.Chdir(dir) // A cell may have removed it.
		os.Clearenv()
		for _, pair := range environment {
			name, value, _ := strings.Cut(pair, "=")
			_ = os.Setenv(name, value) // It was set before.
		}
	})
}

// A browserInput is the [nativeInput] of a browser. It reads nothing ahead.
type browserInput struct {
	out    *outbox
	source cellInput
}

func (b *browserInput) open(s cellInput, input int) {
	hook.SwitchInput(input)
	b.source, browser.running = s, append(browser.running, b)
}

func (*browserInput) yield() {}

func (b *browserInput) close() {
	browser.running = slices.DeleteFunc(browser.running, func(other *browserInput) bool { return other == b })
}

// readStdin takes a buffer, and a function to call with the count of bytes read.
func readStdin(_ js.Value, args []js.Value) any {
	go func() { // since it may wait for the supervisor
		data, n := make([]byte, args[0].Length()), 0
		if last := len(browser.running) - 1; last >= 0 {
			n, _ = browser.running[last].source.read(context.Background(), data) // Any error ends the input.
		}
		args[1].Invoke(js.CopyBytesToJS(args[0], data[:n]))
	}()
	return nil
}

// writeStdout takes a descriptor, some bytes, and a function to call once they are written.
func writeStdout(_ js.Value, args []js.Value) any {
	go func() {
		data := make([]byte, args[1].Length())
		js.CopyBytesToGo(data, args[1])
		if last := len(browser.running) - 1; last >= 0 {
			out := browser.running[last].out
			_, _ = map[int]*stream{1: &out.stdout, 2: &out.stderr}[args[0].Int()].Write(data) // which never fails
		}
		args[2].Invoke(len(data))
	}()
	return nil
}
