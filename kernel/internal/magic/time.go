package magic

import (
	"context"
	"fmt"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
)

func timeBody(ctx context.Context, c call) error {
	// Any answer shows that the worker is up, so that its start is not timed.
	if _, err := supervisor.Ask[[]eval.Name](ctx, c.worker, worker.Names{}, c.out.Emit); err != nil {
		return err
	}
	start := time.Now()
	err := c.run(ctx, c.body, c.line+1)
	elapsed := time.Since(start)
	unit := time.Nanosecond
	for elapsed >= 1000*unit && unit < time.Second {
		unit *= 10
	}
	c.out.PrintLine(fmt.Sprint("Wall time: ", elapsed.Round(unit)))
	return err
}
