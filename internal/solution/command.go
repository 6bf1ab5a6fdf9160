// Package solution runs users' solutions as processes, for package judge.
//
// It bounds a run's time and output, and leaves none of its processes behind.
// It is no sandbox: a solution can do whatever its user can.
package solution

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// DefaultLimit is the time that a run may take, as on the judge.
const DefaultLimit = 2 * time.Second

// Command returns a solver that runs a program with arguments once for each
// input, in the current folder, for at most limit.
func Command(args []string, limit time.Duration) judge.Solver {
	return func(ctx context.Context, input string) (string, error) {
		late := &judge.Failure{Verdict: judge.TLE, Detail: fmt.Sprintf("still running after %v", limit)}
		run, ctx := NewRun(ctx, limit, late)
		defer run.Close()
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(input)
		err := execute(ctx, cmd, run.Stdout, run.Stderr)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = run.Crashed(exit.String())
		}
		return run.Result(err)
	}
}

// execute runs a command until it exits or ctx is done, and then ends whatever
// it has started.
func execute(ctx context.Context, cmd *exec.Cmd, stdout, stderr io.Writer) error {
	// With pipes of its own, Wait would also wait for any child that holds one.
	out, err := newDrain(stdout)
	if err != nil {
		return err
	}
	defer out.close()
	messages, err := newDrain(stderr)
	if err != nil {
		return err
	}
	defer messages.close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = out.w, messages.w, straggle

	family, err := start(cmd)
	if err != nil {
		return fmt.Errorf("cannot run %s: %w%s", cmd.Args[0], bareError(err), hint(cmd.Args[0]))
	}
	defer family.end()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
		family.kill()
		<-exited
		return context.Cause(ctx)
	}
}

// hint guesses what was meant by a program that cannot be started.
func hint(program string) string {
	info, err := os.Stat(program)
	switch {
	case filepath.Ext(program) == ".py" && err == nil:
		return "; try python3 " + program
	case err == nil && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows") && !info.IsDir() && filepath.Base(program) == program:
		return "; try ./" + program
	case err != nil && strings.Contains(program, " "):
		return "; give the command and its arguments as separate words, without quotes"
	}
	return ""
}

// bareError strips the name of the program, which the caller gives.
func bareError(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// straggle is how long to wait for a pipe that an escaped process holds open.
const straggle = time.Second

// A drain is a pipe whose content is copied to a writer.
type drain struct {
	r, w *os.File
	done chan struct{}
}

func newDrain(to io.Writer) (*drain, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	d := &drain{r, w, make(chan struct{})}
	go func() {
		defer close(d.done)
		_, _ = io.Copy(to, r) // ends only when a side is closed
	}()
	return d, nil
}

func (d *drain) close() {
	d.w.Close()
	select {
	case <-d.done:
	case <-time.After(straggle):
	}
	d.r.Close()
}
