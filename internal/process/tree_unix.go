//go:build unix

package process

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// A Tree is a process and all that it starts: here, a process group.
type Tree struct{ pid int }

// Start starts a command as the first process of a tree. The caller waits for the
// command, and closes the tree.
func Start(cmd *exec.Cmd) (Tree, error) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.Setpgid = true
	if err := cmd.Start(); err != nil {
		return Tree{}, err
	}
	return Tree{cmd.Process.Pid}, nil
}

// Kill ends a tree whose first process may still run.
func (t Tree) Kill() {
	for _, pid := range append(descendants(t.pid), t.pid) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended by itself
	}
	t.Close()
}

// Close ends what is left of a tree.
func (t Tree) Close() { _ = syscall.Kill(-t.pid, syscall.SIGKILL) }

// release leaves what is left of a tree running.
func (Tree) release() {}

// KillOwnTree is for the first process of a tree whose parent has died, and so cannot close it.
func KillOwnTree() { Tree{os.Getpid()}.Close() }

// Usage returns what a tree used, once its first process has ended.
func (Tree) Usage(state *os.ProcessState) Usage {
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
