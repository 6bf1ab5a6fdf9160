//go:build unix

package solution

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// A family is a process and all that it starts: here, a process group.
type family struct{ pid int }

func start(cmd *exec.Cmd) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return family{}, err
	}
	return family{cmd.Process.Pid}, nil
}

// kill ends a family whose first process may still run.
func (f family) kill() {
	for _, pid := range append(descendants(f.pid), f.pid) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended by itself
	}
	f.end()
}

// end ends what is left of a family.
func (f family) end() { _ = syscall.Kill(-f.pid, syscall.SIGKILL) }

// usage returns what a family used, once its first process has ended.
func (family) usage(state *os.ProcessState) Usage {
	if state == nil {
		return Usage{}
	}
	u := Usage{CPU: state.UserTime() + state.SystemTime()}
	if rusage, ok := state.SysUsage().(*syscall.Rusage); ok {
		u.Memory, u.MemoryIsBound = peakMemory(int64(rusage.Maxrss)) //nolint:unconvert // it is an int32 on some systems
	}
	return u
}

// descendants finds also the processes that have left the group, as the timeout
// command does. It finds none on a system without Linux's /proc.
func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil && child > 0 {
				all = append(append(all, child), descendants(child)...)
			}
		}
	}
	return all
}
