package magic

import "context"

func reset(_ context.Context, c call) error { return c.supervisor.Reset() }
