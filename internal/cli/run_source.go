package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// What messages call the code that is in no file.
const stdinName, codeName = "stdin", "code"

// A notebookSource says where run finds its notebook: in a file, on standard
// input, or on the command line.
type notebookSource struct {
	file string // "" for the other two
	code []string
	form document.Form
}

func (s *notebookSource) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&s.code, "eval", "e", nil, "run `CODE` instead of a file; each further -e adds a line")
	cmd.Flags().Func("form", "take standard input to be `FORM`: md, go or ipynb (default: detect it)", func(name string) (err error) {
		if s.form, err = document.FormOf("." + strings.TrimPrefix(name, ".")); err != nil {
			return errors.New("want md, go or ipynb")
		}
		return nil
	})
}

// accept checks the command's arguments, and notes the file among them.
func (s *notebookSource) accept(cmd *cobra.Command, args []string) error {
	fromStdin := len(args) == 1 && args[0] == "-"
	switch {
	case s.code != nil && len(args) > 0:
		return fmt.Errorf("run takes a file or -e, not both; put the code in quotes if %q is a part of it", args[0])
	case s.form != "" && !fromStdin:
		return errors.New("--form is for standard input, as in: sharkbook run - --form md")
	case s.code != nil || fromStdin:
		return nil
	case len(args) == 1:
		s.file = args[0]
	}
	return oneFile(cmd, args)
}

// name is what messages call the notebook. One that is in no file is in the current folder.
func (s notebookSource) name() string {
	switch {
	case s.file != "":
		return s.file
	case s.code != nil:
		return codeName
	}
	return stdinName
}

// identity stands for the file name of a notebook that has none, and is "" for one that
// has. It differs with the code, so what other code wrote is backed up before it is replaced.
func (s notebookSource) identity(n *document.Notebook) string {
	if s.file != "" {
		return ""
	}
	hash := sha256.New()
	for _, cell := range n.Cells {
		fmt.Fprintf(hash, "%q", cell.Source)
	}
	return fmt.Sprintf("%s-%x", s.name(), hash.Sum(nil))
}

// checkOutputs refuses an output that the notebook is being redirected from.
func (s notebookSource) checkOutputs(names []string, stdin io.Reader) error {
	file, ok := stdin.(*os.File)
	if !ok || s.file != "" || s.code != nil {
		return nil
	}
	input, _ := file.Stat()
	for _, name := range names {
		if output, err := os.Stat(name); err == nil && os.SameFile(input, output) {
			return usagef("%s is the input, and would be lost; choose another name", name)
		}
	}
	return nil
}

// read returns the notebook, and what is left for its cells to read.
func (s notebookSource) read(ctx context.Context, cmd *cobra.Command, encoding textfile.Encoding) (*document.Notebook, io.Reader, error) {
	stdin, stderr := cmd.InOrStdin(), cmd.ErrOrStderr()
	if s.file != "" {
		n, err := readNotebook(ctx, s.file, encoding, stderr)
		return n, stdin, err
	}
	text, form := strings.Join(s.code, "\n"), document.Script
	if s.code == nil {
		data, err := untilCancelled(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(stdin, textfile.MaxSize+1)) })
		if err != nil {
			return nil, nil, err
		}
		if len(data) > textfile.MaxSize {
			return nil, nil, fmt.Errorf("%s: larger than the limit of %d MiB", stdinName, textfile.MaxSize>>20)
		}
		text, form, stdin = string(data), s.form, nil
	}
	text, err := textfile.Decode(s.name(), text, encoding)
	if err != nil {
		return nil, nil, offerEncoding(err)
	}
	if form == "" {
		form = detectForm(text)
	}
	n, err := document.ParseForm(s.name(), form, text)
	if err != nil {
		return nil, nil, err
	}
	for _, w := range n.Warnings {
		warner(stderr)(w.Error())
	}
	return n, stdin, nil
}

// detectForm tells a notebook's form from its text. Go may hold a fence, in a comment
// or a magic, so how the text starts, and whether it parses, count for more.
func detectForm(text string) document.Form {
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	switch {
	case has(`^\s*\{\s*"`):
		return document.IPYNB
	case has(`^\s*(//|/\*|%|package \w+\s*[\n;/])`):
		return document.Script
	case has(`^\s*(---\s*\n|#+ )`), has("(?m)^ {0,3}(```|~~~)") && kernel.CheckSyntax(text) != kernel.WellFormed:
		return document.Markdown
	}
	return document.Script
}
