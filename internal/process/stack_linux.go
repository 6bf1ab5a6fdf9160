package process

import (
	"math/bits"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
)

var stackLimit sync.Mutex

// StartWithFullStack is [Start] for a program whose stacks may each grow to its memory limit, which is
// in MB, or 0 for none. The caller enforces that limit.
func StartWithFullStack(cmd *exec.Cmd, memory int) (Tree, error) {
	// A child can only inherit the limit: once it runs, its memory has been laid out.
	stackLimit.Lock()
	defer stackLimit.Unlock()
	var usual syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &usual) != nil {
		return Start(cmd)
	}
	// The C library reserves as much as the limit for each thread, but only 2 MB if there is none.
	const (
		margin = 16 << 20 // so that a deep recursion meets the memory limit first
		ample  = 4 << 30  // since a huge local array takes stack, but no memory until it is touched
	)
	least, full := uint64(memory)<<20+margin, usual
	if full.Cur = min(max(least, ample), mostReserved(), usual.Max); memory == 0 || full.Cur < least {
		full.Cur = usual.Max
	}
	if syscall.Setrlimit(syscall.RLIMIT_STACK, &full) == nil {
		defer syscall.Setrlimit(syscall.RLIMIT_STACK, &usual) //nolint:errcheck // it is within the hard limit
	}
	return Start(cmd)
}

// mostReserved returns how many bytes the system lets each of some dozens of threads reserve.
var mostReserved = sync.OnceValue(func() uint64 {
	const threads, strict = 48, "2"
	var system syscall.Sysinfo_t
	overcommit, _ := os.ReadFile("/proc/sys/vm/overcommit_memory")
	if syscall.Sysinfo(&system) != nil || strings.TrimSpace(string(overcommit)) == strict || bits.UintSize < 64 {
		return 0
	}
	most := uint64(system.Totalram) * uint64(system.Unit) / 2 //nolint:unconvert // its type differs by processor
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			most = min(most, limit.Cur/threads)
		}
	}
	return most
})
