package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sharkbook-go/sharkbook/internal/cli/editor"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// editCells returns a function that reads the next cell from the terminal, or gives io.EOF.
func (r *repl) editCells(ctx context.Context, past *history) func() (string, error) {
	e := editor.New(os.Stdin, os.Stdout, editor.Options{
		Prompts: r.prompts, Size: terminalSize, Finished: isFinished,
		Complete: func(source string, cursor int) (int, []string) {
			ctx, cancel := context.WithTimeout(ctx, 10*time.Second) // Ctrl-C is only a key meanwhile.
			defer cancel()
			found, _ := r.session.Complete(ctx, source, cursor) // A failure offers nothing.
			return found.Start, lists.Map(found.Candidates, func(c kernel.Candidate) string { return c.Text })
		},
	})
	return func() (string, error) {
		stdin := int(os.Stdin.Fd())
		before, err := term.MakeRaw(stdin)
		if err != nil {
			return "", err
		}
		var source string
		for err == nil && strings.TrimSpace(source) == "" {
			source, err = e.Read(past.cells)
		}
		_ = term.Restore(stdin, before) // which fails only if the terminal has gone
		if err == nil {
			past.add(source)
		}
		return source, err
	}
}

// terminalSize returns the columns and rows of the terminal, or the usual ones if it does not say.
func terminalSize() (width, height int) {
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 && height > 0 {
		return width, height
	}
	return 80, 24
}
