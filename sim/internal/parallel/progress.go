package parallel

import "context"

type progressKey struct{}

// WithProgress returns a context that carries report.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// ReportProgress calls the hook that ctx carries, if any.
func ReportProgress(ctx context.Context, done, total int) {
	if report, _ := ctx.Value(progressKey{}).(func(done, total int)); report != nil {
		report(done, total)
	}
}
