package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

type checkFlags struct {
	json        bool
	seed        int
	limit       time.Duration // 0 for the language's
	cases, save string
	lang        i18n.Lang
	encoding    textfile.Encoding
}

func newCheck() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check PROBLEM (FILE | -- COMMAND...)",
		Short: "Judge a solution, and say why it is wrong",
		Long: `Run a solution on the samples, edge cases and random inputs, all within the
judge's limits. If one fails, show a small input that fails too, the right run
of it step by step, and the mistake, if it is a known one. If the solution prints
its grid to standard error after each step, show the first step that is wrong.

PROBLEM is ` + catalog.Spellings() + `.
FILE (` + solution.Extensions() + `) is built with the tools on PATH.
Go is interpreted if there is no go command. A command is run once for each
input, which it reads from standard input.

The verdict is AC, WA, RE, TLE, CE or inconclusive. Only AC has exit status 0.`,
		Example: `  sharkbook check 16236 main.go
  sharkbook check 23290 main.cpp --save tests
  sharkbook check 23290 --time-limit 8s -- pypy3 main.py`,
		Args: checkArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			return runCheck(ctx, cmd, args, flags)
		},
	}
	f := cmd.Flags()
	f.BoolVar(&flags.json, "json", false, "print one JSON object: verdict, input, want, got, mistake, step")
	f.Var((*decimal)(&flags.seed), "seed", "choose other random inputs")
	f.Func("time-limit", "allow this `duration` of CPU time for each input (default 2s; Java 4s, Python 7s)", func(text string) (err error) {
		flags.limit, err = solution.ParseLimit(text)
		return err
	})
	f.StringVar(&flags.cases, "cases", "", "first try each NAME.in, with its NAME.out, in `DIR`")
	f.StringVar(&flags.save, "save", "", "save the cases tried, and any counterexample, in `DIR`")
	registerLang(cmd, &flags.lang, "write the report")
	registerEncoding(cmd, &flags.encoding)
	return cmd
}

func checkArgs(cmd *cobra.Command, args []string) error {
	dash := cmd.ArgsLenAtDash()
	if len(args) < 2 || dash == 0 || dash > 1 {
		return errors.New("check takes a problem, and then a file, or -- and a command")
	}
	if _, err := findProblem(args[0]); err != nil {
		if _, isFile := solution.LanguageOf(args[0]); isFile {
			return fmt.Errorf("check takes the problem first, as in: sharkbook check PROBLEM %s", args[0])
		}
		return err
	}
	if _, known := solution.LanguageOf(args[1]); dash < 0 && known && len(args) > 2 {
		return fmt.Errorf("check takes one file, as the judge does, and was given %d", len(args)-1)
	} else if dash < 0 && !known {
		return fmt.Errorf("check builds one file (%s); give any other solution as a command after --, as in: sharkbook check %s -- %s",
			solution.Extensions(), args[0], strings.Join(args[1:], " "))
	}
	return nil
}

func runCheck(ctx context.Context, cmd *cobra.Command, args []string, flags checkFlags) error {
	checker := judge.Checker{Problem: args[0], Seed: flags.seed, Lang: string(flags.lang)}
	if flags.cases != "" {
		cases, err := readCases(flags.cases, flags.encoding)
		if err != nil {
			return offerEncoding(err)
		}
		checker.Cases = cases
	}
	report, program, err := checkSolution(ctx, checker, args[1:], cmd.ArgsLenAtDash() >= 0, flags)
	if err != nil {
		return err
	}

	if flags.json {
		err = printVerdictJSON(cmd.OutOrStdout(), cmd.ErrOrStderr(), report)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), report)
	}
	if err == nil && program != nil && !flags.json {
		printUsage(cmd.ErrOrStderr(), flags.lang, report, program)
	}
	if err == nil && flags.save != "" {
		err = saveCases(flags.save, report, flags.lang, cmd.ErrOrStderr())
	}
	if err == nil && report.Verdict != judge.AC {
		return errReported
	}
	return err
}

// checkSolution judges a command, or else the file that is the only word. The
// program is nil if the file was interpreted.
func checkSolution(
	ctx context.Context, checker judge.Checker, words []string, command bool, flags checkFlags,
) (report *judge.Report, program *solution.Program, err error) {
	if isTerminal(os.Stderr) {
		bar := new(progressBar)
		defer bar.erase()
		ctx = sim.WithProgress(ctx, bar.report)
	}
	if command {
		program = solution.NewCommand(words, flags.limit)
		report, err = program.Check(ctx, checker)
		return report, program, err
	}
	source := solution.Source{Name: filepath.Base(words[0]), Line: 1}
	if source.Text, err = solution.ReadFile(words[0], flags.encoding); err != nil {
		return nil, nil, offerEncoding(err)
	}
	language, _ := solution.LanguageOf(source.Name)
	if program, err = solution.New(language, source, flags.limit); err == nil {
		report, err = program.Check(ctx, checker)
	} else if language == solution.Go {
		report, err = checkInterpreted(ctx, checker, source, flags)
	}
	return report, program, err
}

func checkInterpreted(ctx context.Context, checker judge.Checker, source solution.Source, flags checkFlags) (*judge.Report, error) {
	session, err := kernel.NewSession(kernel.Options{Lang: string(flags.lang)})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return checker.Run(ctx, session.Solver(source.Name, source.Text, flags.limit))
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
	return json.NewEncoder(stdout).Encode(struct {
		Verdict judge.Verdict `json:"verdict"`
		Input   string        `json:"input"`
		Want    string        `json:"want"`
		Got     string        `json:"got"`
		Mistake string        `json:"mistake"`
		Step    string        `json:"step"`
	}{r.Verdict, r.Smallest.Input, r.Smallest.Want, r.Smallest.Got, r.Mistake.Name, r.Step})
}
