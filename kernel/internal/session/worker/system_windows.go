package worker

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// passFiles arranges for the worker to inherit two files, and returns the
// handles by which it will know them. The worker gets its own process group,
// out of reach of the console's Ctrl-C.
func passFiles(cmd *exec.Cmd, in, out *os.File) (inFD, outFD uintptr, err error) {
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

// inherit opens a file that was passed, and keeps it from programs that cells start.
func inherit(fd uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(fd))
	return os.NewFile(fd, "channel")
}

// leadGroup puts the worker in a job object, whose only handle it keeps open.
// When the worker ends, Windows so ends the programs that cells have started.
// If that cannot be arranged, cells still run.
func leadGroup() {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}

// killGroup does nothing: see leadGroup.
func killGroup(int) {}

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
