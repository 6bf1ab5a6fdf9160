package worker

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// passFiles arranges for the worker to inherit two files, and returns the
// handles by which it will know them.
func passFiles(cmd *exec.Cmd, in, out *os.File) (inFD, outFD uintptr, err error) {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, h := range handles {
		if err := syscall.SetHandleInformation(h, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return 0, 0, err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	return uintptr(handles[0]), uintptr(handles[1]), nil
}

// inherit opens a file that was passed, and keeps it from programs that cells start.
func inherit(fd uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(fd))
	return os.NewFile(fd, "channel")
}

// executable returns a path to the running binary, which Windows lets nobody
// overwrite.
func executable() (string, error) { return os.Executable() }

// setDescriptor0 does nothing: on Windows, Go reaches standard input only by os.Stdin.
func setDescriptor0(_, _ *os.File) {}

var peekNamedPipe = windows.NewLazySystemDLL("kernel32.dll").NewProc("PeekNamedPipe")

// hasInput reports whether the pipe holds anything to read.
func hasInput(pipe *os.File) bool {
	var available uint32
	ok, _, _ := peekNamedPipe.Call(pipe.Fd(), 0, 0, 0, uintptr(unsafe.Pointer(&available)), 0)
	return ok != 0 && available > 0
}
