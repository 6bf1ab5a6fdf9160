// Package sweep plays many runs on all cores, and hands their results over in
// a fixed order and in bounded memory.
//
// A sweep is numbered rows: the first board under each set of rules, then the
// second board, and so on. A row depends only on its number, so nothing depends
// on which core plays it.
package sweep

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/check"
	"github.com/sharkbook-go/sharkbook/sim/internal/progress"
)

const (
	maxRules    = 100_000
	maxKeptRows = 1_000_000
	// maxCurves bounds the rows that keep a curve over time for Bands.
	maxCurves = 20_000

	// Rows are handed out in chunks that take about chunkTime.
	chunkTime = 5 * time.Millisecond
	maxChunk  = 1024
)

// A Player plays one board under one set of rules, both counted from 0 within
// the sweep. If curve is set, the row it returns keeps its course over time.
type Player[Row any] func(ctx context.Context, board, rules int, curve bool) (Row, error)

// A Plan is a sweep that is ready to play. Row is a struct, of which
// sim.NewTable makes a row.
type Plan[Row any] struct {
	Boards int
	Rules  []string // the text of each set of rules
	// NewPlayer is called once for each core, so a Player may reuse its memory.
	NewPlayer func() Player[Row]
}

// Check fails unless a sweep's numbers are within the limits.
func Check(boards, first, rules int) error {
	const limit = min(math.MaxInt/2, 1e12)
	return cmp.Or(
		check.Range("the number of sets of rules", rules, 1, maxRules),
		check.Range("the number of boards", boards, 1, limit/max(rules, 1)),
		check.Range("the number of the first board", first, 0, limit),
	)
}

// CheckOneBoard fails if a sweep of one given board also describes random ones.
func CheckOneBoard(boards, seed, first, size int) error {
	if boards != 0 || seed != 0 || first != 0 || size != 0 {
		return check.Errorf("a sweep of one Board takes no Boards, Seed, First or Size, which describe random boards")
	}
	return nil
}

// Run makes a plan, and runs it.
func Run[Row any](ctx context.Context, plan func() (Plan[Row], error)) (*Results[Row], error) {
	p, err := plan()
	if err != nil {
		return nil, err
	}
	return p.Run(ctx)
}

// WriteCSV makes a plan, and writes its rows.
func WriteCSV[Row any](ctx context.Context, w io.Writer, plan func() (Plan[Row], error)) error {
	p, err := plan()
	if err != nil {
		return err
	}
	return p.WriteCSV(ctx, w)
}

// Run plays the sweep and keeps its rows.
func (p Plan[Row]) Run(ctx context.Context) (*Results[Row], error) {
	total := p.Boards * len(p.Rules)
	if total > maxKeptRows {
		return nil, check.Errorf("a sweep can keep at most %d rows, not %d; WriteCSV has no such limit", maxKeptRows, total)
	}
	r := &Results[Row]{Rows: make([]Row, 0, total), rules: p.Rules, curves: min(p.Boards, max(1, maxCurves/len(p.Rules)))}
	asIs := func(rows []Row, _ bool) ([]Row, error) { return rows, nil }
	err := play(ctx, p, r.curves, asIs, func(rows []Row) error {
		r.Rows = append(r.Rows, rows...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.Table = sync.OnceValue(func() *sim.Table { return sim.NewTable(r.Rows) })
	return r, nil
}

// WriteCSV plays the sweep and writes its rows as they come.
func (p Plan[Row]) WriteCSV(ctx context.Context, w io.Writer) error {
	encode := func(rows []Row, first bool) ([]byte, error) {
		csv := bytes.NewBuffer(make([]byte, 0, 64*len(rows)))
		err := sim.NewTable(rows).WriteCSV(csv)
		if !first {
			csv.Next(bytes.IndexByte(csv.Bytes(), '\n') + 1) // the header
		}
		return csv.Bytes(), err
	}
	return play(ctx, p, 0, encode, func(csv []byte) error {
		_, err := w.Write(csv)
		return err
	})
}

// A chunk is a range of rows, and their result once done is closed.
type chunk[T any] struct {
	from, to int
	done     chan struct{}
	result   T
	err      error
}

// play plays every row, with curves for so many boards. It calls finish on each
// chunk of rows, in parallel, and then emit on what finish returns, in order.
func play[Row, T any](ctx context.Context, p Plan[Row], curves int, finish func(rows []Row, first bool) (T, error), emit func(T) error) error {
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	total, cores := p.Boards*len(p.Rules), runtime.GOMAXPROCS(0)
	// The capacity of inOrder is how far the cores may run ahead of emit.
	inOrder, toPlay := make(chan *chunk[T], 8*cores), make(chan *chunk[T], 8*cores)
	var rowTime atomic.Int64 // in the latest chunk
	rowTime.Store(int64(chunkTime))
	goroutines.Go(func() { deal(ctx, total, cores, &rowTime, inOrder, toPlay) })
	for range cores {
		goroutines.Go(func() {
			player := p.NewPlayer()
			for c := range toPlay {
				start := time.Now()
				var rows []Row
				if rows, c.err = p.rows(ctx, player, c.from, c.to, curves); c.err == nil {
					c.result, c.err = finish(rows, c.from == 0)
				}
				rowTime.Store(1 + int64(time.Since(start))/int64(c.to-c.from))
				close(c.done)
			}
		})
	}

	for done := 0; done < total; {
		c, ok := <-inOrder
		if !ok {
			return context.Cause(ctx)
		}
		if <-c.done; c.err != nil {
			return c.err
		}
		if err := emit(c.result); err != nil {
			return err
		}
		done = c.to
		progress.Report(ctx, done, total)
	}
	return nil
}

// deal cuts the rows into chunks, and sends each to both channels.
func deal[T any](ctx context.Context, total, cores int, rowTime *atomic.Int64, inOrder, toPlay chan<- *chunk[T]) {
	defer close(inOrder)
	defer close(toPlay)
	for from := 0; from < total; {
		// Chunks start small, until the time of a row is known, and end small,
		// so that the cores finish together.
		size := max(1, min(int(int64(chunkTime)/rowTime.Load()), maxChunk, from, (total-from)/(2*cores)))
		c := &chunk[T]{from: from, to: from + size, done: make(chan struct{})}
		select {
		case inOrder <- c:
			toPlay <- c // the players drain it even when ctx is done
		case <-ctx.Done():
			return
		}
		from = c.to
	}
}

func (p Plan[Row]) rows(ctx context.Context, player Player[Row], from, to, curves int) ([]Row, error) {
	rows := make([]Row, to-from)
	for i := range rows {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		board, rules := (from+i)/len(p.Rules), (from+i)%len(p.Rules)
		var err error
		if rows[i], err = player(ctx, board, rules, board < curves); err != nil {
			return nil, err
		}
	}
	return rows, nil
}
