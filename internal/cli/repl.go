package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func newREPL(source fs.FS) *cobra.Command {
	var (
		lang      i18n.Lang
		noHistory bool
	)
	cmd := &cobra.Command{
		Use:   "repl",
		Short: "Run Go in the terminal, a cell at a time",
		Long: `Run Go in the terminal, a cell at a time, as in a notebook.

Enter runs the cell, or adds a line if it is unfinished; Alt-Enter always adds
one. An empty line ends a %% magic. Tab completes, and the up arrow and Ctrl-R
find earlier cells. Ctrl-C stops a cell or drops what is typed, and Ctrl-D leaves.

Piped input is run in the same way, with no prompts. The status is then 1 if any
cell failed.`,
		Example: `  sharkbook repl
  echo 'wizardshark.Sample(5).Solve()' | sharkbook repl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stderr := cmd.ErrOrStderr()
			// No other session can make again what this one saves.
			if err := wholefile.SetNotebook("repl-" + rand.Text()); err != nil {
				return err
			}
			session, err := kernel.NewSession(kernel.Options{
				Display: display.Options{TextOnly: true}, Lang: string(lang), NoOutputLimit: true, Interactive: true, ModuleSource: source,
			})
			if err != nil {
				return err
			}
			defer session.Close()

			r := repl{session: session, stdout: cmd.OutOrStdout(), stderr: stderr}
			if !isTerminal(cmd.InOrStdin()) {
				return r.runPiped(cmd.Context(), cmd.InOrStdin())
			}
			return r.converse(cmd.Context(), !noHistory)
		},
	}
	registerLang(cmd, &lang, "show boards and checks")
	cmd.Flags().BoolVar(&noHistory, "no-history", false, "neither read nor keep the cells of other sessions")
	return cmd
}

// A repl runs cells as they are typed.
type repl struct {
	session        *kernel.Session
	stdout, stderr io.Writer
	ran            int // how many cells
}

// nextCell is what messages will call the next cell.
func (r *repl) nextCell() string { return fmt.Sprint("cell ", r.ran+1) }

// prompts returns those for the first line of the next cell, and for each later one.
func (r *repl) prompts() (first, later string) {
	first = fmt.Sprintf("go[%d]> ", r.ran+1)
	return first, fmt.Sprintf("%*s", len(first), "... ")
}

// runPiped runs each cell as soon as it has been read. Standard input holds the
// code, so the cells have none.
func (r *repl) runPiped(ctx context.Context, stdin io.Reader) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	cells := newCellReader(stdin)
	screen := &terminal{stdout: r.stdout, stderr: r.stderr}
	var failure error
	for {
		source, err := untilCancelled(ctx, cells.read)
		if errors.Is(err, io.EOF) {
			return failure
		} else if err != nil {
			return err
		}
		ok, err := r.execute(ctx, kernel.Cell{Source: source, Name: r.nextCell() + ", " + stdinName, Line: cells.firstLine}, screen)
		if err != nil {
			return err
		}
		if !ok {
			failure = errReported
		}
		if ctx.Err() != nil {
			return errReported
		}
	}
}

// converse runs the cells that are typed at a terminal, until Ctrl-D.
func (r *repl) converse(ctx context.Context, keepHistory bool) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	fmt.Fprintf(r.stderr, "sharkbook %s. %%help lists the magics, and Ctrl-D leaves.\n", version())
	var read func() (string, error)
	if isTerminal(r.stdout) && enableDrawing() {
		read = r.editCells(ctx, openHistory(keepHistory, warner(r.stderr)))
	} else {
		cells := newCellReader(os.Stdin)
		cells.screen, cells.prompts, cells.interrupts = r.stderr, r.prompts, interrupts
		read = cells.read
	}
	for {
		source, err := read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := r.executeTyped(ctx, source, interrupts); err != nil {
			return err
		}
	}
}

// executeTyped runs a cell that can read the keyboard, and that Ctrl-C stops.
func (r *repl) executeTyped(ctx context.Context, source string, interrupts <-chan os.Signal) error {
	received(interrupts) // One from before is not meant for this cell.
	ctx, cancel := context.WithCancelCause(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-interrupts:
			fmt.Fprintln(r.stderr) // after the terminal's ^C
			cancel(errInterrupted)
		case <-ctx.Done():
		}
	}()
	screen := &terminal{stdout: r.stdout, stderr: r.stderr}
	_, err := r.execute(ctx, kernel.Cell{Source: source, Name: r.nextCell(), Stdin: keyboard{ctx}}, screen)
	cancel(nil)
	<-watched
	return err
}

// execute runs a cell, and reports whether it succeeded. An error ends the session.
func (r *repl) execute(ctx context.Context, cell kernel.Cell, screen *terminal) (ok bool, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	screen.broken = func(cause error) { err = cause; cancel(cause) }
	if isTerminal(r.stderr) {
		cell.Progress = new(progressBar).report
	}
	r.ran++
	failure := r.session.Execute(ctx, cell, screen.print)
	if cell.Stdin != nil { // A prompt follows, which would be drawn over an open line.
		screen.endLine()
	}
	if _, inCell := errors.AsType[*kernel.Error](failure); inCell && err == nil {
		screen.printError(failure)
		return false, nil
	}
	return failure == nil, cmp.Or(err, failure)
}

// isFinished reports whether Enter at the end of the source should run it.
func isFinished(source string) bool {
	return strings.TrimSpace(source) == "" || kernel.CheckSyntax(source) != kernel.Unfinished
}

// received takes a signal from the channel, and reports whether there was one.
func received(signals <-chan os.Signal) bool {
	select {
	case <-signals:
		return true
	default:
		return false
	}
}
