package worker

import (
	"runtime"
	"strings"
	"sync"
)

// heapFloor is a block that is never touched, and so takes no memory. The collector counts it as
// live, and lets as much garbage gather before it runs. With a small heap it would otherwise take
// a quarter of the time of a cell that allocates.
var heapFloor []byte //nolint:unused // Only the collector looks at it.

var layFloor = sync.OnceFunc(func() { heapFloor = make([]byte, 24<<20) })

// planFloor has the floor laid after the first collection. Laying it sets one off, which would delay the first
// cell. But no code that measures the heap may see it appear, and what imported packages do is not known.
func planFloor(hasImports bool) {
	if hasImports {
		layFloor()
	} else {
		runtime.AddCleanup(new(*byte), func(lay func()) { lay() }, layFloor)
	}
}

// layFloorFor is called before a cell runs, in case that measures the heap.
func layFloorFor(source string) {
	if strings.Contains(source, "MemStats") {
		layFloor()
	}
}
