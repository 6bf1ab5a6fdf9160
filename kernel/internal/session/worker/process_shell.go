package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// runShell runs a shell line. It does so in the worker, so that the command has the
// folder and the environment that cells have set.
func runShell(ctx context.Context, line eval.Cell, stdout, stderr io.Writer) error {
	err := process.RunShell(ctx, line.Source, stdout, stderr)
	switch {
	case ctx.Err() != nil:
		return &eval.Error{Kind: eval.KindInterrupted, Message: fmt.Sprintf("%s:%d: %v", line.Name, line.Line, context.Cause(ctx))}
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	}
	return &eval.Error{Kind: eval.KindError, Message: fmt.Sprintf("%s:%d: the shell command %q failed: %v", line.Name, line.Line, line.Source, err)}
}
