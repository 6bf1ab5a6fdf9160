package livereport

// This file decides what of a notebook goes into its bundle. It takes only what is known to be
// shown, and never a whole cell or the metadata as they are.

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livereport/engine"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A publication is a notebook that has run, on its way into a bundle.
type publication struct {
	Options
	page     export.Options
	notebook *document.Notebook
	uses     []kernel.Use   // by cell
	limits   []engine.Limit // by cell
	began    time.Time      // when the run did
	owners   []int          // see [runner.Live.Inspect]
}

func (p publication) bundle(pass *kernel.Pass, named []string) (*engine.Bundle, error) {
	n := p.notebook
	b := &engine.Bundle{
		File: filepath.Base(p.Run.File), Program: n.Program, AllowErrors: p.Run.AllowErrors, Metadata: kernelspec(),
		RunLang: cmp.Or(p.Run.Lang, n.Header().Lang), PageLang: p.page.LangOf(n),
	}
	if header, ok := headerCell(n.Header()); ok {
		b.Cells = append(b.Cells, engine.Cell{Cell: header})
	}
	var faults []error
	for i, c := range p.page.Published(n) {
		faults = append(faults, p.checkRemoved(i, c), p.checkProcess(i, c))
		if c.Kind == document.Code || !isRemoved(c) && (c.Kind == document.Prose || isRawHTML(c)) {
			b.Cells = append(b.Cells, p.cell(i, c))
		}
	}
	faults = append(faults, removeUnusedProse(b.Cells))
	var err error
	b.Files, err = p.files(named)
	if err = errors.Join(append(faults, err)...); err != nil {
		return nil, err
	}
	b.Record, err = pass.Save(p.recordFilter())
	return b, err
}

// removeUnusedProse takes out of the prose what a page does not show: see [prose.Doc.WithoutUnused].
func removeUnusedProse(cells []engine.Cell) error {
	var sources []*string
	for i := range cells {
		if cells[i].Kind == document.Prose {
			sources = append(sources, &cells[i].Source)
		}
	}
	doc, err := prose.Parse(lists.Map(sources, func(s *string) string { return *s })...)
	if err != nil {
		return err
	}
	for i, source := range doc.WithoutUnused() {
		*sources[i] = source
	}
	return nil
}

func isRemoved(c *document.Cell) bool {
	return c.HasTag(document.TagRemoveCell) || c.HasTag(document.TagRemoveInput)
}

func isRawHTML(c *document.Cell) bool {
	return c.Metadata["raw_mimetype"] == display.MIMEHTML || c.Metadata["format"] == display.MIMEHTML
}

// cell returns a cell for the bundle, given its outputs as the report shows them.
func (p publication) cell(at int, c *document.Cell) engine.Cell {
	shipped := engine.Cell{Limit: p.limits[at], Shell: p.uses[at].Shell, UsesOthers: len(p.uses[at].Cells) > 0}
	shipped.Cell = document.Cell{Kind: c.Kind, Line: c.Line, Values: c.Values, Outputs: lists.Map(c.ShownOutputs(), onlyShownForms)}
	for _, tag := range []string{
		document.TagParameters, document.TagInjected, document.TagSkip, document.TagRaises, document.TagRemoveCell, document.TagRemoveInput,
		document.TagRemoveOutput, document.TagHideCell, document.TagHideInput, document.TagHideOutput,
	} {
		if c.HasTag(tag) {
			shipped.AddTag(tag)
		}
	}
	if shipped.Limit == engine.CodeRemoved {
		return shipped
	}
	if shipped.Source = c.Source; c.Kind == document.Raw {
		shipped.Metadata = document.Metadata{"raw_mimetype": display.MIMEHTML}
	}
	for name, attachment := range c.Attachments {
		if strings.Contains(c.Source, "attachment:"+name) || strings.Contains(c.Source, "attachment:"+url.PathEscape(name)) {
			if shipped.Attachments == nil {
				shipped.Attachments = document.Metadata{}
			}
			shipped.Attachments[name] = attachment
		}
	}
	return shipped
}

// onlyShownForms drops the forms of a display that a report passes over, since they may hold more.
func onlyShownForms(output document.Output) document.Output {
	switch o := output.(type) {
	case document.Panel:
		return o.Map(onlyShownForms)
	case document.Data:
		for _, mime := range []string{display.MIMEHTML, display.MIMEMarkdown} {
			if form, ok := o.Forms[mime]; ok {
				return document.Data{Bundle: display.Bundle{Forms: map[string][]byte{mime: form}, Alt: o.Alt}}
			}
		}
		return document.Data{Bundle: o.Bundle}
	}
	return output
}

// readsMachine matches Go that may ask for something of the machine that it runs on.
var readsMachine = text.LazyRegexp(`\b(Getenv|LookupEnv|Environ|ExpandEnv|Getwd|Hostname|Executable|User\w+Dir|TempDir|os\.Args|filepath\.Abs|user\.\w+)\b`)

// recordFilter returns the function for [kernel.Pass.Save]. A cell that it leaves out runs at the
// reader's first touch. It leaves out those whose values would differ in a browser, or might tell
// of the author's machine, and all that need them.
func (p publication) recordFilter() func(int, []display.Output, bool) ([]display.Output, bool) {
	local := make([]bool, len(p.uses))
	for i, u := range p.uses {
		code := strings.Join(u.Go, "\n")
		// A browser would seldom be let to repeat a download.
		local[i] = p.limits[i] != engine.None || u.Varies && !strings.Contains(code, "http.") || readsMachine().MatchString(code) ||
			u.Wrote || len(u.Files)+len(u.MagicFiles) > 0 || slices.ContainsFunc(u.Cells, func(needed int) bool { return local[needed] })
	}
	removesCode := p.page.RemovesCode(p.notebook)
	return func(at int, outputs []display.Output, failed bool) ([]display.Output, bool) {
		cell := p.owners[at]
		if p.notebook.Cells[cell].HasTag(document.TagRemoveOutput) && p.notebook.Cells[cell].Kind == document.Code {
			return nil, !local[cell] && !failed
		}
		mayQuote := failed || slices.ContainsFunc(outputs, func(o display.Output) bool { s, ok := o.(display.Stream); return ok && s.Stderr })
		return outputs, !local[cell] && (!removesCode || !mayQuote)
	}
}

func kernelspec() document.Metadata {
	return document.Metadata{"kernelspec": document.Metadata{"display_name": "Go (sharkbook)", "language": "go", "name": "sharkbook"}}
}

// headerCell returns a header with only what a report shows of one, or false if that is nothing.
func headerCell(h document.Header) (document.Cell, bool) {
	var lines []string
	add := func(key string, values ...string) {
		if quoted, _ := json.Marshal(values); len(values) == 1 && values[0] != "" { // JSON is YAML.
			lines = append(lines, key+": "+string(quoted[1:len(quoted)-1]))
		} else if len(values) > 1 {
			lines = append(lines, key+": "+string(quoted))
		}
	}
	add("title", h.Title)
	add("author", h.Authors...)
	add("date", h.Date)
	add("description", h.Description)
	add("lang", string(h.Lang))
	return document.Cell{Kind: document.Raw, Source: "---\n" + strings.Join(lines, "\n") + "\n---"}, lines != nil
}
