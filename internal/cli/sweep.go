package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/sim"
)

type sweepOptions struct {
	boards, seed, first, size, rounds int

	file    []string // the one board's, if there is one
	rules   []string
	summary string
	inputs  bool
}

func newSweep() *cobra.Command {
	o := sweepOptions{boards: 100}
	cmd := &cobra.Command{
		Use:   "sweep PROBLEM [FILE]",
		Short: "Play many boards, or many rules, and print CSV",
		Long: `Sweep plays seeded random boards, or the one board in FILE, on all cores. It
prints a row of CSV for each board under each set of rules. PROBLEM is 16236
(baby-shark) or 23290 (wizard-shark).

A board depends only on the seed, its number and its size, so shards made with
--first have exactly the rows of the whole. A rule may have several values, as
in smell=0,2,4 or smell=0..5; every combination is played.

` + rulesHelp,
		Example: `  sharkbook sweep 23290 --boards 10000 --seed 7 --rounds 50 > growth.csv
  sharkbook sweep 16236 --boards 1000 --rule start=2..5 --summary time
  sharkbook sweep 23290 tank.txt --rule smell=0..5 --rule turn=cw,ccw
  sharkbook sweep 23290 --seed 7 --first 4242 --boards 1 --inputs`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := findSimulation(args[0])
			if err != nil {
				return err
			}
			o.file = args[1:]
			if err := o.check(cmd.Flags().Changed); err != nil {
				return err
			}
			return s.sweep(cmd.Context(), cmd.OutOrStdout(), o)
		},
	}
	flags := cmd.Flags()
	flags.Var((*decimal)(&o.boards), "boards", "how many random boards")
	flags.Var((*decimal)(&o.seed), "seed", "the seed of the random boards")
	flags.Var((*decimal)(&o.first), "first", "the number of the first board, from 0")
	flags.Var((*decimal)(&o.size), "size", "the rows and columns of a board (default 20 for 16236, 4 for 23290)")
	flags.Var((*decimal)(&o.rounds), "rounds", "the rounds of 23290 (default 50, or what FILE asks for)")
	flags.StringArrayVar(&o.rules, "rule", nil, "change a rule, as `NAME=VALUE`; may be repeated")
	flags.StringVar(&o.summary, "summary", "", "print the quartiles and mean of a `COLUMN` for each set of rules")
	flags.BoolVar(&o.inputs, "inputs", false, "print the boards in the judge's format, without playing them")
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

func (p problem[Board, Rules]) sweep(ctx context.Context, out io.Writer, o sweepOptions) error {
	if p.rounds == 0 && o.rounds != 0 {
		return usagef("--rounds is for 23290; a hunt in 16236 ends by itself")
	}
	rules, err := combineRules(o.rules, p.parseRules)
	if err != nil {
		return usageError{err}
	}
	var board Board
	if len(o.file) == 0 {
		o.size, o.rounds = cmp.Or(o.size, p.size), cmp.Or(o.rounds, p.rounds)
	} else if err := withBoardFile(o.file, func(in io.Reader) (err error) {
		board, err = p.readSole(in)
		return err
	}); err != nil {
		return err
	}
	if o.inputs {
		err = p.writeInputs(out, o)
	} else if err = p.checkSummary(ctx, o, board, rules[0]); err == nil {
		err = p.newSweep(o, board, rules).play(ctx, out, o.summary)
	}
	if _, refused := errors.AsType[*sim.Error](err); refused {
		return usageError{err}
	}
	return err
}

// checkSummary tries the summary on one row, so that a mistyped column is not
// found only after a long sweep.
func (p problem[Board, Rules]) checkSummary(ctx context.Context, o sweepOptions, board Board, rules Rules) error {
	if o.summary == "" {
		return nil
	}
	o.boards = min(o.boards, 1)
	return p.newSweep(o, board, []Rules{rules}).write(ctx, io.Discard, o.summary)
}

func (p problem[Board, Rules]) writeInputs(out io.Writer, o sweepOptions) (err error) {
	defer catchSimError(&err)
	buffered := bufio.NewWriter(out)
	for i := range o.boards {
		input, err := p.input(o, o.first+i)
		if err == nil {
			_, err = buffered.WriteString(input)
		}
		if err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// play is write, with a progress bar and a clean stop on Ctrl-C.
func (s sweeper) play(ctx context.Context, out io.Writer, summary string) error {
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
	return s.write(ctx, out, summary)
}

func (s sweeper) write(ctx context.Context, out io.Writer, summary string) (err error) {
	defer catchSimError(&err)
	if summary == "" {
		return s.writeCSV(ctx, out)
	}
	results, err := s.run(ctx)
	if err != nil {
		return err
	}
	return results.Summary(summary).WriteCSV(out)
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
