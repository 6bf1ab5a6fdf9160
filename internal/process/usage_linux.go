package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// SampleInterval is how often [Tree.Sample] can be afforded.
const SampleInterval = 20 * time.Millisecond

// Sample returns the CPU time that the tree's processes have used so far, and their memory now.
func (t Tree) Sample() (u Usage) {
	const tick = 10 * time.Millisecond // USER_HZ is 100 on every architecture that Go supports
	for _, pid := range append([]int{t.pid}, descendants(t.pid)...) {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // the process may have ended
		// After the name come the state and ten more fields, then utime, stime, cutime and cstime. The 22nd is rss.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) < 22 {
			continue
		}
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			u.CPU += time.Duration(ticks) * tick
		}
		pages, _ := strconv.ParseInt(fields[21], 10, 64)
		u.Memory += pages * int64(os.Getpagesize())
	}
	return u
}

// peakMemory converts the ru_maxrss of a child to bytes. See [Usage] for isBound.
func peakMemory(maxRSS int64) (size int64, isBound bool) {
	const slack = 1 << 20 // the kernel's counts are approximate
	size, own := maxRSS<<10, residentPeak("self")
	return size, own == 0 || size <= own+slack
}

var peakPattern = text.LazyRegexp(`VmHWM:\s*(\d+) kB`)

// residentPeak returns the peak memory in bytes of a process named as in /proc, or 0.
func residentPeak(process string) int64 {
	status, _ := os.ReadFile("/proc/" + process + "/status")
	match := peakPattern().FindSubmatch(status)
	if match == nil {
		return 0
	}
	kilobytes, _ := strconv.ParseInt(string(match[1]), 10, 64)
	return kilobytes << 10
}
