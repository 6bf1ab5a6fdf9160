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

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

const (
	maxRules    = text.MaxCombinations
	maxKeptRows = 1_000_000
	// maxCurves bounds the rows that keep a curve over time for Bands.
	maxCurves = 20_000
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
		validate.Range("the number of sets of rules", rules, 1, maxRules),
		validate.Range("the number of boards", boards, 1, limit/max(rules, 1)),
		validate.Range("the number of the first board", first, 0, limit),
	)
}

// CheckOneBoard fails if a sweep of one given board also describes random ones.
// With policies, which may use chance, it can be played many times from a seed.
func CheckOneBoard(boards, seed, first, size int, hasPolicies bool) error {
	switch {
	case hasPolicies && size != 0:
		return validate.Errorf("a sweep of one Board takes no Size, which describes random boards")
	case !hasPolicies && (boards != 0 || seed != 0 || first != 0 || size != 0):
		return validate.Errorf("a sweep of one Board takes no Boards, Seed, First or Size, which describe random boards")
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
		return nil, validate.Errorf("a sweep can keep at most %d rows, not %d; WriteCSV has no such limit", maxKeptRows, total)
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
	return r, nil
}

// WriteCSV plays the sweep and writes its rows as they come.
func (p Plan[Row]) WriteCSV(ctx context.Context, w io.Writer) error {
	encode := func(rows []Row, first bool) ([]byte, error) {
		csv := bytes.NewBuffer(make([]byte, 0, 64*len(rows)))
		err := newTable(rows).WriteCSV(csv)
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

// play plays every row, with curves for so many boards. It calls finish on each
// chunk of rows, in parallel, and then emit on what finish returns, in order.
func play[Row, T any](ctx context.Context, p Plan[Row], curves int, finish func(rows []Row, first bool) (T, error), emit func(T) error) error {
	newWorker := func() parallel.Worker[T] {
		player := p.NewPlayer()
		return func(ctx context.Context, from, to int) (result T, err error) {
			rows, err := p.rows(ctx, player, from, to, curves)
			if err != nil {
				return result, err
			}
			return finish(rows, from == 0)
		}
	}
	return parallel.Run(ctx, p.Boards*len(p.Rules), newWorker, emit)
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
