package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
)

type row struct {
	Board, Rules int
	Huge         *big.Int
}

// plan returns a sweep whose rows are their own numbers. It calls hook for each.
func plan(boards int, hook func(ctx context.Context, board int) error) Plan[row] {
	player := func(ctx context.Context, board, rules int, _ bool) (row, error) {
		return row{board, rules, new(big.Int).Lsh(big.NewInt(int64(board)), 70)}, hook(ctx, board)
	}
	return Plan[row]{boards, []string{"a", "b"}, func() Player[row] { return player }}
}

func succeed(context.Context, int) error { return nil }

func TestOrderOnAnyCores(t *testing.T) {
	const boards = 5000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		last := 0
		ctx := sim.WithProgress(t.Context(), func(done, total int) {
			if done <= last || total != 2*boards {
				t.Errorf("progress %d of %d after %d", done, total, last)
			}
			last = done
		})
		results, err := plan(boards, succeed).Run(ctx)
		if err != nil || last != 2*boards {
			t.Fatalf("got %v after %d rows", err, last)
		}
		for i, r := range results.Rows {
			if r.Board != i/2 || r.Rules != i%2 {
				t.Fatalf("on %d cores, row %d is %v", cores, i, r)
			}
		}
		var kept, streamed strings.Builder
		testenv.Must(t, errors.Join(results.Table().WriteCSV(&kept), plan(boards, succeed).WriteCSV(t.Context(), &streamed)))
		if kept.String() != streamed.String() {
			t.Errorf("on %d cores, the streamed CSV differs from the table's", cores)
		}
	}
}

func TestCancelReachesARowInPlay(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	err := plan(1e9, func(ctx context.Context, board int) error {
		if board < 100 {
			return nil
		}
		cancel(cause)
		<-ctx.Done()
		return context.Cause(ctx)
	}).WriteCSV(ctx, io.Discard)
	if !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func TestStalledWriterHoldsTheSweepBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var played atomic.Int64
		reader, writer := io.Pipe()
		done := make(chan error)
		go func() {
			done <- plan(1e6, func(context.Context, int) error { played.Add(1); return nil }).WriteCSV(t.Context(), writer)
		}()
		synctest.Wait()
		if limit := int64(10 * runtime.GOMAXPROCS(0) * parallel.MaxChunk); played.Load() > limit {
			t.Errorf("%d rows were played ahead of the writer, more than %d", played.Load(), limit)
		}
		reader.Close()
		if err := <-done; !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	})
}

func TestSummary(t *testing.T) {
	results, err := plan(4, succeed).Run(t.Context())
	testenv.Must(t, err)
	summary := results.Summary("Board", "Huge")
	testenv.Equal(t, fmt.Sprint(summary.Texts("rules"), summary.Texts("n"), summary.Texts("q1")), "[a a b b] [4 4 4 4] [0.75 885443715538058477568 0.75 885443715538058477568]")
}

func TestBandSaysWhenItLeavesBoardsOut(t *testing.T) {
	results, err := plan(maxCurves, succeed).Run(t.Context())
	testenv.Must(t, err)
	band := results.Bands(sim.Band{}, 0, 1, []int{0}, func(r *row, _ int, n *big.Int) { n.SetInt64(int64(r.Board)) })[1]
	if band.Label != "b (first 10000 boards)" || band.High[0] != 9999 {
		t.Errorf("got %+v", band)
	}
}

func TestPointsAreWholeUpToALimit(t *testing.T) {
	for _, c := range []struct{ last, rows, want int }{
		{0, 1, 1}, {5000, 1000, 5001}, {10_000, 800, 10_001}, {50_000, 1, 10_001}, {5000, 4000, 2001}, {5000, 1e9, 401},
	} {
		if points := Points(c.last, c.rows, 0); len(points) != c.want || points[0] != 0 || points[c.want-1] != c.last {
			t.Errorf("%+v: got %d points", c, len(points))
		}
	}
}
