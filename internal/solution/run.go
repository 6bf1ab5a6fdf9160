package solution

import (
	"context"
	"io"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

const (
	maxOutput = 1 << 20 // of a compiler
	// maxPrint is how much of standard error is kept for the judge to read grids
	// from: ten times what the longest run needs.
	maxPrint = 4 << 20
	// Of a crash's message, the start and the end are kept: a crash is told at the
	// end, but the cause of a long stack trace at its start.
	keptBytes = 4 << 10
	keptLines = 8
)

// A Run collects the output of one run of a solution, compiled or interpreted.
type Run struct {
	Stdout, Stderr io.Writer

	ctx            context.Context
	lang           i18n.Lang
	close          func()
	output, errors *capture
}

// NewRun returns a run and the context for its work, which is cancelled when the
// output grows too long.
func NewRun(ctx context.Context, lang i18n.Lang) (*Run, context.Context) {
	ctx, cancel := context.WithCancelCause(ctx)
	r := &Run{ctx: ctx, lang: lang, close: func() { cancel(nil) }, errors: &capture{limit: maxPrint}}
	if ctx.Value(replayKey{}) != nil {
		r.errors = &capture{limit: maxReplayed << 20, full: func() { cancel(errPrintTooLong) }}
	}
	r.output = &capture{limit: problem.OutputLimit(ctx) << 20, full: func() { cancel(r.tooLong()) }}
	r.Stdout, r.Stderr = r.output, r.errors
	return r, ctx
}

func (r *Run) tooLong() error {
	return &judge.Failure{Verdict: judge.WA, Detail: r.lang.Sprintf("stopped after %d MiB of output", r.output.limit>>20)}
}

// Close releases the run's context.
func (r *Run) Close() { r.close() }

// Crashed returns the failure of a run that ended badly, in the way that how says.
func (r *Run) Crashed(how string) error {
	head, tail := r.errors.text()
	message := trace.AfterFrames(head + tail)
	if len(message) > 2*keptBytes {
		message = strings.ToValidUTF8(message[:keptBytes]+"…"+message[len(message)-keptBytes:], "")
	}
	lines := strings.Split(strings.TrimSpace(strings.TrimSpace(message)+"\n"+how), "\n")
	if len(lines) > 2*keptLines+1 {
		lines = append(append(lines[:keptLines:keptLines], "…"), lines[len(lines)-keptLines:]...)
	}
	return &judge.Failure{Verdict: judge.RE, Detail: strings.Join(lines, "\n")}
}

// Result returns what a [judge.Program] should, given how the run's work ended.
func (r *Run) Result(err error) (judge.Result, error) {
	output, excess := r.output.text()
	stderr, cut := r.errors.text()
	result := judge.Result{Stdout: output, Stderr: stderr, StderrCut: cut != ""}
	switch {
	case excess != "":
		return result, r.tooLong()
	case err != nil && r.ctx.Err() != nil:
		return result, context.Cause(r.ctx)
	}
	return result, err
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
