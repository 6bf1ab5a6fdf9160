package magic

import (
	"context"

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
	var rows []string
	for _, n := range names {
		rows = append(rows, n.Kind+"\t"+n.Name+"\t"+n.Type)
	}
	c.print(columns(rows))
	return nil
}
