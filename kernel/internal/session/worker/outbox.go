package worker

import (
	"sync"
	"time"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// In each period the first few writes go out at once, so that a crash cannot
// take a cell's last words with it. The rest wait for a full batch or for the
// period's end, because front ends choke on a message for each line.
const (
	batchPeriod  = 50 * time.Millisecond
	promptWrites = 8
	batchSize    = 64 << 10
)

// An outbox sends the worker's messages in order, joining neighbouring writes
// to a stream. Any goroutine may use it.
type outbox struct {
	send func(Message)

	mu             sync.Mutex
	stdout, stderr stream
	current        *stream // the only stream that may hold whole characters
	erasing        bool    // an Erase waits to learn whether output follows
	writes         int     // in this period
	timer          *time.Timer
	takeCaptured   func() // called under mu, to write what imported packages have printed
}

// A stream is the standard output or error of cells.
type stream struct {
	box     *outbox
	pending []byte
}

func newOutbox(send func(Message)) *outbox {
	o := &outbox{send: send, takeCaptured: func() {}}
	o.stdout.box, o.stderr.box, o.current = o, o, &o.stdout
	return o
}

func (s *stream) Write(p []byte) (int, error) {
	o := s.box
	o.mu.Lock()
	defer o.mu.Unlock()
	o.takeCaptured()
	s.write(p)
	return len(p), nil
}

func (s *stream) write(p []byte) {
	o := s.box
	if o.current != s {
		o.flushText()
		o.current = s
	}
	for rest := p; len(rest) > 0; {
		n := min(len(rest), batchSize-len(s.pending))
		s.pending, rest = append(s.pending, rest[:n]...), rest[n:]
		if len(s.pending) == batchSize {
			o.flushText()
		}
	}
	if o.writes++; o.writes <= promptWrites {
		o.flushText()
	}
	o.startPeriod()
}

// post sends a message after the text written before it.
func (o *outbox) post(m Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.takeCaptured()
	o.flushText()
	_, visible := m.(display.Data)
	o.flushErase(visible)
	o.send(m)
}

// erase clears the cell's output. If more follows at once, as in an animation,
// the front end is told to wait for it, and does not flicker.
func (o *outbox) erase() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.takeCaptured()
	o.flushText()
	o.erasing = true
	o.startPeriod()
}

// divert has messages go to take, and not to the supervisor, until end is called. Those
// for which take returns false are sent as usual.
func (o *outbox) divert(take func(Message) bool) (end func()) {
	o.drain()
	o.mu.Lock()
	defer o.mu.Unlock()
	send := o.send
	o.send = func(m Message) {
		if !take(m) {
			send(m)
		}
	}
	return func() {
		o.drain()
		o.mu.Lock()
		defer o.mu.Unlock()
		o.send = send
	}
}

// drain sends all that waits, even the start of a character that never ended.
func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.takeCaptured()
	o.flushText()
	for _, s := range []*stream{&o.stdout, &o.stderr} {
		o.sendText(s, len(s.pending))
	}
	o.flushErase(false)
	o.writes = 0
}

func (o *outbox) startPeriod() {
	if o.timer == nil {
		o.timer = time.AfterFunc(batchPeriod, o.endPeriod)
	}
}

func (o *outbox) endPeriod() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flushText()
	o.flushErase(false)
	o.timer, o.writes = nil, 0
}

func (o *outbox) flushText() { o.sendText(o.current, wholeRunes(o.current.pending)) }

func (o *outbox) flushErase(outputFollows bool) {
	if o.erasing {
		o.erasing = false
		o.send(display.Erase{Wait: outputFollows})
	}
}

func (o *outbox) sendText(s *stream, n int) {
	if n == 0 {
		return
	}
	o.flushErase(true)
	o.send(display.Stream{Stderr: s == &o.stderr, Text: string(s.pending[:n])})
	s.pending = append(s.pending[:0], s.pending[n:]...)
}

// wholeRunes returns the length of text without an unfinished character at its end.
func wholeRunes(text []byte) int {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRune(text[i:]) {
				return i
			}
			break
		}
	}
	return len(text)
}
