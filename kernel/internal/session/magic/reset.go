package magic

import "context"

func reset(_ context.Context, c call) error {
	if c.refreshing { // which is to lose nothing
		return nil
	}
	return c.supervisor.Reset()
}
