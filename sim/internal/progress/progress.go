// Package progress carries a progress hook in a context.
package progress

import "context"

type key struct{}

// With returns a context that carries report.
func With(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, key{}, report)
}

// Report calls the hook that ctx carries, if any.
func Report(ctx context.Context, done, total int) {
	if report, _ := ctx.Value(key{}).(func(done, total int)); report != nil {
		report(done, total)
	}
}
