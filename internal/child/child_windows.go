package child

import (
	"context"
	"io"
	"os/exec"
	"strconv"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killTree ends a command that is running, and its children.
func killTree(cmd *exec.Cmd) error {
	_ = exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
	return cmd.Process.Kill()
}

// RunShell runs a line with cmd.exe.
func RunShell(ctx context.Context, line string, stdout, stderr io.Writer) error {
	cmd := Command(ctx, "cmd.exe")
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + line + `"` // It has its own rules for quotes.
	cmd.Stdout, cmd.Stderr = stdout, stderr
	return cmd.Run()
}
