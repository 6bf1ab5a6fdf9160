package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

func newNew() *cobra.Command {
	return &cobra.Command{
		Use:   "new PROBLEM [FILE]",
		Short: "Start a write-up that runs as it is",
		Long: `Write a starter notebook for PROBLEM: ` + catalog.Choices() + `.
FILE may end in .md, .go or .ipynb, and is ` + catalog.Join(" or ", starterFile) + `
unless given. An existing file is never overwritten.`,
		Example: `  sharkbook new 16236
  sharkbook new wizard-shark post.ipynb`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			file := starterFile(p)
			if len(args) == 2 {
				file = args[1]
			}
			if err := writeStarter(p, file); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. See it as you edit with: sharkbook preview %[1]s\n", file)
			return nil
		},
	}
}

func starterFile(p *problem.Problem) string { return p.Name + ".md" }

func writeStarter(p *problem.Problem, file string) error {
	form, err := document.FormOf(file)
	if err != nil {
		return usageError{err}
	}
	notebook, err := document.Parse(starterFile(p), []byte(p.Starter))
	if err != nil {
		return err
	}
	data, err := document.Encode(notebook, form)
	if err != nil {
		return err
	}
	if err := makeFolderFor(file); err != nil {
		return err
	}
	if err = wholefile.Create(file, data); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; give another name", file)
	}
	return err
}
