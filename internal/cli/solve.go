package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/sim"
)

type solveOptions struct {
	batch    bool
	trace    string
	rules    []string
	encoding textfile.Encoding
}

func newSolve(source fs.FS) *cobra.Command {
	var options solveOptions
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [FILE]",
		Short: "Print the judge's answer for an input",
		Long: `Solve reads an input in the judge's format, from FILE or standard input, and
prints the judge's answer. PROBLEM is one that "sharkbook problems" lists, or a
notebook that defines a judge.Problem.

--batch, --trace and --rule are for ` + catalog.Choices() + `.

` + rulesHelp(),
		Example: `  sharkbook solve 16236 board.txt
  sharkbook solve peaks.md input.txt
  sharkbook solve 23290 --batch < many.txt
  sharkbook solve 23290 tank.txt --trace csv --rule smell=5`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(requireProblem(args[0]), options.check()); err != nil {
				return err
			}
			p, builtIn := catalog.Find(args[0])
			if !builtIn {
				return solveByNotebook(cmd, args, options, source)
			}
			return withBoardFile(args[1:], options.encoding, func(in boardFile) error { return solve(p.Simulation, in, cmd.OutOrStdout(), options) })
		},
	}
	cmd.Flags().BoolVar(&options.batch, "batch", false, "read inputs back to back, and print an answer a line")
	cmd.Flags().StringVar(&options.trace, "trace", "", "print the history instead, in a `FORMAT`: csv, json or text")
	cmd.Flags().StringArrayVar(&options.rules, "rule", nil, "change a rule, as `NAME=VALUE`; may be repeated")
	registerEncoding(cmd, &options.encoding)
	return cmd
}

func (o solveOptions) check() error {
	switch {
	case o.trace != "" && o.batch:
		return usagef("--trace prints the history of one input, so it does not go with --batch")
	case o.trace != "" && o.trace != "csv" && o.trace != "json" && o.trace != "text":
		return usagef("--trace takes csv, json or text, not %q", o.trace)
	}
	return nil
}

// solveByNotebook is solve for a problem that has only its reference.
func solveByNotebook(cmd *cobra.Command, args []string, o solveOptions, source fs.FS) error {
	if o.batch || o.trace != "" || o.rules != nil {
		return usagef("--batch, --trace and --rule are only for %s", catalog.Choices())
	}
	return withBoardFile(args[1:], o.encoding, func(in boardFile) (err error) {
		const patience = 24 * time.Hour // The input may be of any size, and Ctrl-C ends it.
		p, release, err := kernel.OpenProblem(cmd.Context(), args[0], patience, kernel.Options{ModuleSource: source})
		if err != nil {
			return err
		}
		defer release()
		if p.Solve == nil {
			return fmt.Errorf("the problem of %s has no Solve", args[0])
		}
		data, err := io.ReadAll(in)
		if err != nil {
			return err
		}
		input := textfile.UnixLines(in.DecodeLine(data))
		defer func() {
			if v := recover(); v != nil {
				err = v.(error) // which is all that the functions of an opened problem panic with
			}
		}()
		answer := p.Solve(strings.TrimSuffix(input, "\n") + "\n")
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.TrimRight(answer, "\r\n"))
		return err
	})
}

// A boardFile is text that holds boards.
type boardFile struct {
	*textfile.Stream
	typed bool // by a person at a terminal
}

// withBoardFile calls read on the named file, if there is one, or else on standard
// input. An error in a board gains the file's name, and the flag that could mend it.
func withBoardFile(name []string, encoding textfile.Encoding, read func(boardFile) error) (err error) {
	file := os.Stdin
	if len(name) > 0 && name[0] != "-" {
		if file, err = os.Open(name[0]); err != nil {
			return err
		}
		defer file.Close()
	}
	in := boardFile{textfile.NewStream(file, encoding), isTerminal(file)}
	err = read(in)
	wrong, inBoard := errors.AsType[*sim.Error](err)
	if inBoard && in.Unreadable {
		err = fmt.Errorf("%w, or name its encoding, as in --encoding cp949", err)
	}
	if inBoard && wrong.Line > 0 && file != os.Stdin {
		return fmt.Errorf("%s: %w", name[0], err)
	}
	return err
}

func solve(s problem.Simulation, in boardFile, out io.Writer, o solveOptions) error {
	rules := strings.Join(o.rules, " ")
	if err := s.CheckRules(rules); err != nil {
		return usageError{err}
	}
	if o.batch {
		return solveBatch(s, in.Stream, out, rules)
	}
	b, err := readSole(s, in, rules)
	if err != nil {
		return err
	}
	switch o.trace {
	case "csv":
		return b.Play().Table().WriteCSV(out)
	case "json":
		return b.Play().Table().WriteJSON(out)
	case "text":
		_, err = fmt.Fprintln(out, b.Play().Table())
	default:
		_, err = fmt.Fprintf(out, "%s\n", b.AppendAnswer(nil))
	}
	return err
}

// readSole reads the one board of a file. A person at a terminal need not also
// type the end of the file.
func readSole(s problem.Simulation, in boardFile, rules string) (problem.Board, error) {
	boards, err := s.NewReader(in.Stream, rules)
	switch {
	case err != nil:
		return nil, err
	case in.typed:
		return boards.Read()
	}
	return boards.ReadSole()
}

func solveBatch(s problem.Simulation, in io.Reader, out io.Writer, rules string) error {
	answers := bufio.NewWriter(out)
	boards, err := s.NewReader(flushingReader{in, answers}, rules)
	if err != nil {
		return err
	}
	for n := 1; ; n++ {
		b, err := boards.Read()
		if errors.Is(err, io.EOF) {
			return answers.Flush()
		}
		if err != nil {
			return errors.Join(fmt.Errorf("input %d: %w", n, err), answers.Flush())
		}
		if _, err := answers.Write(append(b.AppendAnswer(answers.AvailableBuffer()), '\n')); err != nil {
			return err
		}
	}
}

// A flushingReader sends the answers so far before it waits for more input, so
// that another program can take turns with solve --batch.
type flushingReader struct {
	io.Reader
	answers *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	_ = r.answers.Flush() // the next Write or Flush repeats any error
	return r.Reader.Read(p)
}
