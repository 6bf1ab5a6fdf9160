package process

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"syscall"
)

// ExactPeak runs a command as [StartWithFullStack] does, and returns its peak memory in bytes, or 0
// if that cannot be measured. A peak below our own is missing from a child's resource usage
// (see [Usage]), so this stops the child as it exits, and reads the figure then.
func ExactPeak(ctx context.Context, cmd *exec.Cmd, memory int) int64 {
	runtime.LockOSThread() // only the thread that started a traced process may control it
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Ptrace: true}, Straggle
	child, err := StartWithFullStack(cmd, memory)
	if err != nil {
		return 0 // some containers forbid tracing
	}
	defer cmd.Wait() //nolint:errcheck // the run has been judged already
	defer child.Close()
	defer context.AfterFunc(ctx, child.Close)()

	for {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(child.pid, &status, 0, nil); err != nil || !status.Stopped() {
			return 0
		}
		signal := status.StopSignal()
		if status.TrapCause() == syscall.PTRACE_EVENT_EXIT {
			defer syscall.PtraceDetach(child.pid) //nolint:errcheck // it is killed next
			return residentPeak(fmt.Sprint(child.pid))
		}
		// A call fails only if the child was killed, which the next wait reports.
		if signal == syscall.SIGTRAP { // it has just been loaded
			signal = 0
			_ = syscall.PtraceSetOptions(child.pid, syscall.PTRACE_O_TRACEEXIT)
		}
		_ = syscall.PtraceCont(child.pid, int(signal))
	}
}
