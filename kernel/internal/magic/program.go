package magic

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/lazyregexp"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/internal/program"
)

// assemble returns the program that the cells so far make up.
func (c call) assemble() (program.Program, error) {
	var cells []program.Cell
	for _, ran := range c.worker.History() {
		cells = append(cells, program.Cell{Name: ran.Name, Source: ran.Source, Line: ran.Line})
	}
	p, err := program.Assemble(cells)
	if err != nil {
		return p, c.errorf("%v", err)
	}
	for _, warning := range p.Warnings {
		c.out.Warn(warning)
	}
	return p, nil
}

// cellMarker matches the line that starts a cell in a notebook that is saved as Go.
var cellMarker = lazyregexp.New(`(?m)^//\s*%%`)

// writeProgram is the magic %program.
func writeProgram(_ context.Context, c call) error {
	if len(c.args) != 1 || filepath.Ext(c.args[0]) != ".go" {
		return c.errorf("%%program takes the name of one file to write, which ends in .go")
	}
	name := c.args[0]
	p, err := c.assemble()
	if err != nil {
		return err
	}
	path, err := c.path(name)
	if err != nil {
		return c.errorf("%v", err)
	}
	// A file that is up to date is left alone, or a preview that follows it would never rest.
	if old, _ := textfile.ReadCode(path, textfile.Encoding{}); old != p.Text {
		if cellMarker().MatchString(old) {
			return c.errorf("%s is a notebook, and would be lost; choose another name", name)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return c.errorf("cannot write %s: %v", name, err)
		}
		backup, err := wholefile.WriteWithBackup(path, []byte(p.Text))
		if backup != "" {
			c.out.Warn(wholefile.BackupNotice(name, filepath.Base(backup)))
		}
		if err != nil {
			return c.errorf("%v", err)
		}
	}
	c.out.PrintLine(fmt.Sprintf(c.cell.Lang.Text("Wrote %s: %d lines."), name, strings.Count(p.Text, "\n")))
	return nil
}
