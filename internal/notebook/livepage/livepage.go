// Package livepage keeps a report in a browser up to date, in place, as its notebook is
// edited and run. A [Renderer] makes a [Version] of the page from each snapshot of a run, a
// [Patch] holds what one version has that another lacks, and [Script] applies that. How a
// patch gets to the page is the caller's affair.
//
// An output whose HTML has not changed is never touched. One that has is replaced, and its
// scripts run. Before they do, each picture in it, and each element with the attribute
// data-sharkbook-keep="KIND", gets the property sharkbookState of the last one of its kind in
// that place in the cell: plain data, which a widget's script keeps up to date. The old
// element gets the event "sharkbook-removed".
package livepage

import (
	"errors"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// A Renderer makes the versions of one notebook's page, one at a time.
type Renderer struct {
	options export.Options
	cache   export.Cache
	last    view
	failure string // of the last version
}

// NewRenderer returns a Renderer that has shown nothing yet. The options' Warn and
// Took are called only for a run that has ended, since half a page has false faults.
func NewRenderer(options export.Options) *Renderer { return &Renderer{options: options} }

// A Version is the page at one moment. It never changes.
type Version struct {
	// Lang is the language of the page's own words.
	Lang i18n.Lang
	// Running says whether the run is still under way.
	Running bool
	// Failure is the error that ended the run, with no quotation of removed code, or "".
	Failure string

	parts    []export.Part
	marks    []Mark
	progress Progress
	report   func() ([]byte, error)
	notebook *document.Notebook // as it is shown
	options  export.Options
}

// Render returns the page for a snapshot. A cell that has no current outputs keeps
// those that the last version showed, with a mark.
func (r *Renderer) Render(s runner.Snapshot) (*Version, error) {
	quiet := r.options
	quiet.Warn, quiet.Took = nil, nil
	options := quiet
	if s.Ended {
		options = r.options
	}
	options.Cache = &r.cache

	shown := r.last.next(s, quiet)
	parts, err := export.Parts(shown.notebook, options)
	if err != nil {
		return nil, err
	}
	r.last = shown
	if s.Ended || shown.busy { // an edit that runs nothing leaves the error standing
		r.failure = failureText(s, options)
	}

	v := &Version{Lang: options.LangOf(s.Notebook), Running: !s.Ended, Failure: r.failure, parts: parts, notebook: shown.notebook, options: quiet}
	v.mark(shown, s.States)
	v.report = func() ([]byte, error) { return export.Join(parts), nil }
	if slices.ContainsFunc(s.States, isUnfinished) {
		v.report = func() ([]byte, error) { return export.HTML(s.Notebook, quiet) }
	}
	return v, nil
}

// PauseAfter returns how long to wait before a run's progress is shown again, given how long that last took.
func PauseAfter(rendering time.Duration) time.Duration { return max(50*time.Millisecond, 10*rendering) }

// Report returns the page as a file. Since that has no marks, it has only the outputs that are current.
func (v *Version) Report() ([]byte, error) { return v.report() }

func isUnfinished(s runner.State) bool { return s.Phase != runner.Done }

func failureText(s runner.Snapshot, options export.Options) string {
	if e, ok := errors.AsType[*kernel.Error](s.Err); ok {
		return export.ErrorText(s.Notebook, document.Failure{Name: e.Kind, Message: e.Message, Traceback: []string{s.Err.Error()}}, options)
	}
	if s.Err != nil {
		return s.Err.Error()
	}
	return ""
}
