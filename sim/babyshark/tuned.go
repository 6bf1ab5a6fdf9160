package babyshark

import (
	"context"
	"sync"
)

// A solver times hunts with whichever tuned engine suits the board, and reuses
// its memory from one to the next.
type solver struct {
	bits  bitsEngine
	queue queueEngine
	times []int
}

// idle holds solvers between calls.
var idle = sync.Pool{New: func() any { return new(solver) }}

// hunt returns the time of each meal, from meal 0, valid until the next call.
func (s *solver) hunt(ctx context.Context, b Board) (times []int, err error) {
	s.times = append(s.times[:0], 0)
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case b.size <= maxBitsSize:
		s.times = s.bits.hunt(b, s.times)
	default:
		err = s.queue.hunt(ctx, b, func(meal record, _ int32) { s.times = append(s.times, meal.time) })
	}
	return s.times, err
}
