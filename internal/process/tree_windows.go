package process

import (
	"cmp"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A Tree is a process and all that it starts: here, a job object, whose
// processes Windows ends when its handle is closed.
type Tree struct {
	job   windows.Handle
	first windows.Handle // the first process
}

// Start starts a command as the first process of a tree. The caller waits for the
// command, and closes the tree.
func Start(cmd *exec.Cmd) (Tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return Tree{}, err
	}
	t := Tree{job: job}
	if err := t.launch(cmd); err != nil {
		t.Close()
		return Tree{}, err
	}
	return t, nil
}

func (t *Tree) launch(cmd *exec.Cmd) error {
	if err := t.setLimits(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err != nil {
		return err
	}
	// Suspended, the process can neither start a child nor exit before it has
	// joined the job.
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(windows.SysProcAttr))
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		return err
	}
	err := t.adopt(uint32(cmd.Process.Pid))
	if err != nil {
		_ = cmd.Process.Kill() // the first error is the one to report
		_ = cmd.Wait()
	}
	return err
}

func (t Tree) setLimits(flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

// adopt puts a suspended process in the job, and lets it run.
func (t *Tree) adopt(pid uint32) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_LIMITED_INFORMATION
	process, err := windows.OpenProcess(access, false, pid)
	if err != nil {
		return err
	}
	t.first = process
	if err := windows.AssignProcessToJobObject(t.job, process); err != nil {
		return err
	}
	// os/exec keeps no handle of the thread, which ResumeThread would need.
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if status, _, _ := resume.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// Kill ends a tree whose first process may still run.
func (t Tree) Kill() { _ = windows.TerminateJobObject(t.job, 1) }

// Close ends what is left of a tree.
func (t Tree) Close() {
	_ = windows.CloseHandle(t.job)
	if t.first != 0 {
		_ = windows.CloseHandle(t.first)
	}
}

// release leaves what is left of a tree running.
func (t Tree) release() {
	_ = t.setLimits(0)
	t.Close()
}

// KillOwnTree does nothing: a parent's death closes the job's only handle.
func KillOwnTree() {}
