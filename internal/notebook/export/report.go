package export

import (
	"bytes"
	"cmp"
	_ "embed" // for the page and its style
	"fmt"
	"html"
	"html/template"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/highlight"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/mathml"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	//go:embed report.html
	pageTemplate string
	//go:embed report.css
	pageStyle string
	//go:embed copy.js
	copyScript string

	topTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("report").Parse(pageTemplate)) })

	footnoteID = text.LazyRegexp(` (?:id="|href="#)fn(?:ref\d*)?:`)
)

// top is what report.html shows: the page as far as its first cell.
type top struct {
	labels
	document.Header
	Byline  string
	Style   template.CSS
	Heading template.HTML // the title as the author wrote it, above the contents
	Entries []heading
}

// A Part is a stretch of a report's text. Each cell of prose and each output is one, so an
// edit leaves most parts as they were. A part need not close the elements that it opens.
type Part struct {
	HTML string
	// Opens is the index of the code cell whose element starts the part, or else -1.
	Opens int
	// IsOutput marks one output of a cell, or a script of the report's own.
	IsOutput bool
	// Panel is the ID of the [document.Panel] that the output is, if it is one.
	Panel string
}

func plain(markup string) Part { return Part{HTML: markup, Opens: -1} }

// Join returns the page that the parts make up.
func Join(parts []Part) []byte {
	var page bytes.Buffer
	for _, p := range parts {
		page.WriteString(p.HTML)
	}
	return page.Bytes()
}

// HTML renders the notebook as one page that needs no other file.
func HTML(n *document.Notebook, options Options) ([]byte, error) {
	parts, err := Parts(n, options)
	return Join(parts), err
}

// Parts is [HTML] in parts.
func Parts(n *document.Notebook, options Options) ([]Part, error) {
	defer options.Cache.sweep()
	n = options.redacted(n)
	r := newReport(n, options)
	body, err := r.body(n)
	if err != nil {
		return nil, err
	}

	t := top{labels: r.labels, Header: n.Header(), Style: template.CSS(pageStyle)}
	t.Byline = byline(t.Header)
	headings := r.outline.headings
	first := &body[slices.IndexFunc(body, func(p Part) bool { return p.HTML != "" })].HTML
	if end := strings.Index(*first, "</h1>"); strings.HasPrefix(*first, "<h1 id=") && end >= 0 && len(headings) > 0 {
		end += len("</h1>")
		t.Title, t.Heading = cmp.Or(t.Title, headings[0].Text), template.HTML((*first)[:end])
		*first, headings = (*first)[end:], headings[1:]
	} else if t.Title != "" {
		t.Heading = template.HTML("<h1>" + html.EscapeString(t.Title) + "</h1>")
	} else if i := slices.IndexFunc(headings, func(h heading) bool { return h.Level == 1 }); i >= 0 {
		t.Title = headings[i].Text
	}
	t.Title = cmp.Or(t.Title, strings.TrimSuffix(filepath.Base(options.File), filepath.Ext(options.File)))
	t.Entries = contents(headings)

	var out strings.Builder
	if err := topTemplate().Execute(&out, t); err != nil {
		return nil, err
	}
	return slices.Concat([]Part{plain(out.String())}, body, r.copyButtons(), r.appendix(), []Part{plain("</body>\n</html>\n")}), nil
}

// copyButtons returns the script that gives each cell's code a button, if the report shows code.
func (r *report) copyButtons() []Part {
	if !r.hasCode {
		return nil
	}
	lang := i18n.Lang(r.Language)
	words := fmt.Sprintf(`{"copy":%q,"copied":%q}`, lang.Text("Copy the code"), lang.Text("Copied"))
	return []Part{{HTML: `<script data-words="` + html.EscapeString(words) + `">` + copyScript + "</script>\n", Opens: -1, IsOutput: true}}
}

// appendix returns the library for the charts, or the script that says when it cannot be loaded.
func (r *report) appendix() []Part {
	var script string
	switch {
	case r.ECharts != nil:
		script = echarts.Inline(r.ECharts)
	case r.hasCharts:
		script = "<script>" + echarts.Loader() + `.catch(() => document.documentElement.classList.add("no-echarts"))</script>`
	default:
		return nil
	}
	return []Part{{HTML: script + "\n", Opens: -1, IsOutput: true}}
}

// A report is the state of one rendering as HTML.
type report struct {
	Options
	labels
	language  string
	outline   *outline
	jumps     []jump
	hasCharts bool
	hasCode   bool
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

// body returns the parts from the first cell to the end of the main element.
func (r *report) body(n *document.Notebook) ([]Part, error) {
	text, err := r.parseProse(n)
	if err != nil {
		return nil, err
	}
	pieces, footnotes := r.prose(text)

	var parts []Part
	for i, c := range n.Cells {
		switch v := r.viewOf(c); {
		case v.cell == removed:
		case c.Kind == document.Prose:
			parts = append(parts, fold(v.cell, r.Cell, plain(r.outline.anchor(pieces[0])))...)
			pieces = pieces[1:]
		case c.Kind == document.Code:
			parts = append(parts, fold(v.cell, r.Cell, r.codeCell(i, c, v)...)...)
		case isRawFor(c, display.MIMEHTML):
			parts = append(parts, fold(v.cell, r.Cell, plain(r.markup(c, []byte(c.Source))+"\n"))...)
		}
	}
	r.outline.noteIDs(footnotes)
	for _, j := range r.jumps {
		if _, ok := r.outline.resolve(j.address); !ok {
			r.warnAt(j.at, deadLink, j.address)
		}
	}
	parts = append(parts, plain(footnotes+"</main>\n"))
	for i, p := range parts {
		parts[i].HTML = r.outline.mendLinks(p.HTML)
	}
	return parts, nil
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
	key := cacheKey{kind: "html", source: string(source)}
	known, ok := r.Cache.get(key)
	if !ok {
		hasLinks := false
		known = rendering{ids: idsIn(key.source), markup: relinkHTML(c, source, func(l prose.Link, at place) string {
			hasLinks = hasLinks || !strings.HasPrefix(l.Address, "data:")
			return r.link(l, at)
		})}
		if !hasLinks { // which lead to files and headings that may change
			r.Cache.put(key, known)
		}
	}
	r.outline.note(known.ids)
	return known.markup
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

func (r *report) codeCell(index int, c *document.Cell, v view) []Part {
	var input, outputs []Part
	if v.input != removed {
		r.hasCode = true
		input = fold(v.input, r.Code, plain(codeBlock(r.language, strings.Trim(c.Source, "\n"))))
	}
	if v.output != removed {
		for _, o := range c.ShownOutputs() {
			markup := r.output(c, o)
			if v.input == removed {
				markup = download.RemoveUnshown(markup)
			}
			panel, _ := o.(document.Panel)
			outputs = append(outputs, Part{HTML: markup, Opens: -1, IsOutput: true, Panel: panel.ID})
		}
	}
	return slices.Concat([]Part{{HTML: "<div class=\"cell\">\n", Opens: index}}, input, fold(v.output, r.Output, outputs...), []Part{plain("</div>\n")})
}

func fold(v visibility, label string, parts ...Part) []Part {
	if v != folded {
		return parts
	}
	return slices.Concat([]Part{plain(`<details class="fold"><summary>` + label + "</summary>\n")}, parts, []Part{plain("</details>\n")})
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
	case document.Panel:
		return r.panel(c, o)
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
			markup = footnoteID().ReplaceAllString(markup+footnotes, "${0}"+strconv.Itoa(r.footnoteLists)+".")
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
