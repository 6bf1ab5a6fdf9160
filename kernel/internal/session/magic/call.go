package magic

import (
	"context"
	"fmt"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// Output receives what a cell produces.
type Output interface {
	supervisor.Events
	// PrintLine writes text to standard output, on a line of its own.
	PrintLine(text string)
}

// An execution is one cell that is being run.
type execution struct {
	supervisor *supervisor.Supervisor
	cell       supervisor.Cell
	out        Output
	// refreshing says that %refresh is running it again.
	refreshing bool
}

// A call is one use of a magic.
type call struct {
	execution
	args []string
	line int    // the number of the magic's own line
	body string // of a %% magic; it starts on the next line
}

// print writes to the cell's standard output.
func (x execution) print(text string) { x.out.Emit(display.Stream{Text: text}) }

// errorf reports the wrong use of a magic, at its line.
func (c call) errorf(format string, args ...any) error {
	return supervisor.Errorf(supervisor.KindMagic, "%s:%d: %s", c.cell.Name, c.line, fmt.Sprintf(format, args...))
}

// whileOpen does a magic's work outside the worker, and stops it if the session is closed. Its error is the cell's.
func whileOpen[T any](ctx context.Context, c call, do func(context.Context) (T, error)) (T, error) {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.supervisor.Closed(), cancel)()
	result, err := do(work)
	switch {
	case c.supervisor.Closed().Err() != nil:
		return result, supervisor.ErrClosed
	case ctx.Err() != nil:
		return result, supervisor.Interrupted(ctx, c.cell.Name)
	case err != nil:
		return result, c.errorf("%v", err)
	}
	return result, nil
}
