package magic

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

func timeBody(ctx context.Context, c call) error {
	// Any answer shows that the worker is up, so that its start is not timed.
	if _, err := supervisor.Ask[[]eval.Slow](ctx, c.supervisor, worker.ListSlow{}, c.out.Emit); err != nil {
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
	if err != nil {
		return err
	}
	slow, err := supervisor.Ask[[]eval.Slow](ctx, c.supervisor, worker.ListSlow{}, c.out.Emit)
	for _, line := range describeSlow(slow) {
		c.out.PrintLine(line)
	}
	return err
}

// mostSlowNames is how many functions are named for one reason.
const mostSlowNames = 10

// describeSlow returns a line for each reason why functions were left to yaegi.
func describeSlow(slow []eval.Slow) (lines []string) {
	names := map[string][]string{}
	for _, s := range slow {
		names[s.Reason] = append(names[s.Reason], s.Name)
	}
	for _, reason := range slices.Sorted(maps.Keys(names)) {
		list := names[reason]
		if more := len(list) - mostSlowNames; more > 0 {
			list = append(list[more:], fmt.Sprintf("and %d earlier ones", more))
		}
		lines = append(lines, fmt.Sprintf("Left to yaegi, which is slower, because %s: %s", reason, strings.Join(list, ", ")))
	}
	return lines
}
