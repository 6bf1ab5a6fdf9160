package worker

import (
	"os"
	"os/exec"
	"syscall"
)

// bequeath arranges for the worker to inherit two files, and returns the
// handles by which it will know them. The worker gets its own process group,
// out of reach of the console's Ctrl-C.
func bequeath(cmd *exec.Cmd, in, out *os.File) (inFD, outFD uintptr, err error) {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, h := range handles {
		if err := syscall.SetHandleInformation(h, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return 0, 0, err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: handles,
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
	}
	return uintptr(handles[0]), uintptr(handles[1]), nil
}

// inherit opens a bequeathed file, and keeps it from programs that cells start.
func inherit(fd uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(fd))
	return os.NewFile(fd, "channel")
}

// killGroup does nothing: Windows cannot end a process group.
func killGroup(int) {}
