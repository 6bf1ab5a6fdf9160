package solution

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

const (
	maxOutput = 1 << 20
	// Of standard error, the start and the end are kept: a crash is told at the
	// end, but the cause of a long stack trace at its start.
	keptBytes = 4 << 10
	keptLines = 8
)

// A Run holds one run of a solution, compiled or interpreted, to its limits.
type Run struct {
	Stdout, Stderr io.Writer

	ctx            context.Context
	close          func()
	output, errors *capture
}

// NewRun returns a run and the context for its work. The context is cancelled
// when the output grows too long, or after limit, with late as the cause.
func NewRun(ctx context.Context, limit time.Duration, late *judge.Failure) (*Run, context.Context) {
	ctx, stopClock := context.WithTimeoutCause(ctx, limit, late)
	ctx, cancel := context.WithCancelCause(ctx)
	r := &Run{ctx: ctx, close: stopClock, errors: &capture{limit: keptBytes}}
	r.output = &capture{limit: maxOutput, full: func() { cancel(tooLong()) }}
	r.Stdout, r.Stderr = r.output, r.errors
	return r, ctx
}

func tooLong() error {
	return &judge.Failure{Verdict: judge.WA, Detail: fmt.Sprintf("stopped after %d MiB of output", maxOutput>>20)}
}

// Close releases the run's context.
func (r *Run) Close() { r.close() }

// Crashed returns the failure of a run that ended badly, in the way that how says.
func (r *Run) Crashed(how string) error {
	head, tail := r.errors.text()
	lines := strings.Split(strings.TrimSpace(strings.TrimSpace(head+tail)+"\n"+how), "\n")
	if len(lines) > 2*keptLines+1 {
		lines = append(append(lines[:keptLines:keptLines], "…"), lines[len(lines)-keptLines:]...)
	}
	return &judge.Failure{Verdict: judge.RE, Detail: strings.Join(lines, "\n")}
}

// Result returns what a solver should, given how the run's work ended.
func (r *Run) Result(err error) (string, error) {
	output, excess := r.output.text()
	switch {
	case excess != "":
		return output, tooLong()
	case err != nil && r.ctx.Err() != nil:
		return output, context.Cause(r.ctx)
	}
	return output, err
}

// A capture keeps the first limit bytes written to it, and the last keptBytes
// of any more.
type capture struct {
	limit int
	full  func() // if not nil, called when there are more

	mu         sync.Mutex
	head, tail []byte
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(p), c.limit-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[n:]...)
	c.tail = c.tail[max(0, len(c.tail)-keptBytes):]
	if n < len(p) && c.full != nil {
		c.full()
	}
	return len(p), nil
}

func (c *capture) text() (head, tail string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.head), string(c.tail)
}
