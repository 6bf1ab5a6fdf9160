// Package runner runs a whole notebook in a new kernel session, honouring its
// tags and parameters.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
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
}

// Run runs the code cells in order, and replaces their outputs. On the way it
// evaluates the inline expressions of prose. If either stops the run, the error
// is a [*kernel.Error], and a code cell has it as its last output too.
func Run(ctx context.Context, n *document.Notebook, options Options) error {
	if language := n.Language(); language != "go" {
		return fmt.Errorf("%s is a %s notebook; only Go can be run", options.File, language)
	}
	dir := filepath.Dir(options.File)
	if n.Program {
		dir = ""
	}
	session, err := kernel.NewSession(kernel.Options{
		Display: options.Display, Dir: dir, NoOutputLimit: options.Emit != nil, Follow: options.Follow,
		Lang: string(cmp.Or(options.Lang, n.Header().Lang)), ModuleSource: options.ModuleSource,
	})
	if err != nil {
		return err
	}
	defer session.Close()

	r := &run{Options: options, session: session, recorder: newRecorder()}
	return r.cells(ctx, n)
}

type run struct {
	Options
	session  *kernel.Session
	recorder *recorder
}

func (r *run) cells(ctx context.Context, n *document.Notebook) error {
	for _, c := range n.Cells {
		c.Count, c.Outputs, c.Values = 0, nil, nil
	}
	defer r.recorder.finish(n.Cells)

	if err := r.session.Prepare(ctx, sources(n), r.Status); err != nil {
		return err
	}
	count, number := 0, 0
	for _, c := range n.Cells {
		if c.Kind == document.Prose && !c.HasTag(document.TagSkip) {
			if err := r.prose(ctx, c); err != nil {
				return err
			}
		}
		if c.Kind != document.Code {
			continue
		}
		if !c.HasTag(document.TagInjected) {
			number++
		}
		if c.HasTag(document.TagSkip) {
			continue
		}
		count++
		c.Count = count
		err := r.cell(ctx, c, r.cellName(n, c, number))
		if err == nil {
			continue
		}
		if failure, ok := errors.AsType[*kernel.Error](err); ok {
			r.recorder.fail(failure)
		}
		if err := r.failed(ctx, c, err); err != nil {
			return err
		}
	}
	return nil
}

// sources returns the code of the cells that will run.
func sources(n *document.Notebook) (code []string) {
	for _, c := range n.Cells {
		if c.Kind == document.Code && !c.HasTag(document.TagSkip) {
			code = append(code, c.Code())
		}
	}
	return code
}

// failed returns the error of a cell, or nil if the run goes on after it.
func (r *run) failed(ctx context.Context, c *document.Cell, err error) error {
	_, inCell := errors.AsType[*kernel.Error](err)
	if !inCell || ctx.Err() != nil || !r.AllowErrors && !c.HasTag(document.TagRaises) {
		return err
	}
	if r.Failed != nil {
		r.Failed(err)
	}
	return nil
}

func (r *run) cell(ctx context.Context, c *document.Cell, name string) error {
	r.recorder.start(c)
	emit := r.Emit
	if emit == nil {
		emit = r.recorder.record
	}
	return r.execute(ctx, kernel.Cell{Source: c.Code(), Name: name, Line: c.Line, Stdin: r.Stdin, Progress: r.Progress, Hold: &kernel.Hold{}}, emit)
}

func (r *run) execute(ctx context.Context, cell kernel.Cell, emit func(display.Output)) error {
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("timed out after %v", r.Timeout))
		defer cancel()
	}
	return r.session.Execute(ctx, cell, emit)
}

// cellName is what errors put before a line number. In a text file that number
// is the file's, so the name ends with the file's, for editors to follow.
func (r *run) cellName(n *document.Notebook, c *document.Cell, number int) string {
	switch {
	case n.Program:
		return filepath.Base(r.File)
	case c.Line > 0:
		return fmt.Sprintf("cell %d, %s", number, filepath.Base(r.File))
	case c.HasTag(document.TagInjected):
		return "injected parameters"
	default:
		return fmt.Sprintf("cell %d", number)
	}
}
