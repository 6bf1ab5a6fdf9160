package process

import (
	"context"
	"io"
	"os/exec"
	"syscall"
)

// RunShell runs a line with cmd.exe.
func RunShell(ctx context.Context, line string, stdout, stderr io.Writer) error {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`} // It has its own rules for quotes.
	cmd.Stdout, cmd.Stderr = stdout, stderr
	return Run(ctx, cmd)
}
