//go:build unix

package worker

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// passFiles arranges for the worker to inherit two files, and returns the
// descriptors by which it will know them.
func passFiles(cmd *exec.Cmd, in, out *os.File) (inFD, outFD uintptr, err error) {
	cmd.ExtraFiles = []*os.File{in, out}
	return 3, 4, nil
}

// inherit opens a file that was passed, and keeps it from programs that cells start.
func inherit(fd uintptr) *os.File {
	syscall.CloseOnExec(int(fd))
	// A goroutine that waits in the poller holds no thread.
	_ = syscall.SetNonblock(int(fd), true)
	return os.NewFile(fd, "channel")
}

// executable returns a path to the running binary. On Linux it finds one even
// after an upgrade has replaced the file, whose worker might not understand us.
func executable() (string, error) {
	const running = "/proc/self/exe"
	path, err := os.Executable()
	if self, statErr := os.Stat(running); statErr == nil {
		if file, statErr := os.Stat(path); statErr != nil || !os.SameFile(self, file) {
			return running, nil
		}
	}
	return path, err
}

// setDescriptor0 lets C and readers of /dev/stdin see a pipe, in place of the previous
// one. If a package has closed the descriptor, it may be another file's by now.
func setDescriptor0(pipe, previous *os.File) {
	var now, before unix.Stat_t
	descriptor := int(pipe.Fd())
	if previous == nil || unix.Fstat(0, &now) != nil || unix.Fstat(int(previous.Fd()), &before) != nil || now.Ino == before.Ino {
		_ = unix.Dup2(descriptor, 0)
	}
}

// hasInput reports whether a read of the pipe would return at once.
func hasInput(pipe *os.File) bool {
	for {
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}, 0)
		if !errors.Is(err, unix.EINTR) {
			return n > 0
		}
	}
}
