// Package worker is where cells run, and the interface by which a supervisor drives that.
//
// A [Worker] is a server at the other end of one channel of gob-encoded messages, so
// that streams, displays and requests for input keep the order in which the cell made
// them. The server ends when the channel closes. It can be in two places:
//
//   - In a process of its own: see [StartProcess]. Descriptors, signals, the shell and the
//     real standard streams belong to the files named process*.go, which no other file uses.
//   - In the supervisor's process: see [StartInProcess].
//
// The supervisor makes one request at a time:
//
//	Run         -> Started, then any of display.Output, Warning, eval.Note, Progress, Read and ReadAt, then Done
//	Explore     -> Explored
//	Names       -> []eval.Name
//	ListSlow    -> []eval.Slow
//	ListStale   -> eval.Note
//	Assemble    -> program.Assembly
//	LastMain    -> program.Run
//	Complete    -> Completion
//	Inspect     -> string, empty if nothing is known
//	IsShellLine -> bool
//	SliceProblem -> program.Slice
//	CallProblem -> any of display.Output, then ProblemResult; it too can be interrupted
//	Pack        -> Packed
//	Packed      -> Unpacked
//
// During a Run or an Explore it may send Interrupt. It answers each Read with Input and
// each ReadAt with FileData. Goroutines that a cell left behind can produce
// output at any time.
package worker

import (
	"io"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// A Worker runs cells for a supervisor.
type Worker interface {
	// Send queues a message. It never waits, so a stuck worker cannot hold up its
	// supervisor, and it never fails: a dead worker shows as [Exited].
	Send(Message)
	// Messages delivers what the worker sends, and closes after [Exited]. While nobody
	// receives, a worker that writes is made to wait.
	Messages() <-chan Message
	// Kill ends the worker. Messages must still be drained.
	Kill()
}

// A Config holds what a worker is given as it starts.
type Config struct {
	Dir  string    // the working folder, or "" for the current one
	Lang i18n.Lang // of the words in pictures and reports
	// MemoryLimit, if not 0, is the MB past which a worker that is a process is ended.
	MemoryLimit int
}

// A link is the supervisor's end of a channel. It is all of a [Worker] but Kill.
type link struct {
	channel  channel
	messages chan Message

	mu      sync.Mutex
	written chan struct{} // closed once the latest Send is done
}

func newLink(replies io.Reader, requests io.Writer) *link {
	return &link{channel: newChannel(replies, requests), messages: make(chan Message)}
}

func (l *link) Messages() <-chan Message { return l.messages }

func (l *link) Send(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	previous, written := l.written, make(chan struct{})
	l.written = written
	go func() {
		defer close(written)
		if previous != nil {
			<-previous
		}
		_ = l.channel.send(m)
	}()
}

// relay passes on the worker's messages until the channel breaks.
func (l *link) relay(beforeDone func()) {
	for {
		m, err := l.channel.receive()
		if err != nil {
			return
		}
		if _, ok := m.(Done); ok {
			beforeDone()
		}
		l.messages <- m
	}
}

// exit delivers the last message.
func (l *link) exit(reason string) {
	l.messages <- Exited{Reason: reason}
	close(l.messages)
}
