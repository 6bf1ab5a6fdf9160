package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

type checkFlags struct {
	solution.Options
	json bool
}

func newCheck(source fs.FS) *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PROBLEM] (FILE | -- COMMAND...)",
		Short: "Judge a solution, and say why it is wrong",
		Long: `Run a solution on a problem's samples, edge cases and random inputs. If one
fails, show a small input that fails too, and the right run of it step by step.
If the solution prints its grid to standard error after each step, show the
first step that is wrong.

PROBLEM is one that "sharkbook problems" lists, or a notebook that defines a
judge.Problem. With none, give --cases, or --against and --gen.

FILE (` + solution.Extensions() + `) is built with the tools on PATH.
Go is interpreted if there is no go command. For any other language, give the
command that runs your solution. It gets each input on standard input.

The verdict is AC, WA, RE, TLE, MLE, CE or inconclusive. Only AC has exit status 0.`,
		Example: `  sharkbook check 16236 main.go
  sharkbook check peaks.md main.cpp --save tests
  sharkbook check main.cpp --cases tests
  sharkbook check main.cpp --against slow.py --gen gen.py
  sharkbook check 23290 --time-limit 8s -- pypy3 main.py`,
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := parseCheckArgs(args, cmd.ArgsLenAtDash(), &flags.Options)
			if err != nil {
				return usageError{err}
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			return runCheck(ctx, cmd, target, flags, source)
		},
	}
	flags.AddFlags(cmd.Flags())
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object: verdict, input, want, got, mistake, step")
	registerLang(cmd, &flags.Lang, "write the report")
	registerEncoding(cmd, &flags.Encoding)
	return cmd
}

// A checkTarget is what the arguments of check name.
type checkTarget struct {
	problem string   // or "", if the options are one
	file    string   // the solution,
	command []string // unless it is this
}

// parseCheckArgs reads the arguments, of which those from dash on, unless that is -1, follow "--".
func parseCheckArgs(args []string, dash int, options *solution.Options) (t checkTarget, err error) {
	if dash >= 0 {
		args, t.command = args[:dash], args[dash:]
	}
	isSolution := func(file string) bool { _, ok := solution.LanguageOf(file); return ok }
	switch {
	case len(args) == 0:
	case !options.DefineProblem() && isSolution(args[0]) && len(args) == 1 && dash < 0:
		return t, fmt.Errorf("check needs a problem before the file, as in: sharkbook check PROBLEM %s; or else --cases, or --against and --gen", args[0])
	case options.DefineProblem() && len(args) == 1 && dash < 0 && requireProblem(args[0]) == nil && !isSolution(args[0]):
		t.problem, args = args[0], nil
	case options.DefineProblem() && dash < 0 && (len(args) == 1 || isOnlyASolution(args[0])):
	case isOnlyASolution(args[0]) || isSolution(args[0]) && len(args) > 1 && requireProblem(args[1]) == nil && !isSolution(args[1]):
		return t, fmt.Errorf("check takes the problem first, as in: sharkbook check PROBLEM %s", args[0])
	default:
		if err := requireProblem(args[0]); err != nil {
			return t, err
		}
		t.problem, args = args[0], args[1:]
	}
	switch {
	case t.problem == "" && !options.DefineProblem(), len(args) == 0 && len(t.command) == 0, len(args) > 0 && dash >= 0:
		return t, errors.New("check takes a problem, and then a file, or -- and a command")
	case len(args) == 0:
	case !isSolution(args[0]):
		return t, fmt.Errorf("check builds one file (%s); for any other solution, %s", solution.Extensions(),
			solution.HowToRun(args, "sharkbook check "+cmp.Or(t.problem, "--cases DIR")))
	case len(args) > 1:
		return t, fmt.Errorf("check takes one file, as the judge does, and was given %d", len(args))
	default:
		t.file = args[0]
	}
	return t, options.Validate(t.problem != "")
}

func runCheck(ctx context.Context, cmd *cobra.Command, target checkTarget, flags checkFlags, source fs.FS) error {
	report, program, err := checkSolution(ctx, target, flags.Options, source)
	if err != nil {
		return offerEncoding(cmp.Or(context.Cause(ctx), err))
	}

	if flags.json {
		err = printVerdictJSON(cmd.OutOrStdout(), cmd.ErrOrStderr(), report)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), report)
	}
	if err == nil && program != nil && !flags.json {
		printUsage(cmd.ErrOrStderr(), flags.Lang, report, program)
	}
	if err != nil {
		return err
	}
	notice, err := flags.SaveCases(report)
	if notice != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), notice)
	}
	if err == nil && report.Verdict != judge.AC {
		return errReported
	}
	return err
}

// checkSolution judges the target. The program is nil if a file was interpreted.
func checkSolution(ctx context.Context, t checkTarget, o solution.Options, module fs.FS) (report *judge.Report, program *solution.Program, err error) {
	source := solution.Source{Name: filepath.Base(t.file), Line: 1}
	if t.file != "" {
		if source.Text, err = solution.ReadFile(t.file, o.Encoding); err != nil {
			return nil, nil, err
		}
	}
	var problem judge.Problem
	if t.problem != "" {
		var release func()
		if problem, release, err = kernel.OpenProblem(ctx, t.problem, o.Patience(), kernel.Options{Lang: string(o.Lang), ModuleSource: module}); err != nil {
			return nil, nil, err
		}
		defer release()
	}
	checker, release, err := o.Checker(ctx, problem)
	if err != nil {
		return nil, nil, err
	}
	defer release()
	if isTerminal(os.Stderr) {
		bar := new(progressBar)
		defer bar.erase()
		ctx = sim.WithProgress(ctx, bar.report)
	}
	language, _ := solution.LanguageOf(source.Name)
	if t.command != nil {
		program = solution.NewCommand(t.command, o.TimeLimit)
	} else if program, err = solution.New(language, source, o.TimeLimit); err != nil {
		if language == solution.Go {
			report, err = checkInterpreted(ctx, checker, source, cmp.Or(o.TimeLimit, problem.TimeLimit))
		}
		return report, nil, err
	}
	report, err = program.Check(ctx, checker)
	return report, program, err
}

func checkInterpreted(ctx context.Context, checker judge.Checker, source solution.Source, limit time.Duration) (*judge.Report, error) {
	session, err := kernel.NewSession(kernel.Options{Lang: checker.Lang})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return checker.Run(ctx, session.Solver(source.Name, source.Text, limit))
}

// printUsage prints what was measured. That differs from run to run, so it is no
// part of the report.
func printUsage(w io.Writer, lang i18n.Lang, r *judge.Report, program *solution.Program) {
	if r.Verdict == judge.TLE {
		fmt.Fprintln(w, "\n"+lang.Sprintf("CPU time used on the input shown: %.2f s.", program.Usage(r.Smallest.Input).CPU.Seconds()))
	}
	if r.Verdict != judge.AC {
		return
	}
	slowest := program.Slowest(r)
	usage := program.Usage(slowest.Input)
	fmt.Fprintln(w, lang.Sprintf("Slowest input: %s, with %d ms of CPU time.", slowest.Name, usage.CPU.Round(time.Millisecond).Milliseconds()))
	const megabyte = 1 << 20
	peak := slowest
	for _, c := range r.Cases {
		if u := program.Usage(c.Input); !u.MemoryIsBound && u.Memory > usage.Memory {
			peak, usage = c, u
		}
	}
	switch {
	case usage.MemoryIsBound:
		fmt.Fprintln(w, lang.Sprintf("Peak memory: under %d MB.", usage.Memory/megabyte+1))
	case usage.Memory > 0:
		fmt.Fprintln(w, lang.Sprintf("Peak memory: %.1f MB, on %s.", float64(usage.Memory)/megabyte, peak.Name))
	}
}

// printVerdictJSON prints the report's object, and on stderr what the object has no
// place for: messages of the compiler or the solution, and why no step is blamed.
func printVerdictJSON(stdout, stderr io.Writer, r *judge.Report) error {
	if r.Detail != "" || r.Finding != "" && r.Step == "" && r.Mistake.Name == "" {
		fmt.Fprintln(stderr, r.Summary())
	}
	line := 0
	if r.Difference != nil {
		line = r.Difference.Line
	}
	return json.NewEncoder(stdout).Encode(struct {
		Verdict judge.Verdict `json:"verdict"`
		Input   string        `json:"input"`
		Want    string        `json:"want"`
		Got     string        `json:"got"`
		Mistake string        `json:"mistake"`
		Step    string        `json:"step"`
		Line    int           `json:"line,omitempty,string"`
	}{r.Verdict, r.Smallest.Input, r.Smallest.Want, r.Smallest.Got, r.Mistake.Name, r.Step, line})
}
