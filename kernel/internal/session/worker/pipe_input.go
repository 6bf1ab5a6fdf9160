package worker

import (
	"context"
	"errors"
	"io"
	"sync"
)

// A pipeInput is the standard input of cells when that is a pipe or a keyboard. It
// asks the supervisor for more only when a cell reads and nothing is left. Any
// goroutine may use it.
type pipeInput struct {
	ask func()

	mu      sync.Mutex
	isOpen  bool // a cell is running
	data    []byte
	err     error         // for the next read that finds no data
	arrival chan struct{} // while a request is out; closed by its answer
}

func (in *pipeInput) read(ctx context.Context, p []byte) (int, error) {
	for {
		n, arrival, err := in.take(p)
		if arrival == nil {
			return n, err
		}
		select {
		case <-arrival:
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		}
	}
}

// take reads what has arrived. If nothing has, it returns a channel to wait on.
func (in *pipeInput) take(p []byte) (n int, arrival <-chan struct{}, err error) {
	in.mu.Lock()
	switch {
	case len(in.data) > 0 || len(p) == 0:
		n = copy(p, in.data)
		in.data = in.data[n:]
	case !in.isOpen:
		err = io.EOF
	case in.err != nil:
		err, in.err = in.err, nil
	case in.arrival != nil:
		arrival = in.arrival
	default:
		in.arrival = make(chan struct{})
		arrival = in.arrival
		defer in.ask() // once unlocked: sending may have to wait
	}
	in.mu.Unlock()
	return n, arrival, err
}

func (in *pipeInput) unread(data []byte) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.data = append(data, in.data...)
}

// deliver takes the supervisor's answer.
func (in *pipeInput) deliver(input Input) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.isOpen {
		return
	}
	in.data = append(in.data, input.Data...)
	if input.Failure != "" {
		in.err = errors.New(input.Failure)
	} else if len(input.Data) == 0 {
		in.err = io.EOF
	}
	in.wake()
}

func (in *pipeInput) open() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.isOpen = true
}

// close ends the cell's input, and returns what the cell did not read.
func (in *pipeInput) close() []byte {
	in.mu.Lock()
	defer in.mu.Unlock()
	unread := in.data
	in.isOpen, in.data, in.err = false, nil, nil
	in.wake()
	return unread
}

func (in *pipeInput) wake() {
	if in.arrival != nil {
		close(in.arrival)
		in.arrival = nil
	}
}
