package worker

// A package that the user imports reads the process's real os.Stdin. A built worker
// makes that a pipe, feeds it from the cell's input, and takes back what was not read.
// The end of a pipe is final, so each cell has a new one, in the same *os.File.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
)

// initInput is all that a built worker's standard input holds as it starts. If it is
// gone when main begins, a package has read it.
const initInput = "\n"

// A stdinFeeder is the [nativeInput] of a process.
type stdinFeeder struct {
	stdin    *os.File
	original os.File // The collector would close descriptor 0 with it.
	fed      atomic.Bool

	mu     sync.Mutex
	source cellInput // nil between cells
	pipe   pipe
	cancel context.CancelFunc
}

// feedStdin gives a server a stdinFeeder, unless a package has put a file of its own in os.Stdin.
func feedStdin(s *server) error {
	if os.Stdin == nil || os.Stdin.Name() != "/dev/stdin" {
		return nil
	}
	if _, err := os.Stdin.Read(make([]byte, len(initInput))); errors.Is(err, io.EOF) {
		return errors.New("a package reads standard input as it is initialised, when no cell has one; read it in a function that a cell calls")
	}
	s.native = &stdinFeeder{stdin: os.Stdin, original: *os.Stdin}
	return nil
}

// open starts on a cell's input. A file is fed at once. A pipe or a keyboard is left
// alone until native code waits for it, or Jupyter would prompt in every cell.
func (f *stdinFeeder) open(s cellInput, input int) {
	hook.SwitchInput(input)
	hook.StdinShared.Store(false)
	f.mu.Lock()
	defer f.mu.Unlock()
	_, isFile := s.(*fileInput)
	f.source = s
	f.start(isFile)
}

func (f *stdinFeeder) yield() {
	if !f.fed.Load() {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.source != nil {
		f.stop()
		hook.StdinShared.Store(false)
		f.start(false)
	}
}

func (f *stdinFeeder) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stop()
	f.source = nil
}

func (f *stdinFeeder) start(atOnce bool) {
	var next pipe
	if err := next.open(); err != nil {
		fmt.Fprintln(os.Stderr, "imported packages cannot read standard input:", err)
		return
	}
	setDescriptor0(next.r, f.pipe.r)
	*f.stdin = *next.r
	f.pipe.close()
	ctx, cancel := context.WithCancel(context.Background())
	f.pipe, f.cancel = next, cancel
	f.fed.Store(atOnce)
	go f.feed(ctx, f.source, next, atOnce)
}

func (f *stdinFeeder) stop() {
	if f.cancel == nil {
		return
	}
	f.cancel()
	if rest, err := io.ReadAll(f.pipe.r); err == nil { // It fails if a package has closed os.Stdin.
		f.source.unread(rest)
	}
	f.cancel = nil
	f.fed.Store(false)
}

func (f *stdinFeeder) feed(ctx context.Context, s cellInput, p pipe, atOnce bool) {
	defer p.w.Close()
	const typed = 4 << 10 // More than this did not come from a keyboard, so the rest can follow unasked.
	buffer := make([]byte, 64<<10)
	for ctx.Err() == nil && (atOnce || awaitReader(ctx, p.r)) {
		f.fed.Store(true)
		n, err := s.read(ctx, buffer)
		if err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "read /dev/stdin:", err) // A pipe can only end.
		}
		if _, failure := p.w.Write(buffer[:n]); err != nil || failure != nil {
			return
		}
		atOnce = atOnce || n > typed
	}
}

// awaitReader reports whether a read of the empty pipe began before ctx ended.
func awaitReader(ctx context.Context, r *os.File) bool {
	// A read that has taken the last byte looks the same for a moment.
	const period, confirmations = 3 * time.Millisecond, 4
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for seen := 0; seen < confirmations; seen++ {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		if !isBeingRead(r) && !hook.StdinShared.Load() || hasInput(r) {
			seen = -1
		}
	}
	return true
}

// isBeingRead looks at the lock that package os holds during a read, since no system
// tells whether someone waits on a pipe. It reports true if it cannot find that lock.
func isBeingRead(f *os.File) bool {
	const readLock = 1 << 1
	v := reflect.ValueOf(f).Elem()
	for _, name := range []string{"pfd", "fdmu", "state"} {
		if v.Kind() == reflect.Struct {
			v = v.FieldByName(name)
		}
	}
	return !v.CanUint() || v.Uint()&readLock != 0
}
