// Package child starts programs that an interrupt must end, along with those that
// they start in turn.
package child

import (
	"context"
	"os/exec"
	"time"
)

// Command is exec.CommandContext for a program that may have children of its own.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return killTree(cmd) }
	cmd.WaitDelay = time.Second // for a child that holds the output open
	isolate(cmd)
	return cmd
}
