//go:build unix && !linux

package process

import (
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// CPUTime returns what the tree's processes have used so far. Without /proc or
// cgo, only ps tells.
func (t Tree) CPUTime() (total time.Duration) {
	list, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "time=").Output() // failing that, the backstop ends a hang
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		if len(fields) != 2 || fields[0] != strconv.Itoa(t.pid) {
			continue
		}
		seconds := 0.0
		for part := range strings.SplitSeq(fields[1], ":") { // as in 1:02.35
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		total += time.Duration(seconds * float64(time.Second))
	}
	return total
}

// peakMemory converts the ru_maxrss of a child to bytes. See [Usage] for isBound.
func peakMemory(maxRSS int64) (size int64, isBound bool) {
	if runtime.GOOS == "darwin" {
		return maxRSS, false
	}
	return maxRSS << 10, true
}
