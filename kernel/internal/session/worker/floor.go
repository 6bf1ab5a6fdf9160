package worker

import "runtime"

// heapFloor is a block that is never touched, and so takes no memory. The collector counts it as
// live, and lets as much garbage gather before it runs. With a small heap it would otherwise take
// a quarter of the time of a cell that allocates.
var heapFloor []byte //nolint:unused // Only the collector looks at it.

// layHeapFloor makes it after the first collection. Making it sets one off, which would delay the first cell.
func layHeapFloor() {
	runtime.AddCleanup(new(*byte), func(size int) { heapFloor = make([]byte, size) }, 24<<20)
}
