package kernel

import (
	"context"
	"go/parser"
	"go/token"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Check judges a whole Go program, of which it uses the source, name and line.
//
// Where the go command is on PATH, the program is compiled, and may take limit
// for each input. Elsewhere it is interpreted in a session of its own, with ten
// times the limit and, unless the checker sets their number, fewer random inputs.
func Check(ctx context.Context, checker judge.Checker, program Cell, limit time.Duration) (*judge.Report, error) {
	source := solution.Source{Name: program.Name, Line: max(program.Line, 1), Text: program.Source}
	if source.Name == "" {
		source.Name = "main.go"
	}
	if compiled, ok := solution.NewCompiled(source, limit); ok {
		defer compiled.Close()
		return checker.Run(ctx, compiled.Solve)
	}
	session, err := NewSession(Options{Display: display.Options{TextOnly: true}})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if checker.Random == 0 {
		checker.Random = interpretedRandom
	}
	return checker.Run(ctx, newInterpreted(session, source, limit).solve)
}

// check is the magic %%check. A verdict is the cell's output, never its failure,
// so that a notebook can show why a solution is wrong.
func (x *execution) check(ctx context.Context, c call) error {
	if len(c.args) != 1 {
		return x.magicErrorf(c, "%%%%check takes one problem: %s", catalog.Spellings())
	}
	if strings.TrimSpace(c.body) == "" {
		return x.magicErrorf(c, "%%%%check needs a whole Go program, with func main, on the lines after it")
	}
	program := Cell{Name: x.cell.Name, Source: c.body, Line: c.line + 1}
	if _, err := parser.ParseFile(token.NewFileSet(), "", c.body, parser.PackageClauseOnly); err != nil {
		program.Source, program.Line = "package main\n"+c.body, c.line
	}

	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(x.session.closed, cancel)()
	work = sim.WithProgress(work, func(done, total int) { x.setProgress(worker.Progress{Done: done, Total: total}) })

	report, err := Check(work, judge.Checker{Problem: c.args[0]}, program, solution.DefaultLimit)
	switch {
	case x.session.closed.Err() != nil:
		return ErrClosed
	case ctx.Err() != nil:
		return x.interrupted(ctx, kindInterrupted, "")
	case err != nil:
		return x.magicErrorf(c, "%v", err)
	}
	return x.showReport(report)
}

// showReport shows the right run of a failing input as a replay, whose text
// form is the report's steps.
func (x *execution) showReport(report *judge.Report) error {
	options := x.session.options.Display
	if report.Steps == "" || options.TextOnly {
		x.print(report.String() + "\n")
		return nil
	}
	x.print(report.Summary() + "\n")
	options.Warn = x.warn
	run, err := rightRun(report)
	if err != nil {
		return err
	}
	bundle, err := charts.Replay(run).Title("The right run").Display(options)
	if err != nil {
		return err
	}
	bundle.Forms[display.MIMEText] = []byte(report.Steps)
	x.emit(display.Data{Bundle: bundle})
	return nil
}

// rightRun plays the smallest failing input of a report.
func rightRun(report *judge.Report) (problem.Run, error) {
	p, _ := catalog.Find(report.Problem) // a report names a known problem
	boards, err := p.Simulation.NewReader(strings.NewReader(report.Smallest.Input), "")
	if err != nil {
		return nil, err
	}
	board, err := boards.ReadSole()
	if err != nil {
		return nil, err
	}
	return board.Play(), nil
}
