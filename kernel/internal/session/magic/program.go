package magic

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// assemble returns the program that the cells so far make up. With asShown, it must be
// one that the notebook has run.
func (c call) assemble(ctx context.Context, asShown bool) (program.Program, error) {
	a, err := supervisor.Ask[program.Assembly](ctx, c.supervisor, worker.Assemble{}, c.out.Emit)
	if err != nil {
		return program.Program{}, err
	}
	if asShown && a.Unrun != "" && len(a.Programs) > 0 {
		return program.Program{}, c.errorf("%s; run it, so that the notebook shows what the file prints", a.Unrun)
	}
	for _, p := range a.Programs {
		if p.Comparison == nil || !asShown && !p.Guessed || c.printsTheSame(ctx, p) {
			return p, nil
		}
		if ctx.Err() != nil {
			return program.Program{}, supervisor.Interrupted(ctx, c.cell.Name)
		}
	}
	return program.Program{}, c.errorf("%s", cmp.Or(a.Failure, "the cells cannot be made one program; please report it"))
}

// printsTheSame runs a program in a worker of its own, and compares it with the notebook's run.
func (c call) printsTheSame(ctx context.Context, p program.Program) bool {
	const patience, slack = time.Minute, 10 // without some set-up, it may never end
	ctx, cancel := context.WithTimeout(ctx, patience+slack*p.Comparison.Took)
	defer cancel()
	defer context.AfterFunc(c.supervisor.Closed(), cancel)()
	other, err := supervisor.New(c.supervisor.Options())
	if err != nil {
		return false
	}
	defer other.Close()
	if other.Run(ctx, supervisor.Cell{Name: c.cell.Name, Source: p.Text, Stdin: bytes.NewReader(p.Comparison.Input)}, supervisor.Discard{}) != nil {
		return false
	}
	run, err := supervisor.Ask[program.Run](ctx, other, worker.LastMain{}, supervisor.Discard{}.Emit)
	return err == nil && run.Printed == p.Comparison.Printed
}

// cellMarker matches the line that starts a cell in a notebook that is saved as Go.
var cellMarker = text.LazyRegexp(`(?m)^//\s*%%`)

// writeProgram is the magic %program.
func writeProgram(ctx context.Context, c call) error {
	if len(c.args) != 1 || filepath.Ext(c.args[0]) != ".go" {
		return c.errorf("%%program takes the name of one file to write, which ends in .go")
	}
	name := c.args[0]
	p, err := c.assemble(ctx, true)
	if err != nil {
		return err
	}
	path, err := c.path(name)
	if err != nil {
		return c.errorf("%v", err)
	}
	// A file that is up to date is left alone, or a preview that follows it would never rest.
	if old, _ := solution.ReadFile(path, textfile.Encoding{}); old != p.Text {
		if cellMarker().MatchString(old) {
			return c.errorf("%s is a notebook, and would be lost; choose another name", name)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return c.errorf("cannot write %s: %v", name, err)
		}
		backup, err := wholefile.FromCell().Write(path, []byte(p.Text))
		if backup != "" {
			c.out.Warn(wholefile.BackupNotice(name, filepath.Base(backup)))
		}
		if err != nil {
			return c.errorf("%v", err)
		}
	}
	c.out.Follow(path) // so that it is written again if it goes
	c.out.PrintLine(fmt.Sprintf(c.supervisor.Options().Lang.Text("Wrote %s: %d lines."), name, strings.Count(p.Text, "\n")))
	return nil
}
