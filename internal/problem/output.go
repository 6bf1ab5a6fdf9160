package problem

import "context"

type answerSizeKey struct{}

// WithAnswerSize returns the context for a run whose right output has so many bytes.
func WithAnswerSize(ctx context.Context, size int) context.Context {
	return context.WithValue(ctx, answerSizeKey{}, size)
}

// OutputLimit returns the MiB of output after which a run is stopped. That leaves room for
// an answer that is spaced otherwise than the right one, or has more digits.
func OutputLimit(ctx context.Context) int {
	size, _ := ctx.Value(answerSizeKey{}).(int)
	return 1 + (4*size)>>20
}
