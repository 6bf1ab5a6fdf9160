// Package parallel does numbered pieces of work on all cores, and hands their
// results over in order and in bounded memory.
package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
)

// Work is handed out in chunks that take about chunkTime, of up to MaxChunk pieces.
const (
	chunkTime = 5 * time.Millisecond
	MaxChunk  = 1024
)

// A Worker does the pieces of work numbered from from up to to.
type Worker[T any] func(ctx context.Context, from, to int) (T, error)

// A chunk is a range of pieces, and their result once done is closed.
type chunk[T any] struct {
	from, to int
	done     chan struct{}
	result   T
	err      error
}

var errGoexit = errors.New("a function that runs on all cores called runtime.Goexit")

// Run does total pieces of work, with one Worker for each core, and calls emit
// with their results in order. It reports progress to ctx, and returns the error
// of the first chunk that has one, once every worker has stopped.
func Run[T any](ctx context.Context, total int, newWorker func() Worker[T], emit func(T) error) error {
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	cores := runtime.GOMAXPROCS(0)
	// The capacity of inOrder is how far the cores may run ahead of emit.
	inOrder, toDo := make(chan *chunk[T], 8*cores), make(chan *chunk[T], 8*cores)
	var pieceTime atomic.Int64 // in the latest chunk
	pieceTime.Store(int64(chunkTime))
	goroutines.Go(func() { deal(ctx, total, cores, &pieceTime, inOrder, toDo) })
	for range cores {
		goroutines.Go(func() {
			worker := newWorker()
			for c := range toDo {
				start := time.Now()
				c.run(ctx, worker)
				pieceTime.Store(1 + int64(time.Since(start))/int64(c.to-c.from))
			}
		})
	}

	for done := 0; done < total; {
		c, ok := <-inOrder
		if !ok {
			return context.Cause(ctx)
		}
		if <-c.done; c.err != nil {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return c.err
		}
		if err := emit(c.result); err != nil {
			return err
		}
		done = c.to
		ReportProgress(ctx, done, total)
	}
	return nil
}

// run marks the chunk as done even if the worker never returns. The kernel stops
// a cell's function with runtime.Goexit.
func (c *chunk[T]) run(ctx context.Context, worker Worker[T]) {
	defer close(c.done)
	c.err = errGoexit
	c.result, c.err = worker(ctx, c.from, c.to)
}

// deal cuts the work into chunks, and sends each to both channels.
func deal[T any](ctx context.Context, total, cores int, pieceTime *atomic.Int64, inOrder, toDo chan<- *chunk[T]) {
	defer close(inOrder)
	defer close(toDo)
	for from := 0; from < total; {
		// Chunks start small, until the time of a piece is known, and end small,
		// so that the cores finish together.
		size := max(1, min(int(int64(chunkTime)/pieceTime.Load()), MaxChunk, from, (total-from)/(2*cores)))
		c := &chunk[T]{from: from, to: from + size, done: make(chan struct{})}
		// A chunk goes to the workers first, so that Run waits for none that they never get.
		for _, queue := range []chan<- *chunk[T]{toDo, inOrder} {
			select {
			case queue <- c:
			case <-ctx.Done():
				return
			}
		}
		from = c.to
	}
}

// Catch calls f, and returns what explain makes of its error or its panic. A panic
// in a user's function on a worker would otherwise end the whole process.
func Catch(f func() error, explain func(error) error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = explain(fmt.Errorf("panic: %v", v))
			cellvalue.EndPanic(v, err)
		}
	}()
	if err := f(); err != nil {
		return explain(err)
	}
	return nil
}
