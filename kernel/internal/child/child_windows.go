package child

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Kill ends a command that is running, and its children.
func Kill(cmd *exec.Cmd) error {
	if cmd.ProcessState == nil { // Once it has ended, its id may be another's.
		_ = exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd.Process.Kill()
}

// Shell is [Command] for a line of the system's shell, cmd.exe.
func Shell(ctx context.Context, line string) *exec.Cmd {
	cmd := Command(ctx, "cmd.exe")
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + line + `"` // It has its own rules for quotes.
	return cmd
}
