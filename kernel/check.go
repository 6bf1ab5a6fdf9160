package kernel

import (
	"cmp"
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/judging"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Check judges a whole Go program, of which it uses the source, name and line.
//
// Where the go command is on PATH, the program is compiled, and may take limit
// for each input. Elsewhere it is interpreted in a session of its own, with ten
// times the limit and, unless the checker sets their number, fewer random inputs.
func Check(ctx context.Context, checker judge.Checker, program Cell, limit time.Duration) (*judge.Report, error) {
	return judging.Check(ctx, checker, judging.Source{Name: cmp.Or(program.Name, "main.go"), Line: max(program.Line, 1), Text: program.Source}, limit)
}
