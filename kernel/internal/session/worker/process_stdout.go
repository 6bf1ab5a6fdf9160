package worker

// A package that the user imports is compiled, so it prints to the process's real
// os.Stdout, which would reach the supervisor apart from the cell's own prints and
// in any order with them. A built worker therefore makes os.Stdout a pipe, which
// the outbox empties before it takes anything else.
//
// Standard error is left as it is, or the message of a log.Fatal would die with
// the worker.

import (
	"os"
	"time"
)

// capturePeriod is how often the pipe is emptied while cells show nothing.
const capturePeriod = 20 * time.Millisecond

func captureStdout(o *outbox) error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	os.Stdout = w
	closed := false // by a package
	o.takeCaptured = func() {
		const maxReads = 16 // More than a pipe holds, yet a package that never stops printing cannot keep the lock.
		for i := 0; !closed && i < maxReads && hasInput(r); i++ {
			buffer := make([]byte, batchSize)
			n, err := r.Read(buffer)
			closed = err != nil
			o.stdout.write(buffer[:n])
		}
	}
	go func() {
		for range time.Tick(capturePeriod) {
			o.mu.Lock()
			o.takeCaptured()
			o.mu.Unlock()
		}
	}()
	return nil
}
