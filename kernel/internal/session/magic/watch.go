package magic

import (
	"context"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
)

// watch is the magic %%watch.
func watch(ctx context.Context, c call) error {
	spec, err := probe.ParseSpec(c.args)
	if err != nil {
		return c.errorf("%%%%watch: %v", err)
	}
	if head, _, _ := firstLine(c.body); head == "" {
		return c.errorf("%%%%watch needs some Go to run, on the lines after it")
	}
	c.cell.Watch = spec
	return c.runGo(ctx, c.body, c.line+1)
}
