// Package cli is the sharkbook command line. Each command has a file.
//
// Results go to standard output and messages to standard error. The exit
// status is 0 when the work is done, 1 when it failed, and 2 for wrong usage.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// A usageError is a fault in the command line rather than in the work.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

var (
	// errReported fails a command that has already said why.
	errReported = errors.New("already reported")
	// errInterrupted is the cause with which a signal cancels a context.
	errInterrupted = errors.New("interrupted")
)

// Main runs the command that os.Args names and returns its exit status. The source
// is for [kernel.Options.ModuleSource].
func Main(source fs.FS) int {
	root := newRoot(source)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	cmd, err := root.ExecuteC()
	if err != nil && cmd == root && len(os.Args) > 1 && isNotebook(os.Args[1]) {
		err = fmt.Errorf("a command goes before the file, as in: sharkbook run %s", os.Args[1])
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported):
		return exitFailed
	case !started || errors.As(err, &usageError{}):
		// What cobra rejects before a command starts is a flag or an argument.
		fmt.Fprintf(os.Stderr, "sharkbook: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	default:
		fmt.Fprintln(os.Stderr, "sharkbook:", err)
		return exitFailed
	}
}

func newRoot(source fs.FS) *cobra.Command {
	root := &cobra.Command{
		Use:   "sharkbook",
		Short: "A Go notebook in one binary",
		Long: `Sharkbook runs Go notebooks, in Jupyter or from the command line, and makes
reports of them. A notebook can be any Markdown file whose go fences are cells.
Tables, charts and two simulations are built in: Baby Shark (16236) and Wizard
Shark and Replication (23290). It also judges a solution of any problem.

Exit status: 0 done, 1 the work failed, 2 wrong usage.`,
		Example: `  sharkbook new baby-shark post.md      start a write-up
  sharkbook preview post.md             see it in a browser as you edit
  sharkbook run post.md -o post.html    write its report
  sharkbook repl                        try Go and the simulations in the terminal
  sharkbook install                     add the kernel to Jupyter
  sharkbook solve 16236 board.txt       print the judge's answer
  sharkbook check 20056 main.cpp        find out why a solution is wrong`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("sharkbook {{.Version}}\n")
	root.CompletionOptions.HiddenDefaultCmd = true

	// Notebooks.
	root.AddCommand(newNew(), newRun(source), newREPL(source), newPreview(source), newExport(), newConvert())

	// Jupyter.
	root.AddCommand(newInstall(), newUninstall(), newKernel(source))

	// Simulations.
	root.AddCommand(newSolve(source), newSweep())

	// The judge.
	root.AddCommand(newCheck(source), newReplay(), newProblems())

	return root
}

// version is the module version that the go command stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// interruptible returns a context that Ctrl-C or SIGTERM cancels with the
// cause errInterrupted, for a command that has something to clean up. A second
// signal ends the process, as the first does for every other command.
func interruptible(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		select {
		case <-signals:
			cancel(errInterrupted)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// untilCancelled returns the result of work that takes no context, or else the
// cause of ctx as soon as that is cancelled. The work then runs on unheeded, so
// it must write no file.
func untilCancelled[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var (
		result T
		err    error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = work()
	}()
	select {
	case <-done:
		return result, err
	case <-ctx.Done():
		var zero T
		return zero, context.Cause(ctx)
	}
}
