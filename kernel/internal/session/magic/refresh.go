package magic

import (
	"context"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// refresh is the magic %refresh. It reruns the cells that the user was last told to, or else
// those of every stale value.
func refresh(ctx context.Context, c call) error {
	if c.refreshing {
		return nil
	}
	if c.cell.Tracking != eval.TellAll {
		c.out.PrintLine("There is nothing to refresh, as the cells have run in order.")
		return nil
	}
	ids := c.supervisor.TakeAdvice()
	if len(ids) == 0 {
		stale, err := supervisor.Ask[eval.Note](ctx, c.supervisor, worker.ListStale{}, c.out.Emit)
		if err != nil {
			return err
		}
		ids = stale.Rerun
	}
	if len(ids) == 0 {
		c.out.PrintLine("Every value is up to date.")
	}
	defer c.supervisor.SetNextStdin(c.supervisor.NextStdin())
	for _, id := range ids {
		earlier, known := c.supervisor.Recall(id)
		if !known || id == c.cell.Origin.ID {
			continue
		}
		earlier.Origin.Run, earlier.Stdin = c.supervisor.NextRun(), c.cell.Stdin
		c.supervisor.SetNextStdin(earlier.Input)
		c.out.PrintLine("Rerunning " + earlier.Origin.Name + ": " + earlier.Origin.FirstLine)
		if err := (execution{c.supervisor, earlier.Cell, noResult{c.out}, true}).runWhole(ctx); err != nil {
			return err
		}
	}
	return nil
}

// noResult shows another cell's result as a plain display.
type noResult struct{ Output }

func (o noResult) Emit(output display.Output) {
	if data, ok := output.(display.Data); ok {
		data.Result = false
		output = data
	}
	o.Output.Emit(output)
}
