package export

import (
	"bytes"
	"cmp"
	_ "embed" // for the page and its style
	"html"
	"html/template"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/highlight"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/mathml"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	//go:embed report.html
	pageTemplate string
	//go:embed report.css
	pageStyle string

	footnoteID = regexp.MustCompile(` (?:id="|href="#)fn(?:ref\d*)?:`)
)

// page is what report.html shows.
type page struct {
	labels
	document.Header
	Byline   string
	Style    template.CSS
	Heading  template.HTML // the title as the author wrote it, above the contents
	Entries  []heading
	Body     template.HTML
	Appendix template.HTML
}

// HTML renders the notebook as one page that needs no other file.
func HTML(n *document.Notebook, options Options) ([]byte, error) {
	n = options.redacted(n)
	r := newReport(n, options)
	body, err := r.body(n)
	if err != nil {
		return nil, err
	}

	p := page{labels: r.labels, Header: n.Header(), Style: template.CSS(pageStyle)}
	p.Byline = byline(p.Header)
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
	} else if r.hasCharts {
		p.Appendix = template.HTML("<script>" + echarts.Loader() +
			`.catch(() => document.querySelectorAll(".still-note").forEach((note) => (note.hidden = false)))</script>`)
	}

	var out bytes.Buffer
	err = template.Must(template.New("report").Parse(pageTemplate)).Execute(&out, p)
	return out.Bytes(), err
}

// A report is the state of one rendering as HTML.
type report struct {
	Options
	labels
	language  string
	outline   *outline
	jumps     []jump
	hasCharts bool
	// footnoteLists counts the displays that had footnotes of their own.
	footnoteLists int
	// importing lists the style sheets being embedded, each imported by the one before.
	importing []string
}

// A jump is a link within the page, to be checked once all headings are known.
type jump struct {
	address string
	at      place
}

func newReport(n *document.Notebook, options Options) *report {
	return &report{Options: options, labels: options.labelsFor(n), language: n.Language(), outline: newOutline()}
}

func (r *report) body(n *document.Notebook) (string, error) {
	text, err := r.parseProse(n)
	if err != nil {
		return "", err
	}
	pieces, footnotes := r.prose(text)

	var b strings.Builder
	for _, c := range n.Cells {
		switch v := r.viewOf(c); {
		case v.cell == removed:
		case c.Kind == document.Prose:
			b.WriteString(fold(v.cell, r.Cell, r.outline.anchor(pieces[0])))
			pieces = pieces[1:]
		case c.Kind == document.Code:
			b.WriteString(fold(v.cell, r.Cell, r.codeCell(c, v)))
		case isRawFor(c, display.MIMEHTML):
			b.WriteString(fold(v.cell, r.Cell, r.markup(c, []byte(c.Source))+"\n"))
		}
	}
	r.outline.noteIDs(footnotes)
	for _, j := range r.jumps {
		if _, ok := r.outline.resolve(j.address); !ok {
			r.warnAt(j.at, deadLink, j.address)
		}
	}
	return r.outline.mendLinks(b.String() + footnotes), nil
}

func (r *report) prose(text passage) (cells []string, footnotes string) {
	text.relink(r.link)
	return text.HTML(prose.Renderers{
		Code:    codeBlock,
		Formula: func(f prose.Formula) string { return r.formula(f, text.place(f.Place)) },
	})
}

// markup returns HTML that a cell holds or displayed, with the files that it loads embedded.
func (r *report) markup(c *document.Cell, source []byte) string {
	r.outline.noteIDs(string(source))
	return relinkHTML(c, source, r.link)
}

// link returns the address that a link has in the report.
func (r *report) link(l prose.Link, at place) string {
	if strings.HasPrefix(l.Address, "#") {
		r.jumps = append(r.jumps, jump{l.Address, at})
	}
	if img, ok := r.attachment(l.Address, at); ok {
		return img.dataURI()
	}
	if f, local := findLocal(l, filepath.Dir(r.File)); local && l.Loaded {
		return cmp.Or(r.embed(f, l.Image, at), l.Address)
	} else if local {
		r.exists(f, at)
	}
	return l.Address
}

// formula returns MathML that carries the source, or else the source itself.
func (r *report) formula(f prose.Formula, at place) string {
	mode := "inline"
	if f.Display {
		mode = "block"
	}
	markup, err := mathml.Convert(f.TeX)
	if err != nil {
		r.warnAt(at, "a formula is shown as its TeX: %v", err)
		return `<span class="tex ` + mode + `">` + html.EscapeString(f.Source) + "</span>"
	}
	return `<math display="` + mode + `" alttext="` + html.EscapeString(f.Source) + `"><semantics>` + markup +
		`<annotation encoding="application/x-tex">` + html.EscapeString(f.TeX) + "</annotation></semantics></math>"
}

func (r *report) codeCell(c *document.Cell, v view) string {
	var input, outputs strings.Builder
	if v.input != removed {
		input.WriteString(fold(v.input, r.Code, codeBlock(r.language, strings.Trim(c.Source, "\n"))))
	}
	if v.output != removed {
		for _, o := range c.ShownOutputs() {
			outputs.WriteString(r.output(c, o))
		}
	}
	results := outputs.String()
	if v.input == removed {
		results = download.RemoveUnshown(results)
	}
	return "<div class=\"cell\">\n" + input.String() + fold(v.output, r.Output, results) + "</div>\n"
}

func fold(v visibility, label, markup string) string {
	if v != folded {
		return markup
	}
	return `<details class="fold"><summary>` + label + "</summary>\n" + markup + "</details>\n"
}

func (r *report) output(c *document.Cell, output document.Output) string {
	switch o := output.(type) {
	case document.Stream:
		if o.Stderr {
			return r.textBlock("output stderr", o.Text)
		}
		return r.textBlock("output", o.Text)
	case document.Failure:
		return r.textBlock("output error", failureText(o))
	case document.Data:
		if markup, ok := r.richest(c, o); ok {
			return `<div class="output rich">` + markup + "</div>\n"
		}
		return r.textBlock("output", string(o.Forms[display.MIMEText]))
	}
	return ""
}

// richest returns the HTML of the output's best form, if that is not plain text.
func (r *report) richest(c *document.Cell, d document.Data) (string, bool) {
	if markup, ok := d.Forms[display.MIMEHTML]; ok {
		if nbpicture.IsOurs(d.Bundle) {
			return string(markup) + r.stillNote(markup), true
		}
		return r.markup(c, markup), true
	}
	if source, ok := d.Forms[display.MIMEMarkdown]; ok {
		text, ok := r.parseDisplay(c, source)
		if !ok {
			return r.textBlock("output", string(source)), true
		}
		pieces, footnotes := r.prose(text)
		markup := pieces[0]
		if footnotes != "" { // whose ids must differ from those of the prose
			r.footnoteLists++
			markup = footnoteID.ReplaceAllString(markup+footnotes, "${0}"+strconv.Itoa(r.footnoteLists)+".")
		}
		return r.outline.anchor(markup), true
	}
	if img, ok := imageIn(d); ok {
		return `<img class="picture" src="` + img.dataURI() + `" alt="` + html.EscapeString(altText(d.Bundle)) + `"` + img.sizeAttributes() + ">", true
	}
	return "", false
}

// stillNote returns the note that shows under a chart if ECharts does not load.
func (r *report) stillNote(picture []byte) string {
	if r.ECharts != nil || !bytes.Contains(picture, []byte(echarts.CDN)) {
		return ""
	}
	r.hasCharts = true
	return `<p class="still-note" hidden>` + html.EscapeString(r.StillChart) + "</p>"
}

func codeBlock(language, code string) string {
	return `<pre class="code"><code>` + highlight.HTML(language, code) + "</code></pre>\n"
}
