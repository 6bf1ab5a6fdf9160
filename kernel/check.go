package kernel

import (
	"cmp"
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/judging"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Check judges a whole Go program, of which it uses the source, name and line.
//
// Where the go command is on PATH, the program is compiled, and may take limit
// in CPU time for each input. Elsewhere it is interpreted in a worker of its own,
// with more time and, unless the checker sets their number, fewer random inputs.
func Check(ctx context.Context, checker judge.Checker, program Cell, limit time.Duration) (*judge.Report, error) {
	source := solution.Source{Name: cmp.Or(program.Name, "main.go"), Line: max(program.Line, 1), Text: program.Source}
	return judging.Check(ctx, checker, solution.Go, source, limit)
}
