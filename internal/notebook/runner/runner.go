// Package runner runs a whole notebook, honouring its tags and parameters: once with
// [Run], or again after each edit with a [Live].
package runner

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// Options configure a run.
type Options struct {
	// File is the notebook's file. Errors name it, and cells run in its folder,
	// as in Jupyter. A plain program runs in the current one, as with go run.
	File    string
	Display display.Options
	// Lang, if not "", overrides the language in the notebook's header.
	Lang i18n.Lang
	// EverySetting runs the function of each display.Explore at all its settings, for a
	// report that [Run] makes. It needs Display.Explore to be [display.ExploreInOrder].
	EverySetting bool
	// AllowErrors goes on after a cell that fails.
	AllowErrors bool
	// Timeout limits each cell, if it is not 0.
	Timeout time.Duration
	Stdin   io.Reader
	// Emit, if not nil, receives the outputs, which are then not kept, and so
	// are never cut.
	Emit func(display.Output)
	// Failed, if not nil, is told of each failure that the run goes on after.
	Failed func(error)
	// Progress, if not nil, is told how far a long sweep has come.
	Progress func(done, total int)
	// Status, if not nil, is told how the build of a worker with other packages is going.
	Status func(line string)
	// Follow, if not nil, is told of each file that a magic reads.
	Follow func(path string)
	// ModuleSource is as in [kernel.Options].
	ModuleSource fs.FS
	// InProcess and Record are too. With InProcess, cells run in the current folder.
	InProcess bool
	Record    []byte
	// Changed, if not nil, is called whenever [Live.Snapshot] has something new to
	// show, on any goroutine. The cell waits until it returns.
	Changed func()
}

// Run runs the code cells in order in a new session, and replaces their outputs. On the
// way it evaluates the inline expressions of prose. If either stops the run, the error
// is a [*kernel.Error], and a code cell has it as its last output too.
func Run(ctx context.Context, n *document.Notebook, options Options) error {
	l := NewLive(options)
	l.once = true
	defer l.Close()
	return l.Update(ctx, n)
}
