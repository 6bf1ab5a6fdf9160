package magic

import (
	"context"
	"errors"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// checkOptions are the options of %check and %%check.
type checkOptions struct {
	checker judge.Checker
	limit   time.Duration // 0 for the language's
	expect  judge.Verdict // "" for any
}

// checkBody is the magic %%check.
func checkBody(ctx context.Context, c call) error {
	options, files, err := c.parseCheck()
	switch {
	case err != nil:
		return err
	case options.checker.Problem == "" || len(files) > 0:
		return c.errorf("%%%%check takes one problem: %s", catalog.Spellings())
	case strings.TrimSpace(c.body) == "":
		return c.errorf("%%%%check needs a whole Go program, with func main, on the lines after it")
	}
	source := solution.Source{Name: c.cell.Name, Text: c.body, Line: c.line + 1}
	if _, err := parser.ParseFile(token.NewFileSet(), "", c.body, parser.PackageClauseOnly); err != nil {
		source.Text, source.Line = "package main\n"+c.body, c.line
	}
	return c.judge(ctx, options, solution.Go, source)
}

// check is the magic %check.
func check(ctx context.Context, c call) error {
	options, files, err := c.parseCheck()
	if err != nil {
		return err
	}
	if _, ok := catalog.Find(options.checker.Problem); !ok || len(files) > 1 {
		return c.errorf("%%check takes a problem (%s), and then a file unless it is to judge the cells above", catalog.Spellings())
	}
	if len(files) == 0 {
		program, err := c.assemble(ctx, false)
		if err != nil {
			return err
		}
		return c.judge(ctx, options, solution.Go, solution.Source{Name: c.cell.Name, Line: 1, Text: program.Located})
	}
	language, ok := solution.LanguageOf(files[0])
	if !ok {
		return c.errorf("%%check cannot build %s: it takes %s", files[0], solution.Extensions())
	}
	text, err := c.readSolution(files[0])
	if err != nil {
		return err
	}
	return c.judge(ctx, options, language, solution.Source{Name: filepath.Base(files[0]), Line: 1, Text: text})
}

// parseCheck returns the options, with the problem, and the words after the problem.
func (c call) parseCheck() (o checkOptions, files []string, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("seed", "", func(text string) (err error) {
		if o.checker.Seed, err = strconv.Atoi(text); err != nil {
			return errors.New("want a whole number, in digits")
		}
		return nil
	})
	flags.Func("time-limit", "", func(text string) (err error) {
		o.limit, err = solution.ParseLimit(text)
		return err
	})
	flags.Func("expect", "", func(text string) error {
		o.expect = judge.Verdict(strings.ToUpper(text))
		if !slices.Contains([]judge.Verdict{judge.AC, judge.WA, judge.RE, judge.TLE, judge.CE}, o.expect) {
			return errors.New("want AC, WA, RE, TLE or CE")
		}
		return nil
	})
	if err := flags.Parse(c.args); err != nil {
		return o, nil, c.errorf("%v (the options are --expect VERDICT, --seed N and --time-limit TIME)", err)
	}
	if flags.NArg() > 0 {
		o.checker.Problem, files = flags.Arg(0), flags.Args()[1:]
	}
	return o, files, nil
}

// judge checks a solution and shows the report. A verdict fails the cell only if
// another was expected, so that a notebook can show why a solution is wrong.
func (c call) judge(ctx context.Context, o checkOptions, language *solution.Language, source solution.Source) error {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.supervisor.Closed(), cancel)()

	o.checker.Lang = string(c.supervisor.Options().Lang)
	report, err := c.checkSource(sim.WithProgress(work, c.out.Progress), o, language, source)
	switch {
	case c.supervisor.Closed().Err() != nil:
		return supervisor.ErrClosed
	case ctx.Err() != nil:
		return supervisor.Interrupted(ctx, c.cell.Name)
	case err != nil:
		return c.errorf("%v", err)
	}
	display := c.cell.Display
	display.Warn = c.out.Warn
	if err := showReport(report, c.supervisor.Options().Lang, display, c.out.Emit); err != nil {
		return err
	}
	if o.expect != "" && report.Verdict != o.expect {
		headline, _, _ := strings.Cut(report.Summary(), "\n")
		return c.errorf("expected the verdict %s, but got %s", o.expect, headline)
	}
	return nil
}

// checkSource interprets Go, in a worker of its own, if the go command is not on PATH.
func (c call) checkSource(ctx context.Context, o checkOptions, language *solution.Language, source solution.Source) (*judge.Report, error) {
	program, err := solution.New(language, source, o.limit)
	if err == nil {
		return program.Check(ctx, o.checker)
	}
	if language != solution.Go {
		return nil, err
	}
	sup, err := supervisor.New(c.supervisor.Options())
	if err != nil {
		return nil, err
	}
	defer sup.Close()
	return o.checker.Run(ctx, Interpret(sup, source, o.limit))
}
