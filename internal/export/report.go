package export

import (
	"bytes"
	"cmp"
	_ "embed" // for the page and its style
	"html"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	//go:embed report.html
	pageTemplate string
	//go:embed report.css
	pageStyle string
)

// page is what report.html shows.
type page struct {
	labels
	Title    string
	Style    template.CSS
	Heading  template.HTML // the title as the author wrote it, above the contents
	Entries  []heading
	Body     template.HTML
	Appendix template.HTML
}

// HTML renders the notebook as one page that needs no other file.
func HTML(n *document.Notebook, options Options) ([]byte, error) {
	r := &report{Options: options, labels: labelsFor(n), language: n.Language()}
	body, err := r.body(n)
	if err != nil {
		return nil, err
	}

	p := page{labels: r.labels, Title: n.Title(), Style: template.CSS(pageStyle)}
	headings := r.outline.headings
	if end := strings.Index(body, "</h1>"); strings.HasPrefix(body, "<h1 id=") && end >= 0 && len(headings) > 0 {
		end += len("</h1>")
		p.Title, p.Heading = cmp.Or(p.Title, headings[0].Text), template.HTML(body[:end])
		body, headings = body[end:], headings[1:]
	} else if p.Title != "" {
		p.Heading = template.HTML("<h1>" + html.EscapeString(p.Title) + "</h1>")
	} else if i := slices.IndexFunc(headings, func(h heading) bool { return h.Level == 1 }); i >= 0 {
		p.Title = headings[i].Text
	}
	p.Title = cmp.Or(p.Title, strings.TrimSuffix(filepath.Base(options.File), filepath.Ext(options.File)))
	p.Entries, p.Body = contents(headings), template.HTML(body)
	if options.ECharts != nil {
		p.Appendix = template.HTML(echarts.Inline(options.ECharts))
	}

	var out bytes.Buffer
	err = template.Must(template.New("report").Parse(pageTemplate)).Execute(&out, p)
	return out.Bytes(), err
}

// A report is the state of one rendering as HTML.
type report struct {
	Options
	labels
	language string
	outline  outline
}

func (r *report) body(n *document.Notebook) (string, error) {
	cells := shownProse(n)
	for i, c := range cells {
		cells[i] = &document.Cell{Source: r.withAttachments(c, c.Source, image.dataURI), Line: c.Line}
	}
	prose, footnotes, err := r.renderProse(cells)
	if err != nil {
		return "", err
	}

	var b strings.Builder
	for _, c := range n.Cells {
		switch v := viewOf(c); {
		case v.cell == removed:
		case c.Kind == document.Prose:
			b.WriteString(fold(v.cell, r.Cell, r.outline.anchor(r.inlineImages(prose[0]))))
			prose = prose[1:]
		case c.Kind == document.Code:
			b.WriteString(fold(v.cell, r.Cell, r.codeCell(c, v)))
		case isRawFor(c, display.MIMEHTML):
			b.WriteString(fold(v.cell, r.Cell, c.Source+"\n"))
		}
	}
	return b.String() + r.inlineImages(footnotes), nil
}

func (r *report) codeCell(c *document.Cell, v view) string {
	var input, outputs strings.Builder
	if v.input != removed {
		input.WriteString(fold(v.input, r.Code, codeBlock(r.language, strings.Trim(c.Source, "\n"))))
	}
	if v.output != removed {
		for _, o := range c.ShownOutputs() {
			outputs.WriteString(r.output(o))
		}
	}
	return "<div class=\"cell\">\n" + input.String() + fold(v.output, r.Output, outputs.String()) + "</div>\n"
}

func fold(v visibility, label, markup string) string {
	if v != folded {
		return markup
	}
	return `<details class="fold"><summary>` + label + "</summary>\n" + markup + "</details>\n"
}

func (r *report) output(output document.Output) string {
	switch o := output.(type) {
	case document.Stream:
		if o.Stderr {
			return textBlock("output stderr", screenText(o.Text))
		}
		return textBlock("output", screenText(o.Text))
	case document.Failure:
		return textBlock("output error", failureText(o))
	case document.Data:
		if markup, ok := r.richest(o.Bundle); ok {
			return `<div class="output rich">` + markup + "</div>\n"
		}
		return textBlock("output", screenText(string(o.Forms[display.MIMEText])))
	}
	return ""
}

// richest returns the HTML of the bundle's best form, if that is not plain text.
func (r *report) richest(b display.Bundle) (string, bool) {
	if markup, ok := b.Forms[display.MIMEHTML]; ok {
		return string(markup), true
	}
	if source, ok := b.Forms[display.MIMEMarkdown]; ok {
		pieces, footnotes, err := r.renderProse([]*document.Cell{{Source: string(source)}})
		if err != nil {
			r.warnf("an output is shown as text: %s", tooDeepMessage)
			return textBlock("output", screenText(string(source))), true
		}
		return r.outline.anchor(r.inlineImages(pieces[0] + footnotes)), true
	}
	if img, ok := imageIn(b); ok {
		return `<img class="picture" src="` + img.dataURI() + `" alt="` + html.EscapeString(altText(b)) + `">`, true
	}
	return "", false
}

func textBlock(class, text string) string {
	return `<pre class="` + class + `"><samp>` + html.EscapeString(text) + "</samp></pre>\n"
}

func (r *report) inlineImages(markup string) string {
	return replaceImageSources(markup, func(address string) string {
		if img, ok := r.localImage(address); ok {
			return img.dataURI()
		}
		return address
	})
}
