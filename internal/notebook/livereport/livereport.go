// Package livereport makes a report whose cells and controls run in its reader's browser.
//
// The page is the ordinary report with a script, page/*.js. At the reader's first touch that
// fetches three files, which lie beside the page or are inlined in it: the editor, the kernel as
// WebAssembly, and the notebook as an [engine.Bundle]. The kernel runs package engine in a web worker.
//
// Nothing that the report hides is in any of them.
package livereport

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livereport/engine"
	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const enginePath = "github.com/sharkbook-go/sharkbook/internal/notebook/livereport/engine"

// Options configure a live report.
type Options struct {
	// Run is for the author's run. Its cells have no standard input, since the reader's have none.
	Run runner.Options
	// Include names the files, folders and patterns that may be published for cells to read.
	Include []string
	// Outputs names the files being written, which no folder in Include brings with it.
	Outputs []string
}

// A Report is what a run leaves for its live reports.
type Report struct {
	bundle *engine.Bundle
	kernel kernel.BrowserKernel
	editor []byte // nil if it could not be had
	// Included lists the data files that are published, from the notebook's folder.
	Included []string
}

// Run is [runner.Run], and then makes all that the notebook's live reports need.
func Run(ctx context.Context, n *document.Notebook, options Options) (*Report, error) {
	var request kernelRequest
	report := &Report{}
	err := run(ctx, n, options, func(s *kernel.Session, b *engine.Bundle, uses []kernel.Use) (err error) {
		request, report.bundle = requestFor(b, uses), b
		report.kernel, err = s.BuildForBrowser(ctx, enginePath, request.goSources, request.texts, request.files, options.Run.Status)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(report.bundle.Files)) {
		if name[len(name)-1] != '/' {
			report.Included = append(report.Included, name)
		}
	}
	if report.editor, err = findEditor(ctx, npm.CodeMirror()); err != nil && ctx.Err() == nil {
		options.Run.Display.Warn(fmt.Sprintf("readers will edit cells as plain text, with no highlighting or completion: %v", err))
	}
	return report, context.Cause(ctx)
}

// run runs the notebook, and calls then with its bundle and what each of its cells used, while the session lasts.
func run(ctx context.Context, n *document.Notebook, options Options, then func(*kernel.Session, *engine.Bundle, []kernel.Use) error) error {
	named, err := options.namedFiles()
	if err != nil {
		return err
	}
	options.Run.Stdin, options.Run.EverySetting, options.Run.Display.Explore = nil, false, display.ExploreInOrder
	began := time.Now()
	live := runner.NewLive(options.Run)
	defer live.Close()
	if err := live.Update(ctx, n); err != nil {
		return err
	}
	return live.Inspect(func(s *kernel.Session, pass *kernel.Pass, owners []int) error {
		p := publication{Options: options, notebook: n, began: began, owners: owners, uses: usesByCell(len(n.Cells), pass.Uses(), owners)}
		p.page, p.limits = export.Options{File: options.Run.File, Lang: options.Run.Lang}, limitsOf(n, p.uses)
		b, err := p.bundle(pass, named)
		if err != nil {
			return err
		}
		return then(s, b, p.usesInBrowser())
	})
}

// usesByCell gathers what the cells of a pass used by the notebook's cells that own them.
func usesByCell(count int, uses []kernel.Use, owners []int) []kernel.Use {
	all := make([]kernel.Use, count)
	for i, u := range uses {
		sum := &all[owners[i]]
		for _, needed := range u.Cells {
			sum.Cells = append(sum.Cells, owners[needed])
		}
		sum.Go, sum.Files, sum.MagicFiles = append(sum.Go, u.Go...), append(sum.Files, u.Files...), append(sum.MagicFiles, u.MagicFiles...)
		sum.FixedFiles = append(sum.FixedFiles, u.FixedFiles...)
		sum.Shell, sum.Varies, sum.Wrote, sum.Escapes = sum.Shell || u.Shell, sum.Varies || u.Varies, sum.Wrote || u.Wrote, sum.Escapes || u.Escapes
	}
	return all
}

// A kernelRequest is what decides the packages of a report's kernel: see [kernel.Session.BuildForBrowser].
type kernelRequest struct {
	goSources, texts []string
	files            [][]byte
}

func requestFor(b *engine.Bundle, uses []kernel.Use) (r kernelRequest) {
	for _, u := range uses {
		r.goSources = append(r.goSources, u.Go...)
	}
	for _, c := range b.Cells {
		if c.Kind == document.Code {
			r.texts = append(r.texts, c.Source)
		}
	}
	r.files = slices.Collect(maps.Values(b.Files))
	return r
}
