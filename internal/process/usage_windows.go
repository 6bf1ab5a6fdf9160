package process

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, which package windows lacks.
type jobAccounting struct {
	userTime, kernelTime int64 // in units of 100 ns
	_                    [2]int64
	_                    [4]uint32
}

// cpuTime returns what the tree's processes have used so far. Wine keeps no
// account of a job, so the first process is asked too.
func (t Tree) cpuTime() time.Duration {
	var job jobAccounting
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil) // failing that, the times stay 0
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(t.first, &created, &exited, &kernel, &user)
	units := func(t windows.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }
	return 100 * time.Duration(max(job.userTime+job.kernelTime, units(kernel)+units(user)))
}

// Usage returns what a tree used, once its first process has ended.
func (t Tree) Usage(*os.ProcessState) Usage { return t.Sample() }

// SampleInterval is how often [Tree.Sample] can be afforded.
const SampleInterval = 20 * time.Millisecond

// memoryCounters is VM_COUNTERS, which package windows lacks.
type memoryCounters struct {
	_              [3]uintptr
	peakWorkingSet uintptr
	_              [7]uintptr
}

// Sample returns what the tree has used so far. Its memory is the most that a process has
// committed. Wine does not know that, so the first process is asked for its peak too.
func (t Tree) Sample() Usage {
	var job windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil) // failing that, the memory is not known
	var first memoryCounters
	_ = windows.NtQueryInformationProcess(t.first, windows.ProcessVmCounters, unsafe.Pointer(&first), uint32(unsafe.Sizeof(first)), nil)
	return Usage{CPU: t.cpuTime(), Memory: int64(max(job.PeakProcessMemoryUsed, first.peakWorkingSet))}
}
