package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/notebooks"
)

func newNew() *cobra.Command {
	return &cobra.Command{
		Use:   "new PROBLEM [FILE]",
		Short: "Start a write-up that runs as it is",
		Long: `Write a starter notebook for PROBLEM: 16236 (baby-shark) or 23290 (wizard-shark).
FILE may end in .md, .go or .ipynb, and is baby-shark.md or wizard-shark.md
unless given. An existing file is never overwritten.`,
		Example: `  sharkbook new 16236
  sharkbook new wizard-shark post.ipynb`,
		Args: problemAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			name, err := problemName(args[0])
			if err != nil {
				return err
			}
			file := name + ".md"
			if len(args) == 2 {
				file = args[1]
			}
			if err := writeStarter(name, file); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. See it as you edit with: sharkbook preview %[1]s\n", file)
			return nil
		},
	}
}

// problemName returns the name of a problem given by its number or its name.
func problemName(problem string) (string, error) {
	switch problem {
	case "16236", "baby-shark":
		return "baby-shark", nil
	case "23290", "wizard-shark":
		return "wizard-shark", nil
	}
	return "", usagef("unknown problem %q: use 16236 (baby-shark) or 23290 (wizard-shark)", problem)
}

func writeStarter(problem, file string) error {
	form, err := document.FormOf(file)
	if err != nil {
		return usageError{err}
	}
	starter := "starters/" + problem + ".md"
	source, err := fs.ReadFile(notebooks.FS, starter)
	if err != nil {
		return err
	}
	notebook, err := document.Parse(starter, source)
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
