package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/preview"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel"
)

func newPreview(source fs.FS) *cobra.Command {
	var (
		flags = runFlags{source: source}
		port  decimal
		page  pageFlags
	)
	cmd := &cobra.Command{
		Use:   "preview FILE",
		Short: "Show a notebook's report in a browser as you edit",
		Long: `Serve a notebook's report on this machine only, and print its address. Each save
runs the notebook afresh and refreshes the page, which keeps its place and shows
any error. Ctrl-C stops the server.`,
		Example: `  sharkbook preview post.md
  sharkbook preview growth.go -p rounds=20 --port 8000`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			file, stderr := args[0], cmd.ErrOrStderr()
			settings, options, err := flags.parse(file)
			if err != nil {
				return err
			}
			if port < 0 || port > math.MaxUint16 {
				return usagef("--port must be from 0 to %d", math.MaxUint16)
			}
			if _, err := os.Stat(file); err != nil {
				return err
			}
			if err := wholefile.SetNotebook(file); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()

			p := previewer{pageFlags: page, settings: settings, options: options, encoding: flags.encoding, stderr: stderr}
			if page.embed {
				p.echarts = findECharts(ctx, warner(stderr))
			}
			listener, err := preview.Listen(int(port))
			if err != nil {
				return err
			}
			fmt.Fprintf(stderr, "Previewing %s at http://%s/ (Ctrl-C stops)\n", file, listener.Addr())
			return preview.Serve(ctx, listener, file, p.render)
		},
	}
	flags.register(cmd)
	page.register(cmd)
	cmd.Flags().Var(&port, "port", "serve on port `N` (default: any that is free)")
	return cmd
}

// A previewer makes the report of a notebook as its file now stands.
type previewer struct {
	pageFlags
	settings []runner.Setting
	options  runner.Options
	encoding textfile.Encoding
	echarts  []byte
	stderr   io.Writer
	taken    []string // as last listed
}

func (p *previewer) render(ctx context.Context, follow func(path string)) (page []byte, err error) {
	var (
		notebook *document.Notebook
		options  export.Options
	)
	defer func() {
		if err != nil && ctx.Err() == nil {
			fmt.Fprintln(p.stderr, err)
		}
		// The terminal has had all of a cell's error, and the page quotes no removed code.
		if e, ok := errors.AsType[*kernel.Error](err); ok {
			failure := document.Failure{Name: e.Kind, Message: e.Message, Traceback: []string{err.Error()}}
			err = errors.New(export.ErrorText(notebook, failure, options))
		}
	}()
	notebook, err = readNotebook(ctx, p.options.File, p.encoding, p.stderr)
	if err != nil {
		return nil, err
	}
	if err := runner.Inject(notebook, p.settings); err != nil {
		return nil, err
	}
	p.options.Follow, p.options.Status = follow, linePrinter(p.stderr)
	failure := runner.Run(ctx, notebook, p.options)
	var taken []string
	options = export.Options{
		File: p.options.File, Folders: p.folders, Lang: p.options.Lang, NoInput: p.noInput, Follow: follow, ECharts: p.echarts, Warn: warner(p.stderr),
		Took: func(path, _ string) { taken = noteTaken(taken, path, "", "the page") },
	}
	page, err = untilCancelled(ctx, func() ([]byte, error) { return export.HTML(notebook, options) })
	if err == nil && !slices.Equal(taken, p.taken) {
		p.taken = taken
		for _, line := range taken {
			fmt.Fprintln(p.stderr, line)
		}
	}
	return page, errors.Join(failure, err)
}
