package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/jupyter"
)

func newKernel() *cobra.Command {
	return &cobra.Command{
		Use:     "kernel CONNECTION_FILE",
		Short:   "Serve as a Jupyter kernel (Jupyter runs this itself)",
		Example: "  sharkbook kernel ~/.local/share/jupyter/runtime/kernel-1234.json",
		// Jupyter's tools append arguments of their own, meant for ipykernel.
		Args:               cobra.MinimumNArgs(1),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			return serveKernel(cmd.Context(), args[0])
		},
	}
}

func serveKernel(ctx context.Context, connectionFile string) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()

	// A saved notebook keeps PNG and GIF, for viewers that run no script and for export.
	session, err := kernel.NewSession(kernel.Options{Display: display.Options{Raster: true}})
	if err != nil {
		return err
	}
	defer session.Close()
	server, err := jupyter.Listen(connectionFile, session, jupyter.Options{Version: version()})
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
