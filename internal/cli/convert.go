package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

func newConvert() *cobra.Command {
	var output string
	var encoding textfile.Encoding
	cmd := &cobra.Command{
		Use:   "convert FILE -o OUT",
		Short: "Change a notebook's form: .md, .go or .ipynb",
		Long: `Write a notebook in another of its source forms: Jupytext's Markdown (.md), a
percent-format script (.go), or Jupyter's own (.ipynb). No cell is run.

Cells, tags, metadata and attachments are kept. Only .ipynb holds outputs.

` + backupHelp,
		Example: `  sharkbook convert tour.md -o tour.ipynb
  sharkbook convert tour.ipynb -o tour.go`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			return convert(ctx, args[0], output, encoding, cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `OUT`, a .md, .go or .ipynb file")
	registerEncoding(cmd, &encoding)
	return cmd
}

func convert(ctx context.Context, input, output string, encoding textfile.Encoding, stderr io.Writer) error {
	if output == "" {
		return usagef("name the file to write with -o")
	}
	form, err := document.FormOf(output)
	if err != nil {
		return usagef("%w; for a report, use 'sharkbook run' or 'sharkbook export'", err)
	}
	if err := checkOutput(output, input); err != nil {
		return err
	}
	notebook, err := readNotebook(ctx, input, encoding, stderr)
	if err != nil {
		return err
	}
	if language := notebook.Language(); language != "go" {
		return fmt.Errorf("%s is a %s notebook; only Go can be converted", input, language)
	}
	data, err := untilCancelled(ctx, func() ([]byte, error) { return document.Encode(notebook, form) })
	if err != nil {
		return fmt.Errorf("%s: %w", input, err)
	}
	if form != document.IPYNB && notebook.HasOutputs() {
		warner(stderr)(fmt.Sprintf("a %s notebook holds no outputs; they remain in %s", form, input))
	}
	return writeOutput(output, data, originOf(output, input, notebook, form == document.IPYNB && notebook.HasOutputs()), stderr)
}
