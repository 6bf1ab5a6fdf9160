package process

import (
	"os/exec"
	"sync"
	"syscall"
)

var stackLimit sync.Mutex

// StartWithFullStack is [Start] for a program whose stack may grow as far as the system
// allows. The caller should watch its memory.
func StartWithFullStack(cmd *exec.Cmd) (Tree, error) {
	// A child can only inherit the limit: once it runs, its memory has been laid out.
	stackLimit.Lock()
	defer stackLimit.Unlock()
	var usual syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &usual) == nil && syscall.Setrlimit(syscall.RLIMIT_STACK, &syscall.Rlimit{Cur: usual.Max, Max: usual.Max}) == nil {
		defer syscall.Setrlimit(syscall.RLIMIT_STACK, &usual) //nolint:errcheck // a limit can always be lowered
	}
	return Start(cmd)
}
