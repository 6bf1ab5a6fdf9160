package magic

import (
	"context"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

func who(ctx context.Context, c call) error {
	names, err := supervisor.Ask[[]eval.Name](ctx, c.supervisor, worker.Names{}, c.out.Emit)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		c.print("Nothing is declared.\n")
		return nil
	}
	rows := lists.Map(names, func(n eval.Name) string { return n.Kind + "\t" + n.Name + "\t" + n.Type })
	c.print(columns(rows))
	return nil
}
