package solution

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a process and all that it starts: here, a job object, whose
// processes Windows ends when its handle is closed.
type family struct {
	job   windows.Handle
	first windows.Handle // the first process
}

func start(cmd *exec.Cmd) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	f := family{job: job}
	if err := f.launch(cmd); err != nil {
		f.end()
		return family{}, err
	}
	return f, nil
}

func (f *family) launch(cmd *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	// Suspended, the process can neither start a child nor exit before it has
	// joined the job.
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return err
	}
	err := f.adopt(uint32(cmd.Process.Pid))
	if err != nil {
		_ = cmd.Process.Kill() // the first error is the one to report
		_ = cmd.Wait()
	}
	return err
}

// adopt puts a suspended process in the job, and lets it run.
func (f *family) adopt(pid uint32) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_LIMITED_INFORMATION
	process, err := windows.OpenProcess(access, false, pid)
	if err != nil {
		return err
	}
	f.first = process
	if err := windows.AssignProcessToJobObject(f.job, process); err != nil {
		return err
	}
	// os/exec keeps no handle of the thread, which ResumeThread would need.
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if status, _, _ := resume.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// kill ends a family whose first process may still run.
func (f family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

// end ends what is left of a family.
func (f family) end() {
	_ = windows.CloseHandle(f.job)
	if f.first != 0 {
		_ = windows.CloseHandle(f.first)
	}
}
