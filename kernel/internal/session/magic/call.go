package magic

import (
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
