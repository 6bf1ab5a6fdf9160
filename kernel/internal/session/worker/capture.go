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

func (o *outbox) captureStdout() error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	o.captured, os.Stdout = r, w
	go func() {
		for range time.Tick(capturePeriod) {
			o.mu.Lock()
			o.takeCaptured()
			o.mu.Unlock()
		}
	}()
	return nil
}

// takeCaptured moves what the pipe holds to the cells' standard output. o.mu is held.
func (o *outbox) takeCaptured() {
	const maxReads = 16 // More than a pipe holds, yet a package that never stops printing cannot keep the lock.
	for i := 0; o.captured != nil && i < maxReads && hasInput(o.captured); i++ {
		buffer := make([]byte, batchSize)
		n, err := o.captured.Read(buffer)
		if err != nil { // A package has closed os.Stdout.
			o.captured = nil
		}
		o.stdout.write(buffer[:n])
	}
}
