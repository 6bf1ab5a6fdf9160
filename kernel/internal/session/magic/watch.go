package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
)

// watch is the magic %%watch.
func watch(ctx context.Context, c call) error {
	spec, err := probe.ParseSpec(c.args)
	if err != nil {
		return c.errorf("%%%%watch: %v", err)
	}
	switch head, _, _ := firstLine(c.body); {
	case head == "":
		return c.errorf("%%%%watch needs some Go to run, on the lines after it")
	case head[0] == '%' && !isMainMarker(strings.Fields(head)[0]):
		return c.errorf("%%%%watch goes just above its Go: put %s before it", strings.Fields(head)[0])
	}
	c.cell.Watch = spec
	return c.runGo(ctx, c.body, c.line+1)
}
