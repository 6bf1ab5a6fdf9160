package cli

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/jupyter"
)

func newKernel(source fs.FS) *cobra.Command {
	var lang i18n.Lang
	cmd := &cobra.Command{
		Use:     "kernel CONNECTION_FILE",
		Short:   "Serve as a Jupyter kernel (Jupyter runs this itself)",
		Example: "  sharkbook kernel ~/.local/share/jupyter/runtime/kernel-1234.json",
		// Jupyter's tools append arguments of their own, meant for ipykernel.
		Args:               cobra.MinimumNArgs(1),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			return serveKernel(cmd.Context(), args[0], cmp.Or(jupyterNotebookLang(), lang), source)
		},
	}
	registerLang(cmd, &lang, "unless the notebook's header has a lang, put the words of pictures and checks")
	return cmd
}

// jupyterNotebookLang returns the language in the saved header of the notebook for
// which Jupyter's server started the kernel. Other front ends name no notebook.
func jupyterNotebookLang() i18n.Lang {
	session := os.Getenv("JPY_SESSION_NAME")
	if session == "" {
		return ""
	}
	// Not every server gives the whole path, but each starts the kernel in the notebook's folder.
	name := filepath.Base(session)
	data, err := os.ReadFile(name)
	if err != nil { // a console, or a notebook that is not saved yet
		return ""
	}
	// Parsing megabytes of saved pictures would slow the start, and a header comes before them.
	const headerBytes = 16 << 10
	if !regexp.MustCompile(`(?i)lang\b`).Match(data[:min(len(data), headerBytes)]) {
		return ""
	}
	notebook, err := document.Parse(name, data)
	if err != nil {
		return ""
	}
	return notebook.Header().Lang
}

func serveKernel(ctx context.Context, connectionFile string, lang i18n.Lang, source fs.FS) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()

	// A saved notebook keeps PNG and GIF, for viewers that run no script and for export.
	session, err := kernel.NewSession(kernel.Options{Display: display.Options{Raster: true, Explore: display.ExploreLatest}, Lang: string(lang), ModuleSource: source, Interactive: true})
	if err != nil {
		return err
	}
	defer session.Close()
	server, err := jupyter.Listen(connectionFile, session, version())
	if err != nil {
		return err
	}
	go func() {
		for range interrupts {
			server.Interrupt()
		}
	}()
	server.Serve(ctx)
	return nil
}
