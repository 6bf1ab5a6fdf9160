package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func newRun(source fs.FS) *cobra.Command {
	var (
		flags = runFlags{source: source}
		out   renderings
		input notebookSource
	)
	cmd := &cobra.Command{
		Use:   "run (FILE | - | -e CODE) [-o OUT]...",
		Short: "Run a notebook or a Go program",
		Long: `Run a notebook (.md, .go or .ipynb) or a plain Go program. With - for FILE, it is
read from standard input. With -e, the code is on the command line.

Each -o writes the notebook with its outputs: .html is a report in one file, .md
is a blog post with its pictures beside it, and .ipynb is for Jupyter. With no
-o, the cells' text goes to standard output. Cells can read standard input.

A cell that fails stops the run with status 1. Nothing is then written, unless
--keep-on-error asks for the outputs so far.

` + backupHelp,
		Example: `  sharkbook run tour.md -o tour.html --embed-resources
  sharkbook run post.md -o site/index.html --live
  sharkbook run growth.go -p rounds=200 -o post.md
  sharkbook run tour.md -o post.md --for velog --no-input
  sharkbook run main.go < input.txt
  sharkbook run -e 'wizardshark.Sample(5).Solve()'
  git show HEAD:post.md | sharkbook run - -o old.html`,
		Args: input.accept,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			return runNotebook(ctx, cmd, input, flags, out)
		},
	}
	input.register(cmd)
	flags.register(cmd)
	out.register(cmd)
	out.live.register(cmd)
	cmd.Flags().BoolVar(&flags.keepOnError, "keep-on-error", false, "when a cell fails, stop and still write the outputs so far; the status is 1")
	return cmd
}

// runFlags are the flags of the commands that run a notebook.
type runFlags struct {
	source      fs.FS // see Main
	parameters  []string
	allowErrors bool
	keepOnError bool // of run alone
	timeout     timeLimit
	lang        i18n.Lang
	encoding    textfile.Encoding
}

func (f *runFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.parameters, "parameter", "p", nil, "set `NAME=VALUE` after the cell tagged \"parameters\"; repeatable")
	cmd.Flags().BoolVar(&f.allowErrors, "allow-errors", false, "go on after a cell fails, and show its error in place")
	cmd.Flags().Var(&f.timeout, "timeout", "stop any cell that runs longer than this, such as 30s")
	registerLang(cmd, &f.lang, "override the header, and show pictures, checks and the report")
	registerEncoding(cmd, &f.encoding)
}

// parse checks the flags, and returns what they say about a run of the file.
func (f runFlags) parse(file string) ([]runner.Setting, runner.Options, error) {
	var settings []runner.Setting
	for _, p := range f.parameters {
		name, value, ok := strings.Cut(p, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, runner.Options{}, usagef("-p takes NAME=VALUE, not %q", p)
		}
		settings = append(settings, runner.Setting{Name: name, Value: value})
	}
	return settings, runner.Options{File: file, Lang: f.lang, AllowErrors: f.allowErrors, Timeout: time.Duration(f.timeout), ModuleSource: f.source}, nil
}

func runNotebook(ctx context.Context, cmd *cobra.Command, input notebookSource, flags runFlags, out renderings) error {
	file := input.name()
	settings, options, err := flags.parse(file)
	if err != nil {
		return err
	}
	out.lang, out.ran = flags.lang, true
	if flags.keepOnError && flags.allowErrors {
		return usagef("--keep-on-error stops at a failed cell, and --allow-errors goes on; give one of them")
	}
	if err := cmp.Or(out.check(file), out.checkLive(flags), input.checkOutputs(out.names, cmd.InOrStdin())); err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	notebook, stdin, err := input.read(ctx, cmd, flags.encoding)
	if err != nil {
		return err
	}
	out.identity = input.identity(notebook)
	if err := runner.Inject(notebook, settings); err != nil {
		return usageError{err}
	}
	if err := wholefile.SetNotebook(cmp.Or(out.identity, file)); err != nil {
		return err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	screen := &terminal{stdout: cmd.OutOrStdout(), stderr: stderr, broken: cancel}
	options.Status = linePrinter(stderr)
	options.Stdin, options.Failed = stdin, screen.printError
	options.Display = display.Options{TextOnly: len(out.names) == 0, Raster: out.needRaster(), Warn: warner(stderr)}
	if options.EverySetting = slices.ContainsFunc(out.names, isReport); options.EverySetting {
		options.Display.Explore = display.ExploreInOrder
	}
	if isTerminal(stderr) {
		options.Progress = new(progressBar).report
	}
	if len(out.names) == 0 {
		options.Emit = screen.print
	}

	err = out.run(ctx, notebook, options)
	if _, ok := errors.AsType[*kernel.Error](err); ok {
		screen.printError(err)
		if flags.keepOnError { // even after Ctrl-C
			if err := out.write(context.WithoutCancel(ctx), notebook, file, stderr); err != nil {
				return err
			}
		}
		return errReported
	}
	if err := errors.Join(err, context.Cause(ctx)); err != nil {
		return err
	}
	return out.write(ctx, notebook, file, stderr)
}

// A terminal shows the text of outputs as they come.
type terminal struct {
	stdout, stderr io.Writer
	broken         func(error) // told if output cannot be written
	midLine        bool        // of standard output
}

func (t *terminal) print(output display.Output) {
	switch o := output.(type) {
	case display.Stream:
		if o.Stderr {
			fmt.Fprint(t.stderr, o.Text)
		} else {
			t.write(o.Text)
		}
	case display.Data:
		t.endLine()
		t.write(strings.TrimSuffix(string(o.Forms[display.MIMEText]), "\n") + "\n")
	}
}

// endLine ends the line that a cell has left open, if any.
func (t *terminal) endLine() {
	if t.midLine {
		t.write("\n")
	}
}

func (t *terminal) write(text string) {
	if _, err := io.WriteString(t.stdout, text); err != nil {
		t.broken(err)
	}
	if text != "" {
		t.midLine = !strings.HasSuffix(text, "\n")
	}
}

// printError prints a cell's error as the go command would: its place first.
func (t *terminal) printError(err error) { fmt.Fprintln(t.stderr, err) }

// oneFile accepts the name of one notebook as a command's arguments.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) > 1 && cmd.Flags().Lookup("output") != nil {
		return fmt.Errorf("%s takes one file, and was given %d; a file to write goes after -o", cmd.Name(), len(args))
	}
	if len(args) != 1 {
		return fmt.Errorf("%s takes one file, and was given %d", cmd.Name(), len(args))
	}
	_, err := document.FormOf(args[0])
	return err
}

func readNotebook(ctx context.Context, file string, encoding textfile.Encoding, stderr io.Writer) (*document.Notebook, error) {
	notebook, err := untilCancelled(ctx, func() (*document.Notebook, error) { return document.ReadFile(file, encoding) })
	if err != nil {
		return nil, offerEncoding(err)
	}
	for _, w := range notebook.Warnings {
		warner(stderr)(w.Error())
	}
	return notebook, nil
}

// warner returns a function that prints each distinct warning once.
func warner(stderr io.Writer) func(message string) {
	said := map[string]bool{}
	return func(message string) {
		if !said[message] {
			said[message] = true
			fmt.Fprintln(stderr, "sharkbook: warning:", message)
		}
	}
}
