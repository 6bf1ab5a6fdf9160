// Package process starts programs that must end along with those that they start in
// turn, and measures what they use. Solutions, workers, shell lines and the go command
// all run this way. None of them gets the terminal's Ctrl-C.
package process

import (
	"context"
	"os/exec"
	"time"
)

// Straggle is how long to wait for a pipe that an escaped process holds open.
const Straggle = time.Second

// Run runs a command, and kills its [Tree] if ctx ends first. What a command leaves
// behind as it ends by itself, such as git's credential cache, lives on.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	cmd.WaitDelay = Straggle
	tree, err := Start(cmd)
	if err != nil {
		return err
	}
	defer tree.release()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
		tree.Kill()
		return <-exited
	}
}

// Usage is what one run used, with the processes that it started.
type Usage struct {
	CPU time.Duration
	// Memory is the peak in bytes, or 0 if it is not known.
	Memory int64
	// MemoryIsBound says that the true peak may be lower. Linux starts a new
	// process's peak at that of its parent, so a smaller one cannot be seen.
	MemoryIsBound bool
}
