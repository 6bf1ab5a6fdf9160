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

	"github.com/sharkbook-go/sharkbook/internal/process"
)

// execute runs a command until it exits, passes its limit or ctx is done, and then
// ends whatever it has started. Passing the limit is a [*judge.Failure]. If turn is not
// nil, a run that grows large and cannot take it ends with errCrowded.
func execute(ctx context.Context, cmd *exec.Cmd, limit limits, turn *largeTurn, stdout, stderr io.Writer) (process.Usage, error) {
	// With pipes of its own, Wait would also wait for any child that holds one.
	out, err := newDrain(stdout)
	if err != nil {
		return process.Usage{}, err
	}
	defer out.close()
	messages, err := newDrain(stderr)
	if err != nil {
		return process.Usage{}, err
	}
	defer messages.close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = out.w, messages.w, process.Straggle

	tree, err := process.StartWithFullStack(cmd, limit.megabytes())
	if err != nil {
		return process.Usage{}, fmt.Errorf("cannot run %s: %w%s", cmd.Args[0], bareError(err), hint(cmd.Args[0]))
	}
	defer tree.Close()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	began, used := time.Now(), progress{}
	for {
		select {
		case err = <-exited:
			usage := tree.Usage(cmd.ProcessState)
			if usage.CPU = max(usage.CPU, used.cpu); limit.isTooMuch(usage.Memory) && !usage.MemoryIsBound {
				err = limit.outOfMemory("")
			} else if usage.CPU > limit.total() {
				err = limit.usedUp()
			}
			return usage, err
		case <-ctx.Done():
			err = context.Cause(ctx)
		case <-time.After(process.SampleInterval):
			now := tree.Sample()
			if used.cpu, used.wall = max(used.cpu, now.CPU), time.Since(began); now.Memory > used.memory {
				used.memory, used.grewAt = now.Memory, used.cpu
			}
			if err = limit.check(used); err == nil && turn != nil && used.memory > largeRun && !turn.try() {
				err = errCrowded
			}
		}
		if err != nil {
			tree.Kill()
			<-exited
			return process.Usage{CPU: used.cpu, Memory: used.memory}, err
		}
	}
}

// hint guesses what was meant by a program that cannot be started.
func hint(program string) string {
	info, err := os.Stat(program)
	switch {
	case filepath.Ext(program) == ".py" && err == nil:
		return "; try python3 " + program
	case filepath.Ext(program) == ".js" && err == nil:
		return "; try node " + program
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
	case <-time.After(process.Straggle):
	}
	d.r.Close()
}
