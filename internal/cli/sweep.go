package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim"
)

type sweepOptions struct {
	boards, seed, first, size, rounds int

	file     []string // the one board's, if there is one
	rules    []string
	summary  []string
	inputs   bool
	encoding textfile.Encoding
}

func newSweep() *cobra.Command {
	o := sweepOptions{boards: 100}
	cmd := &cobra.Command{
		Use:   "sweep PROBLEM [FILE]",
		Short: "Play many boards, or many rules, and print CSV",
		Long: `Sweep plays seeded random boards, or the one board in FILE, on all cores. It
prints a row of CSV for each board under each set of rules. PROBLEM is
` + catalog.Choices() + `.

A board depends only on the seed, its number and its size, so shards made with
--first have exactly the rows of the whole. A rule may have several values, as
in smell=0,2,4 or smell=0..5; every combination is played.

` + rulesHelp(),
		Example: `  sharkbook sweep 23290 --boards 10000 --seed 7 --rounds 50 > growth.csv
  sharkbook sweep 16236 --boards 1000 --rule start=2..5 --summary time
  sharkbook sweep 23290 tank.txt --rule smell=0..5 --rule turn=cw,ccw
  sharkbook sweep 23290 --seed 7 --first 4242 --boards 1 --inputs`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			o.file = args[1:]
			if err := o.check(cmd.Flags().Changed); err != nil {
				return err
			}
			return sweep(cmd.Context(), p, cmd.OutOrStdout(), o)
		},
	}
	sizes := catalog.Join(", ", func(p *problem.Problem) string { return fmt.Sprint(p.Size, " for ", p.Number) })
	rounds := withRounds(func(p *problem.Problem) string { return strconv.Itoa(p.Rounds) })
	flags := cmd.Flags()
	flags.Var((*decimal)(&o.boards), "boards", "how many random boards")
	flags.Var((*decimal)(&o.seed), "seed", "the seed of the random boards")
	flags.Var((*decimal)(&o.first), "first", "the number of the first board, from 0")
	flags.Var((*decimal)(&o.size), "size", "the rows and columns of a board (default "+sizes+")")
	flags.Var((*decimal)(&o.rounds), "rounds", "the rounds of "+withRounds(problemNumber)+" (default "+rounds+", or what FILE asks for)")
	flags.StringArrayVar(&o.rules, "rule", nil, "change a rule, as `NAME=VALUE`; may be repeated")
	flags.StringSliceVar(&o.summary, "summary", nil, "print the statistics of a `COLUMN`, or of a list of them, for each set of rules")
	flags.BoolVar(&o.inputs, "inputs", false, "print the boards in the judge's format, without playing them")
	registerEncoding(cmd, &o.encoding)
	return cmd
}

// check refuses the flags that would otherwise be ignored.
func (o *sweepOptions) check(given func(flag string) bool) error {
	for _, flag := range []string{"boards", "seed", "first", "size", "inputs"} {
		if given(flag) && len(o.file) > 0 {
			return usagef("--%s is for random boards, so it does not go with a FILE", flag)
		}
	}
	switch {
	case o.inputs && (given("rule") || given("summary")):
		return usagef("--inputs plays nothing, so it goes with neither --rule nor --summary")
	case given("size") && setsRule(o.rules, "size"):
		return usagef("give --size or --rule size, not both")
	case o.boards < 1, given("size") && o.size < 2, given("rounds") && o.rounds < 1, o.first < 0:
		return usagef("--boards and --rounds must be at least 1, --size at least 2, and --first at least 0")
	case len(o.file) > 0:
		o.boards = 0
	}
	return nil
}

func sweep(ctx context.Context, p *problem.Problem, out io.Writer, o sweepOptions) error {
	if p.Rounds == 0 && o.rounds != 0 {
		return usagef("--rounds is for %s; a %s in %s ends by itself", withRounds(problemNumber), p.RunNoun, p.Number)
	}
	rules, err := combineRules(o.rules, p.Simulation.CheckRules)
	if err != nil {
		return usageError{err}
	}
	plan := problem.SweepOptions{Boards: o.boards, Seed: o.seed, First: o.first, Size: o.size, Rounds: o.rounds, Rules: rules}
	newSweep := p.Simulation.Sweep
	if len(o.file) == 0 {
		plan.Size, plan.Rounds = cmp.Or(plan.Size, p.Size), cmp.Or(plan.Rounds, p.Rounds)
	} else if err := withBoardFile(o.file, o.encoding, func(in boardFile) error {
		board, err := readSole(p.Simulation, in, "")
		if err == nil {
			newSweep = board.Sweep
		}
		return err
	}); err != nil {
		return err
	}
	job := sweepJob{newSweep, plan, o.summary}
	if o.inputs {
		err = writeInputs(out, p.Simulation, plan)
	} else if err = job.checkSummary(ctx); err == nil {
		err = job.play(ctx, out)
	}
	if _, refused := errors.AsType[*sim.Error](err); refused {
		return usageError{err}
	}
	return err
}

func writeInputs(out io.Writer, s problem.Simulation, plan problem.SweepOptions) error {
	buffered := bufio.NewWriter(out)
	for i := range plan.Boards {
		input, err := s.Generate(plan, plan.First+i)
		if err == nil {
			_, err = buffered.WriteString(input)
		}
		if err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// A sweepJob is a sweep to play, and the columns to sum up, if any.
type sweepJob struct {
	newSweep func(problem.SweepOptions) (problem.Sweep, error)
	plan     problem.SweepOptions
	summary  []string
}

// checkSummary tries the summary on one row, so that a mistyped column is not
// found only after a long sweep.
func (j sweepJob) checkSummary(ctx context.Context) error {
	if len(j.summary) == 0 {
		return nil
	}
	j.plan.Boards, j.plan.Rules = min(j.plan.Boards, 1), j.plan.Rules[:1]
	return j.write(ctx, io.Discard)
}

// play is write, with a progress bar and a clean stop on Ctrl-C.
func (j sweepJob) play(ctx context.Context, out io.Writer) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	if isTerminal(os.Stderr) {
		bar := new(progressBar)
		defer bar.erase()
		ctx = sim.WithProgress(ctx, bar.report)
		if isTerminal(out) {
			out = erasingWriter{out, bar}
		}
	}
	return j.write(ctx, out)
}

func (j sweepJob) write(ctx context.Context, out io.Writer) error {
	s, err := j.newSweep(j.plan)
	if err != nil {
		return err
	}
	if len(j.summary) == 0 {
		return s.WriteCSV(ctx, out)
	}
	summary, err := s.Summary(ctx, j.summary)
	if err != nil {
		return err
	}
	return summary.WriteCSV(out)
}

// An erasingWriter takes the progress bar off a terminal that results share with it.
type erasingWriter struct {
	io.Writer
	bar *progressBar
}

func (w erasingWriter) Write(p []byte) (int, error) {
	w.bar.erase()
	return w.Writer.Write(p)
}
