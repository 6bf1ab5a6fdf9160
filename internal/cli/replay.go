package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
)

type replayFlags struct {
	outputs  []string
	limit    timeLimit
	lang     i18n.Lang
	encoding textfile.Encoding
}

func newReplay() *cobra.Command {
	flags := replayFlags{limit: timeLimit(solution.ReplayLimit)}
	cmd := &cobra.Command{
		Use:   "replay FILE [INPUT] -o OUT",
		Short: "Make a film of the grids that a program prints",
		Long: `Build and run a program, and make a film of the grids that it prints to standard
error: rows of numbers or of characters. The line above a grid is its caption,
and the cells that change are marked.

FILE (` + solution.Extensions() + `) is built as by check. It reads INPUT, or else
standard input, and its standard output is passed on. OUT ends in .html or .gif.

If the program crashes or is stopped, the film ends there, and the exit status is 1.`,
		Example: `  sharkbook replay main.cpp tests/1.in -o run.html
  sharkbook replay main.py -o run.gif < tests/1.in`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(args); err != nil {
				return err
			}
			source, input, err := readReplayed(args, flags.encoding)
			if err != nil {
				return offerEncoding(err)
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			run, err := runForReplay(ctx, source, input, flags)
			if err != nil {
				return cmp.Or(context.Cause(ctx), err)
			}
			stop()
			return saveReplay(cmd, run, flags)
		},
	}
	cmd.Flags().StringArrayVarP(&flags.outputs, "output", "o", nil, "write the film to `OUT`; may be repeated")
	cmd.Flags().Var(&flags.limit, "time-limit", "stop the program after this much CPU time")
	registerLang(cmd, &flags.lang, "write the film's own words")
	registerEncoding(cmd, &flags.encoding)
	return cmd
}

func (f replayFlags) check(args []string) error {
	if _, ok := solution.LanguageOf(args[0]); !ok {
		return usagef("replay cannot build %s: it takes %s", args[0], solution.Extensions())
	}
	if f.outputs == nil {
		return usagef("replay needs -o and a file for the film, such as run.html or run.gif")
	}
	for _, name := range f.outputs {
		if !slices.Contains([]string{".html", ".gif"}, strings.ToLower(filepath.Ext(name))) {
			return usagef("cannot write a film to %s: the name must end in .html or .gif", name)
		}
		if err := checkOutput(name, args[len(args)-1]); err != nil {
			return err
		}
	}
	return nil
}

// readReplayed reads the program and its input. A terminal gives none, as a program may need none.
func readReplayed(args []string, encoding textfile.Encoding) (source solution.Source, input string, err error) {
	source = solution.Source{Name: filepath.Base(args[0]), Line: 1}
	switch source.Text, err = solution.ReadFile(args[0], encoding); {
	case err != nil:
	case len(args) > 1 && args[1] != "-":
		input, err = textfile.Read(args[1], encoding)
	case len(args) > 1 || !isTerminal(os.Stdin):
		var data []byte
		if data, err = io.ReadAll(os.Stdin); err == nil {
			input, err = textfile.Decode("standard input", string(data), encoding)
		}
	}
	return source, input, err
}

func runForReplay(ctx context.Context, source solution.Source, input string, flags replayFlags) (solution.Replay, error) {
	language, _ := solution.LanguageOf(source.Name)
	limit := cmp.Or(time.Duration(flags.limit), solution.ReplayLimit)
	program, err := solution.New(language, source, limit)
	if err == nil {
		return program.Replay(ctx, input, flags.lang)
	}
	if language != solution.Go {
		return solution.Replay{}, err
	}
	session, err := kernel.NewSession(kernel.Options{Lang: string(flags.lang)})
	if err != nil {
		return solution.Replay{}, err
	}
	defer session.Close()
	return solution.RunForReplay(ctx, session.Solver(source.Name, source.Text, limit), source.Name, input, flags.lang)
}

func saveReplay(cmd *cobra.Command, run solution.Replay, flags replayFlags) error {
	fmt.Fprint(cmd.OutOrStdout(), run.Stdout)
	film := charts.NewFilm().Add(run.Steps).In(string(flags.lang))
	for _, name := range flags.outputs {
		if err := makeFolderFor(name); err != nil {
			return err
		}
		if err := film.Save(name); err != nil {
			return err
		}
	}
	if run.Failure != "" {
		return fmt.Errorf("the film ends where the program did:\n%s", run.Failure)
	}
	return nil
}
