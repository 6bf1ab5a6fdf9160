package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls f for the numbers from 0 to n-1, and returns when all are done. The
// calls together handle so many values, and share the cores if those are enough to
// gain by it. f must not panic.
func Each(n, values int, f func(i int)) {
	const leastPerCore = 50_000
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			f(i)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n, values/leastPerCore) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
