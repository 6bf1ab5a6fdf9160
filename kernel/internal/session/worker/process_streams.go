package worker

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"syscall"

	textutil "github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// crashStart matches the line with which Go's runtime begins its last words.
var crashStart = textutil.LazyRegexp(`(?m)^(fatal error: |panic: |runtime: |SIG[A-Z]+: )`)

// maxCrashReport bounds the text held back as a possible crash report.
const maxCrashReport = 16 << 20

// A rawStreamRelay passes on what is written to one of the worker's real standard
// streams, by compiled code or by a program that a cell started.
//
// What looks like a crash report is held back until the cell ends. If the
// worker dies first, the report, a dump of the interpreter's own stacks, gives
// the reason and is not shown.
type rawStreamRelay struct {
	pipe     pipe
	stderr   bool
	messages chan<- Message
	// No system lets us ask portably whether a pipe has been read dry. So sync
	// writes the fence, which nobody else knows, and waits for it to come out.
	fence   []byte
	passed  chan string // the text held back, at each fence
	stopped chan struct{}
	held    []byte
}

func newRawStreamRelay(p pipe, stderr bool, messages chan<- Message) *rawStreamRelay {
	s := &rawStreamRelay{
		pipe: p, stderr: stderr, messages: messages,
		fence:   []byte("\xff" + rand.Text()),
		passed:  make(chan string),
		stopped: make(chan struct{}),
	}
	go s.read()
	return s
}

// sync waits until all that was written so far has been passed on, except for
// the text held back, which it returns.
func (s *rawStreamRelay) sync() string {
	if _, err := s.pipe.w.Write(s.fence); err != nil {
		return ""
	}
	select {
	case held := <-s.passed:
		return held
	case <-s.stopped:
		return ""
	}
}

// release passes on all that was written so far.
func (s *rawStreamRelay) release() { s.send(s.sync()) }

func (s *rawStreamRelay) read() {
	defer close(s.stopped)
	var pending []byte
	buffer := make([]byte, 32<<10)
	for {
		n, err := s.pipe.r.Read(buffer)
		if err != nil {
			return
		}
		pending = append(pending, buffer[:n]...)
		if before, after, found := bytes.Cut(pending, s.fence); found {
			s.pass(before)
			s.passed <- string(s.held)
			s.held, pending = nil, after
		}
		whole := wholeRunes(pending)
		if i := bytes.LastIndexByte(pending, s.fence[0]); i >= 0 && bytes.HasPrefix(s.fence, pending[i:]) {
			whole = i
		}
		s.pass(pending[:whole])
		pending = pending[whole:]
	}
}

func (s *rawStreamRelay) pass(text []byte) {
	shown := len(text)
	if s.held != nil {
		shown = 0
	} else if at := crashStart().FindIndex(text); s.stderr && at != nil {
		shown = at[0]
	}
	s.send(string(text[:shown]))
	if len(s.held) < maxCrashReport {
		s.held = append(s.held, text[shown:]...)
	}
}

func (s *rawStreamRelay) send(text string) {
	if text != "" {
		s.messages <- display.Stream{Stderr: s.stderr, Text: text}
	}
}

// causeOfDeath says why a worker died, from its crash report if it left one.
func causeOfDeath(report string, state *os.ProcessState) string {
	for line := range strings.Lines(report) {
		if crashStart().MatchString(line) && !strings.HasPrefix(line, "runtime: ") {
			return strings.TrimSpace(line)
		}
	}
	status, ok := state.Sys().(syscall.WaitStatus)
	switch {
	case !ok || !status.Signaled():
		return fmt.Sprintf("it exited with status %d", state.ExitCode())
	case status.Signal() == syscall.SIGKILL:
		return "it was killed, perhaps by the system for using too much memory"
	default:
		return fmt.Sprintf("it got the signal %q", status.Signal())
	}
}
