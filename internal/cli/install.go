package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/jupyter"
)

const prefixHelp = "use `DIR`/share/jupyter, as for a virtual environment, instead of your own Jupyter folder"

func newInstall() *cobra.Command {
	var prefix string
	var embed bool
	var lang i18n.Lang
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Add the kernel to Jupyter",
		Long: `Install registers the kernel "sharkbook", which Jupyter lists as "Go (sharkbook)".
The kernel is this binary, so install again if you move it. Under "go run" the
binary is copied beside the kernelspec.`,
		Example: `  sharkbook install
  sharkbook install --embed-resources          charts stay live offline
  sharkbook install --prefix "$CONDA_PREFIX"   for one environment`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return install(cmd.Context(), cmd.ErrOrStderr(), prefix, embed, lang)
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", prefixHelp)
	cmd.Flags().BoolVar(&embed, "embed-resources", false, "keep a copy of ECharts beside the kernel, downloading it if need be")
	registerLang(cmd, &lang, "unless a notebook's header has a lang, put the words of pictures and checks")
	return cmd
}

func install(ctx context.Context, messages io.Writer, prefix string, embed bool, lang i18n.Lang) error {
	dir, err := jupyter.SpecDir(prefix)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var flags []string
	if lang != "" {
		flags = []string{"--lang", string(lang)}
	}
	binary, backup, err := jupyter.Install(dir, self, flags...)
	reportBackup(messages, "kernel.json", backup)
	if err != nil {
		return err
	}
	if embed {
		if library, err := npm.ECharts().Find(ctx); err != nil {
			fmt.Fprintf(messages, "sharkbook: warning: %v\nOffline, charts will be still pictures.\n", err)
		} else if err := wholefile.Write(filepath.Join(dir, echarts.FileName), library); err != nil {
			return err
		}
	}
	fmt.Fprintf(messages, "Installed the kernel in %s\nIt runs %s\nStart \"jupyter lab\" and choose \"Go (sharkbook)\".\n", dir, binary)
	return nil
}

func newUninstall() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the kernel from Jupyter",
		Example: `  sharkbook uninstall
  sharkbook uninstall --prefix "$CONDA_PREFIX"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := jupyter.SpecDir(prefix)
			if err != nil {
				return err
			}
			if err := jupyter.Uninstall(dir); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Removed", dir)
			return nil
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", prefixHelp)
	return cmd
}
