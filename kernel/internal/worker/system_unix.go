//go:build unix

package worker

import (
	"os"
	"os/exec"
	"syscall"
)

// bequeath arranges for the worker to inherit two files, and returns the
// descriptors by which it will know them. The worker gets its own process
// group, out of reach of the terminal's Ctrl-C.
func bequeath(cmd *exec.Cmd, in, out *os.File) (inFD, outFD uintptr, err error) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return 3, 4, nil
}

// inherit opens a bequeathed file, and keeps it from programs that cells start.
func inherit(fd uintptr) *os.File {
	syscall.CloseOnExec(int(fd))
	// A goroutine that waits in the poller holds no thread.
	_ = syscall.SetNonblock(int(fd), true)
	return os.NewFile(fd, "channel")
}

// killGroup ends the worker with the given id and the programs that it started.
func killGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
