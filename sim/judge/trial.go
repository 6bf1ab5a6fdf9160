package judge

import (
	"context"
	"errors"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem"
)

// A trial is one run of the solution.
type trial struct {
	input
	verdict             Verdict
	got, detail, stderr string
	checksum            uint32      // of all the output, of which got is the start
	difference          *Difference // of a wrong answer that is long
	stderrCut           bool
	time                time.Duration
	costly              bool
	quick               bool  // it had a short time limit, so TLE proves nothing
	err                 error // a fault that is not the solution's
}

// unfinished reports whether the run was given up, and so says nothing of what
// the solution would answer.
func (t trial) unfinished() bool { return t.overLimit() || t.verdict == Inconclusive }

// overLimit reports whether the run passed a limit. One that never ends may pass either.
func (t trial) overLimit() bool { return t.verdict == TLE || t.verdict == MLE }

func (t trial) wrong() bool { return t.verdict == WA || t.verdict == RE }

// answered reports whether the run ended normally, and printed what could be an answer.
func (t trial) answered() bool {
	return (t.verdict == AC || t.verdict == WA) && t.detail == "" && t.got != "" && (isNumber(t.got) || !isNumber(t.answer))
}

// number returns the number that the run printed, if it ended normally with one.
func (t trial) number() (int, bool) {
	n, err := strconv.Atoi(t.got)
	return n, err == nil && t.answered()
}

func (t trial) export() Trial {
	return Trial{Case{t.name, t.text, t.answer}, t.got}
}

// fullLimit stands for the program's own time limit.
const fullLimit time.Duration = 0

// quickLimit returns a time that is much longer than the fastest run's, and
// still cheap to wait out.
func (c *checkRun) quickLimit() time.Duration {
	if len(c.trials) == 0 {
		return 300 * time.Millisecond // enough to start any language
	}
	return 100*time.Millisecond + 3*c.fastest
}

// try runs the solution on an input, unless the result is known.
func (c *checkRun) try(ctx context.Context, in input, limit time.Duration) trial {
	if t, ok := c.known(in, limit); ok {
		return t
	}
	if c.stopped(ctx) {
		return trial{input: in, verdict: Inconclusive}
	}
	return c.record(ctx, c.execute(ctx, in, limit))
}

func (c *checkRun) known(in input, limit time.Duration) (trial, bool) {
	if in.fault != nil {
		return trial{}, false
	}
	if t, ok := c.trials[in.text]; ok {
		return t, true
	}
	t, ok := c.hangs[in.text]
	return t, ok && (!t.quick || limit != fullLimit)
}

// execute runs the program. It changes nothing in c, so any goroutine may call it.
func (c *checkRun) execute(ctx context.Context, in input, limit time.Duration) trial {
	if in.fault != nil {
		return trial{input: in, verdict: Inconclusive, err: in.fault}
	}
	result, err := c.program.Run(problem.WithAnswerSize(ctx, len(in.answer)), in.text, limit)
	output := tidy(result.Stdout)
	t := trial{input: in, got: strings.Clone(excerpt(output)), checksum: crc32.ChecksumIEEE([]byte(output)), time: result.Time, quick: limit != fullLimit}
	t.stderr, t.stderrCut, t.costly = result.Stderr, result.StderrCut, result.Costly
	if t.stderrCut {
		t.stderr = t.stderr[:strings.LastIndexByte(t.stderr, '\n')+1] // a part of a number is no number
	}
	switch failure, failed := errors.AsType[*Failure](err); {
	case failed:
		t.verdict, t.detail = failure.Verdict, trim(failure.Detail)
	case err != nil:
		t.verdict, t.err = Inconclusive, err
	default:
		var right bool
		t.verdict = AC
		if right, t.err = c.problem.accepts(in, output); !right {
			t.verdict, t.difference = WA, c.problem.difference(in.answer, output)
		}
	}
	if t.overLimit() {
		t.got = "" // how far it came depends on the machine
	}
	return t
}

// record remembers a trial, or ends the check if the trial met an error.
func (c *checkRun) record(ctx context.Context, t trial) trial {
	if !c.stopped(ctx) {
		c.err = t.err
	}
	if c.err != nil {
		return trial{input: t.input, verdict: Inconclusive}
	}
	const maxKept = 256 << 10
	if t.verdict == AC && (t.work > maxSmallWork || len(t.stderr) > maxKept) {
		t.stderr, t.stderrCut = "", true // may be large, and is never read
	}
	if t.unfinished() {
		c.hangs[t.text] = t
		return t
	}
	if len(c.trials) == 0 || t.time < c.fastest {
		c.fastest = t.time
	}
	delete(c.hangs, t.text)
	c.trials[t.text] = t
	return t
}

func (c *checkRun) stopped(ctx context.Context) bool {
	if c.err == nil {
		c.err = context.Cause(ctx)
	}
	return c.err != nil
}
