package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

func newExport() *cobra.Command {
	var out renderings
	var encoding textfile.Encoding
	cmd := &cobra.Command{
		Use:   "export FILE.ipynb -o OUT",
		Short: "Render a notebook's saved outputs, without running it",
		Long: `Render a notebook with the outputs saved in it, as a report (.html) or as a blog
post with its pictures beside it (.md). No cell is run.

` + backupHelp,
		Example: `  sharkbook export tour.ipynb -o tour.html --embed-resources
  sharkbook export tour.ipynb -o post.md --for github`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			file, stderr := args[0], cmd.ErrOrStderr()
			if len(out.names) == 0 {
				return usagef("name the file to write with -o")
			}
			if err := out.check(file); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			notebook, err := readNotebook(ctx, file, encoding, stderr)
			if err != nil {
				return err
			}
			if !notebook.HasOutputs() {
				warner(stderr)(fmt.Sprintf("%s has no saved outputs; 'sharkbook run' makes them", file))
			}
			return out.write(ctx, notebook, file, stderr)
		},
	}
	out.register(cmd)
	registerLang(cmd, &out.lang, "override the header, and write the report's own words")
	registerEncoding(cmd, &encoding)
	return cmd
}
