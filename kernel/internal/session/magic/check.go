package magic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// checkOptions are the options of %check and %%check.
type checkOptions struct {
	solution.Options
	problem string        // a variable, a number, a name or a notebook; "" if the options are one
	expect  judge.Verdict // "" for any
}

// whatProblems says what the magics take for a problem.
const whatProblems = "a variable of type judge.Problem, a notebook, or one that sharkbook problems lists, such as 16236"

// checkBody is the magic %%check.
func checkBody(ctx context.Context, c call) error {
	options, files, err := c.parseCheck()
	switch {
	case err != nil:
		return err
	case options.problem == "" && !options.DefineProblem() || len(files) > 0:
		return c.errorf("%%%%check takes one problem: %s", whatProblems)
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
	if options.problem == "" && !options.DefineProblem() || len(files) > 1 {
		return c.errorf("%%check takes a problem (%s), and then a file unless it is to judge the cells above", whatProblems)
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
		return c.errorf("%%check cannot build %s: it takes %s; for another language, see sharkbook check --help", files[0], solution.Extensions())
	}
	text, err := c.readSolution(files[0])
	if err != nil {
		return err
	}
	return c.judge(ctx, options, language, solution.Source{Name: filepath.Base(files[0]), Line: 1, Text: text})
}

// parseCheck returns the options, with the problem, and the words after the problem.
func (c call) parseCheck() (o checkOptions, files []string, err error) {
	o.Lang, o.Dir, o.Follow = c.supervisor.Options().Lang, c.supervisor.Options().Dir, c.out.Follow
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.AddFlags(flags)
	flags.Func("expect", "", func(text string) error {
		o.expect = judge.Verdict(strings.ToUpper(text))
		if !slices.Contains([]judge.Verdict{judge.AC, judge.WA, judge.RE, judge.TLE, judge.MLE, judge.CE}, o.expect) {
			return errors.New("want AC, WA, RE, TLE, MLE or CE")
		}
		return nil
	})
	if err := flags.Parse(c.args); err != nil {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		return o, nil, c.errorf("%v (the options are %s)", err, strings.Join(names, ", "))
	}
	files = flags.Args()
	if _, isSolution := solution.LanguageOf(flags.Arg(0)); len(files) > 1 || len(files) == 1 && !isSolution {
		o.problem, files = files[0], files[1:]
	}
	if err := o.Validate(o.problem != ""); err != nil {
		return o, nil, c.errorf("%v", err)
	}
	return o, files, nil
}

// judge checks a solution and shows the report. A verdict fails the cell only if
// another was expected, so that a notebook can show why a solution is wrong.
func (c call) judge(ctx context.Context, o checkOptions, language *solution.Language, source solution.Source) error {
	report, err := whileOpen(ctx, c, func(ctx context.Context) (*judge.Report, error) {
		return c.checkSource(sim.WithProgress(ctx, c.out.Progress), o, language, source)
	})
	if err != nil {
		return err
	}
	display := c.cell.Display
	display.Warn = c.out.Warn
	if err := showReport(report, o.Lang, display, c.out.Emit); err != nil {
		return err
	}
	if notice, err := o.SaveCases(report); err != nil {
		return c.errorf("%v", err)
	} else if notice != "" {
		c.out.PrintLine(notice)
	}
	if o.expect != "" && report.Verdict != o.expect {
		headline, _, _ := strings.Cut(report.Summary(), "\n")
		return c.errorf("expected the verdict %s, but got %s", o.expect, headline)
	}
	return nil
}

// openProblem returns the problem that the options name, which is zero if they name none.
func (c call) openProblem(ctx context.Context, o checkOptions) (p judge.Problem, release func(), err error) {
	if o.problem == "" {
		return p, func() {}, nil
	}
	names, err := supervisor.Ask[[]eval.Name](ctx, c.supervisor, worker.Names{Of: o.problem}, c.out.Emit)
	if err != nil {
		return p, nil, err
	}
	i := slices.IndexFunc(names, func(n eval.Name) bool { return n.Name == o.problem })
	_, isListed := problems.Find(o.problem)
	_, notNotebook := document.FormOf(o.problem)
	switch {
	case i >= 0 && strings.TrimPrefix(names[i].Type, "*") == worker.ProblemType:
	case isListed || notNotebook == nil:
		return ProblemOpener{c.supervisor.Options(), o.Patience(), c.out.Follow}.Open(ctx, o.problem)
	case i >= 0:
		return p, nil, fmt.Errorf("%s is a %s of type %s, and no %s", o.problem, names[i].Kind, names[i].Type, worker.ProblemType)
	default:
		return p, nil, fmt.Errorf("unknown problem %q: use %s", o.problem, whatProblems)
	}
	// A cell reads the variable, so that it is refused, or noted, as any other use would be.
	read := c.cell
	read.Source, read.Line, read.Included = "_ = "+o.problem, c.line, true
	if err := c.supervisor.Run(ctx, read, c.out); err != nil {
		return p, nil, err
	}
	remote := newRemoteProblem(ctx, o.problem, o.Patience(), c.supervisor)
	if p, err = remote.problem(); err != nil {
		remote.close()
	}
	return p, remote.close, err
}

// checkSource interprets Go, in a worker of its own, if the go command is not on PATH.
func (c call) checkSource(ctx context.Context, o checkOptions, language *solution.Language, source solution.Source) (*judge.Report, error) {
	problem, releaseProblem, err := c.openProblem(ctx, o)
	if err != nil {
		return nil, err
	}
	defer releaseProblem()
	checker, release, err := o.Checker(ctx, problem)
	if err != nil {
		return nil, err
	}
	defer release()
	program, err := solution.New(language, source, o.TimeLimit)
	if err == nil {
		return program.Check(ctx, checker)
	}
	if language != solution.Go {
		return nil, err
	}
	sup, err := supervisor.New(c.supervisor.Options())
	if err != nil {
		return nil, err
	}
	defer sup.Close()
	return checker.Run(ctx, Interpret(sup, source, cmp.Or(o.TimeLimit, problem.TimeLimit)))
}
