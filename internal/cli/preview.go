package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/preview"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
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
runs only the cells that it must, and the page changes in place. A button on the
page runs everything afresh. Ctrl-C stops the server.`,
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

			p := previewOptions(options, settings, flags.encoding, page, stderr)
			if page.embed {
				p.Export.ECharts = findECharts(ctx, warner(stderr))
			}
			listener, err := preview.Listen(int(port))
			if err != nil {
				return err
			}
			fmt.Fprintf(stderr, "Previewing %s at http://%s/ (Ctrl-C stops)\n", file, listener.Addr())
			return preview.Serve(ctx, listener, p)
		},
	}
	flags.register(cmd)
	page.register(cmd)
	cmd.Flags().Var(&port, "port", "serve on port `N` (default: any that is free)")
	return cmd
}

// previewOptions returns those of a preview that tells the terminal what run would.
func previewOptions(run runner.Options, settings []runner.Setting, encoding textfile.Encoding, page pageFlags, stderr io.Writer) preview.Options {
	log := &previewLog{stderr: stderr, warner: warner(stderr)}
	run.Status, run.Display.Warn = linePrinter(log), log.warn
	return preview.Options{
		Run:    run,
		Export: export.Options{File: run.File, Folders: page.folders, Lang: run.Lang, NoInput: page.noInput, Warn: log.warn, Took: log.took},
		Failed: func(err error) { fmt.Fprintln(log, err) },
		Read: func(ctx context.Context) (*document.Notebook, error) {
			log.forgetWarnings()
			notebook, err := readNotebook(ctx, run.File, encoding, log)
			if err != nil {
				return nil, err
			}
			return notebook, runner.Inject(notebook, settings)
		},
	}
}

// A previewLog tells of each warning once for a save, and of each embedded file once.
// It is safe for concurrent use.
type previewLog struct {
	mu     sync.Mutex
	stderr io.Writer
	warner func(message string)
	taken  []string
}

func (l *previewLog) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.stderr.Write(text)
}

func (l *previewLog) warn(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warner(message)
}

func (l *previewLog) forgetWarnings() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warner = warner(l.stderr)
}

func (l *previewLog) took(path, _ string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	told := len(l.taken)
	if l.taken = noteTaken(l.taken, path, "", "the page"); len(l.taken) > told {
		fmt.Fprintln(l.stderr, l.taken[told])
	}
}
