package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livereport"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// liveFlags are those of a report that runs in its reader's browser.
type liveFlags struct {
	on      bool
	include []string
	report  *livereport.Report // once the notebook has run
}

func (f *liveFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "live", false, "let readers edit and run a report in their browsers; its kernel goes beside it, or with --embed-resources in it")
	cmd.Flags().StringArrayVar(&f.include, "include", nil, "with --live, publish the data `FILE` that cells read, or a folder or a pattern of them; repeatable")
}

// published returns a line for each data file that has gone into the report.
func (f liveFlags) published() []string {
	if f.report == nil {
		return nil
	}
	return lists.Map(f.report.Included, func(name string) string { return "Published " + name + " for cells to read" })
}

func (r renderings) checkLive(flags runFlags) error {
	switch {
	case !r.live.on && r.live.include != nil:
		return usagef("--include is for a report made with --live")
	case !r.live.on:
	case !slices.ContainsFunc(r.names, isReport):
		return usagef("--live is for a report; name one with -o NAME.html")
	case r.noInput:
		return usagef("--live ships the code, which --no-input would hide; give one of them")
	case flags.keepOnError:
		return usagef("--live needs a run to the end, and --keep-on-error stops early; --allow-errors goes on after an error")
	}
	return nil
}

// run runs the notebook as the renderings need.
func (r *renderings) run(ctx context.Context, n *document.Notebook, options runner.Options) (err error) {
	if !r.live.on {
		return runner.Run(ctx, n, options)
	}
	r.live.report, err = livereport.Run(ctx, n, livereport.Options{Run: options, Include: r.live.include, Outputs: r.names})
	return err
}
