package magic

import "context"

// compileBody is the magic %%compile.
func compileBody(ctx context.Context, c call) error {
	c.cell.Compile = true
	return c.run(ctx, c.body, c.line+1)
}
