package magic

import (
	"context"
	"strings"
)

func stdin(_ context.Context, c call) error {
	text := c.body
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n" // editors drop a cell's last newline
	}
	c.supervisor.SetNextStdin(&text)
	return nil
}
