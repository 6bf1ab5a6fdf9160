package magic

import (
	"context"
	"go/parser"
	"go/token"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/kernel/internal/judging"
	"github.com/sharkbook-go/sharkbook/kernel/internal/supervisor"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// checkBody is the magic %%check. A verdict is the cell's output, never its failure,
// so that a notebook can show why a solution is wrong.
func checkBody(ctx context.Context, c call) error {
	if len(c.args) != 1 {
		return c.errorf("%%%%check takes one problem: %s", catalog.Spellings())
	}
	if strings.TrimSpace(c.body) == "" {
		return c.errorf("%%%%check needs a whole Go program, with func main, on the lines after it")
	}
	program := judging.Source{Name: c.cell.Name, Text: c.body, Line: c.line + 1}
	if _, err := parser.ParseFile(token.NewFileSet(), "", c.body, parser.PackageClauseOnly); err != nil {
		program.Text, program.Line = "package main\n"+c.body, c.line
	}

	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.worker.Closed(), cancel)()
	work = sim.WithProgress(work, c.out.Progress)

	report, err := judging.CheckGo(work, judge.Checker{Problem: c.args[0]}, program, 0)
	switch {
	case c.worker.Closed().Err() != nil:
		return supervisor.ErrClosed
	case ctx.Err() != nil:
		return supervisor.Interrupted(ctx, c.cell.Name)
	case err != nil:
		return c.errorf("%v", err)
	}
	options := c.cell.Display
	options.Warn = c.out.Warn
	return judging.Show(report, options, c.out.Emit)
}
