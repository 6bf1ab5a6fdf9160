//go:build unix

package child

import (
	"context"
	"os/exec"
	"syscall"
)

func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Kill ends a command that has started, and its children.
func Kill(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// Shell is [Command] for a line of the system's shell: bash if there is one, or else sh.
func Shell(ctx context.Context, line string) *exec.Cmd {
	if _, err := exec.LookPath("bash"); err == nil {
		return Command(ctx, "bash", "-c", line)
	}
	return Command(ctx, "/bin/sh", "-c", line)
}
