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

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

type checkFlags struct {
	json        bool
	seed        int
	limit       timeLimit
	cases, save string
}

func newCheck() *cobra.Command {
	flags := checkFlags{limit: timeLimit(solution.DefaultLimit)}
	cmd := &cobra.Command{
		Use:   "check PROBLEM (FILE.go | -- COMMAND...)",
		Short: "Judge a solution, and say why it is wrong",
		Long: `Run a solution on the samples, edge cases and random inputs, all within the
judge's limits. If one fails, show a small input that fails too, the right run
of it step by step, and the mistake, if it is a known one.

PROBLEM is ` + catalog.Spellings() + `. A Go file is compiled if
the go command is on PATH, and interpreted if not. A command is run once for
each input, which it reads from standard input.

The verdict is AC, WA, RE, TLE, CE or inconclusive. Only AC has exit status 0.`,
		Example: `  sharkbook check 16236 main.go
  sharkbook check 23290 -- ./a.out
  sharkbook check 23290 --time-limit 8s --save tests -- python3 main.py`,
		Args: checkArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			return runCheck(ctx, cmd, args, flags)
		},
	}
	f := cmd.Flags()
	f.BoolVar(&flags.json, "json", false, "print one JSON object: verdict, input, want, got, mistake")
	f.Var((*decimal)(&flags.seed), "seed", "choose other random inputs")
	f.Var(&flags.limit, "time-limit", "the time allowed for each input")
	f.StringVar(&flags.cases, "cases", "", "first try each NAME.in, with its NAME.out, in `DIR`")
	f.StringVar(&flags.save, "save", "", "save the cases tried, and any counterexample, in `DIR`")
	return cmd
}

func checkArgs(cmd *cobra.Command, args []string) error {
	switch dash := cmd.ArgsLenAtDash(); {
	case len(args) < 2 || dash == 0 || dash > 1:
		return errors.New("check takes a problem, and then a Go file, or -- and a command")
	case dash < 0 && (len(args) > 2 || filepath.Ext(args[1]) != ".go"):
		return fmt.Errorf("check takes one Go file; give any other solution as a command after --, as in: sharkbook check %s -- %s",
			args[0], commandFor(args[1:]))
	}
	_, err := findProblem(args[0])
	return err
}

// commandFor guesses the command that was meant by a file, or by several words.
func commandFor(words []string) string {
	switch filepath.Ext(words[0]) {
	case ".py":
		return "python3 " + words[0]
	case ".java":
		return "java Main (after javac)"
	case ".c", ".cc", ".cpp":
		return "./a.out (after compiling)"
	case ".go":
		return "./main (after go build)"
	}
	return strings.Join(words, " ")
}

func runCheck(ctx context.Context, cmd *cobra.Command, args []string, flags checkFlags) error {
	limit := time.Duration(flags.limit)
	if limit == 0 || limit > 24*time.Hour {
		return usagef("--time-limit must be above 0, and up to 24h")
	}
	checker := judge.Checker{Problem: args[0], Seed: flags.seed}
	if flags.cases != "" {
		cases, err := readCases(flags.cases)
		if err != nil {
			return err
		}
		checker.Cases = cases
	}
	report, err := checkSolution(ctx, checker, args[1:], cmd.ArgsLenAtDash() >= 0, limit)
	if err != nil {
		return err
	}

	if flags.json {
		err = printVerdictJSON(cmd.OutOrStdout(), cmd.ErrOrStderr(), report)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), report)
	}
	if err == nil && flags.save != "" {
		err = saveCases(flags.save, report, cmd.ErrOrStderr())
	}
	if err == nil && report.Verdict != judge.AC {
		return errReported
	}
	return err
}

// checkSolution judges a command, or else the Go file that is the only word.
func checkSolution(ctx context.Context, checker judge.Checker, words []string, command bool, limit time.Duration) (*judge.Report, error) {
	if isTerminal(os.Stderr) {
		bar := new(progressBar)
		defer bar.erase()
		ctx = sim.WithProgress(ctx, bar.report)
	}
	if command {
		return checker.Run(ctx, solution.Command(words, limit))
	}
	file := words[0]
	source, err := readText(file)
	if err != nil {
		return nil, err
	}
	return kernel.Check(ctx, checker, kernel.Cell{Name: filepath.Base(file), Source: source}, limit)
}

// printVerdictJSON prints the report's object, and any messages of the compiler
// or the solution, for which the object has no place, on stderr.
func printVerdictJSON(stdout, stderr io.Writer, r *judge.Report) error {
	if r.Detail != "" {
		fmt.Fprintln(stderr, r.Summary())
	}
	return json.NewEncoder(stdout).Encode(struct {
		Verdict judge.Verdict `json:"verdict"`
		Input   string        `json:"input"`
		Want    string        `json:"want"`
		Got     string        `json:"got"`
		Mistake string        `json:"mistake"`
	}{r.Verdict, r.Smallest.Input, r.Smallest.Want, r.Smallest.Got, r.Mistake.Name})
}
