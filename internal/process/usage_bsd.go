//go:build unix && !linux

package process

import (
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// SampleInterval is how often [Tree.Sample] can be afforded.
const SampleInterval = 100 * time.Millisecond

// Sample returns the CPU time that the tree's processes have used so far, and their memory
// now. Without /proc or cgo, only ps tells.
func (t Tree) Sample() (u Usage) {
	list, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "time=", "-o", "rss=").Output() // failing that, the backstop ends a hang
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		if len(fields) != 3 || fields[0] != strconv.Itoa(t.pid) {
			continue
		}
		seconds := 0.0
		for part := range strings.SplitSeq(fields[1], ":") { // as in 1:02.35
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		kilobytes, _ := strconv.ParseInt(fields[2], 10, 64)
		u.CPU, u.Memory = u.CPU+time.Duration(seconds*float64(time.Second)), u.Memory+kilobytes<<10
	}
	return u
}

// peakMemory converts the ru_maxrss of a child to bytes. See [Usage] for isBound.
func peakMemory(maxRSS int64) (size int64, isBound bool) {
	if runtime.GOOS == "darwin" {
		return maxRSS, false
	}
	return maxRSS << 10, true
}
