package export

import (
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/terminal"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	// needsBrowser matches what blogs strip from HTML, leaving it broken.
	needsBrowser   = text.LazyRegexp(`(?i)<(script|style|iframe|object|embed)\b|<[^>]*(\son[a-z]+\s*=|javascript:)`)
	linkWithinPage = text.LazyRegexp(`(\]\(|\]:|href=)[\s"'<]*#`)
	blankLines     = text.LazyRegexp(`\n\s*\n`)
	preElement     = text.LazyRegexp(`(?is)<pre\b.*?</pre>`)
	blockElement   = text.LazyRegexp(`(?i)^<(div|table|details|p)[\s>]`)
)

// Post renders the notebook as Markdown for a blog, with no scripts. It returns
// the pictures and linked files, to go with the named file, and last the post.
func Post(n *document.Notebook, name string, options Options) ([]File, error) {
	n = options.redacted(n)
	p := newPost(n, name, options)
	text, err := p.parseProse(n)
	if err != nil {
		return nil, err
	}
	pieces, footnotes := p.markdown(text, p.dialect)

	var blocks []string
	for i, c := range n.Cells {
		switch v := p.viewOf(c); {
		case v.cell == removed:
		case c.Kind == document.Prose:
			blocks, pieces = append(blocks, p.fold(v.cell, p.Cell, pieces[0])), pieces[1:]
		case c.Kind == document.Code:
			blocks = append(blocks, p.fold(v.cell, p.Cell, p.codeCell(c, v)))
		case i == 0 && n.HasHeader():
			if p.Site == nil {
				blocks = append(blocks, c.Source)
			}
		case isRawFor(c, display.MIMEMarkdown):
			blocks = append(blocks, p.rawCell(c))
		}
	}
	if footnotes != "" {
		blocks = append(blocks, "---", footnotes)
	}
	body := joinBlocks(blocks...)
	if p.Site != nil && p.Site.hostsFiles {
		body = withHeading(p.header, body)
	}
	p.remind()
	return append(p.files, File{name, []byte(body + "\n")}), nil
}

// A post is the state of one rendering as Markdown.
type post struct {
	Options
	labels
	postFiles
	name        string
	language    string
	header      document.Header
	dialect     *prose.Dialect // nil leaves prose as written
	anchors     func() *outline
	hasFormulas bool
}

func newPost(n *document.Notebook, name string, options Options) *post {
	p := &post{Options: options, labels: options.labelsFor(n), name: name, language: n.Language(), header: n.Header()}
	p.postFiles = postFiles{inPlace: sameFolder(name, options.File), names: map[string]bool{}, links: map[string]string{}}
	p.anchors = sync.OnceValue(func() *outline {
		// The post's headings are the report's. Post itself reports any fault in them.
		r := newReport(n, Options{File: options.File, NoInput: options.NoInput})
		_, _ = r.body(n)
		return r.outline
	})
	if p.Site != nil {
		p.dialect = new(p.Site.dialect)
		if p.Site.needsAnchors && slices.ContainsFunc(n.Cells, func(c *document.Cell) bool { return linkWithinPage().MatchString(c.Source) }) {
			p.dialect.Anchor = newOutline().newID
		}
	}
	return p
}

// withHeading opens a post with what its header says, since GitHub would show
// the header as a table. A heading that the post opens with stays its title.
func withHeading(h document.Header, body string) string {
	var title string
	if strings.HasPrefix(body, "# ") {
		title, body, _ = strings.Cut(body, "\n")
	} else if h.Title != "" {
		title = "# " + prose.Text(h.Title)
	}
	return joinBlocks(title, prose.Text(h.Description), prose.Text(byline(h)), body)
}

func (p *post) markdown(text passage, dialect *prose.Dialect) (cells []string, footnotes string) {
	text.relink(p.link)
	p.hasFormulas = p.hasFormulas || text.HasFormulas()
	return text.Markdown(dialect)
}

// displayed returns Markdown that a cell gave, or false if it passes a limit.
func (p *post) displayed(c *document.Cell, source []byte) (string, bool) {
	text, ok := p.parseDisplay(c, source)
	if !ok {
		return "", false
	}
	dialect := p.dialect
	if dialect != nil {
		dialect = new(*dialect)
		dialect.NoFootnotes = true // their labels may be those of the prose
	}
	pieces, footnotes := p.markdown(text, dialect)
	return joinBlocks(pieces[0], footnotes), true
}

// rawCell is written for the site already, so only its links change.
func (p *post) rawCell(c *document.Cell) string {
	text, ok := p.parseDisplay(c, []byte(c.Source))
	if !ok {
		return prose.Fenced("text", c.Source)
	}
	text.relink(p.link)
	pieces, _ := text.Markdown(nil)
	return pieces[0]
}

func (p *post) codeCell(c *document.Cell, v view) string {
	var input string
	if v.input != removed {
		input = p.fold(v.input, p.Code, prose.Fenced(p.language, strings.Trim(c.Source, "\n")))
	}
	if v.output == removed {
		return input
	}
	outputs := lists.Map(c.ShownOutputs(), func(o document.Output) string { return p.output(c, o) })
	return joinBlocks(input, p.fold(v.output, p.Output, joinBlocks(outputs...)))
}

func (p *post) output(c *document.Cell, output document.Output) string {
	switch o := output.(type) {
	case document.Stream:
		return p.text(c, o.Text)
	case document.Failure:
		return prose.Fenced("text", terminal.Print(failureText(o)).String())
	case document.Data:
		return p.data(c, o)
	case document.Panel:
		var blocks []string
		for _, part := range o.Flat() {
			blocks = append(blocks, p.output(c, part))
		}
		return joinBlocks(blocks...)
	}
	return ""
}

func (p *post) text(c *document.Cell, printed string) string {
	screen := terminal.Print(printed)
	switch {
	case !screen.HasBackground():
	case p.Site != nil && p.Site.keepsColours:
		return p.htmlBlock("<pre>" + screen.HTML() + "</pre>")
	default:
		p.warnAt(place{cell: c}, "Markdown has no colours, so %s loses those that this cell printed; charts.Grid draws a board as a picture", p.name)
	}
	return prose.Fenced("text", screen.String())
}

func (p *post) data(c *document.Cell, d document.Data) string {
	if img, ok := imageIn(d); ok {
		return p.picture(img, d, place{cell: c})
	}
	if source, ok := d.Forms[display.MIMEMarkdown]; ok && !needsBrowser().Match(source) {
		if markdown, ok := p.displayed(c, download.RemoveLinks(source)); ok {
			return markdown
		}
	}
	if source, ok := d.Forms[display.MIMEHTML]; ok {
		if source = download.RemoveLinks(source); !needsBrowser().Match(source) {
			return p.htmlBlock(relinkHTML(c, source, p.link))
		}
		p.warnAt(place{cell: c}, "an output needs scripts or styles and has no picture, so %s has its text instead", p.name)
	}
	return p.text(c, string(download.RemoveLinks(d.Forms[display.MIMEText])))
}

// htmlBlock returns a cell's HTML in a form that Markdown leaves alone.
func (p *post) htmlBlock(markup string) string {
	// A blank line would hand the rest of the element back to Markdown.
	markup = preElement().ReplaceAllStringFunc(strings.TrimSpace(markup), func(pre string) string {
		return blankLines().ReplaceAllStringFunc(pre, func(gap string) string {
			return strings.ReplaceAll(gap[:len(gap)-1], "\n", "&#10;") + "\n"
		})
	})
	if p.dialect != nil {
		if markup = strings.TrimSpace(p.dialect.HTML(markup)); !blockElement().MatchString(markup) {
			markup = "<div>" + markup + "</div>" // or its stars and tildes would be markup
		}
	}
	return blankLines().ReplaceAllString(markup, "\n")
}

// picture returns a figure at its stated size. Markdown's own syntax states no
// size, yet it is all that some site generators take. So a post for no
// particular site scales our pictures down instead of using an img element.
func (p *post) picture(img image, d document.Data, at place) string {
	if nbpicture.IsOurs(d.Bundle) {
		if img.mime == display.MIMESVG {
			p.warnf("a chart was saved without a PNG, so %s has it as SVG; for PNG and GIF, use: sharkbook run %s -o %[1]s", p.name, p.File)
		}
		if p.Site == nil {
			img = img.atStatedSize()
		}
	}
	if img.width > 0 {
		img.height = 0 // a site that narrows the picture might keep its height
	}
	address, alt := p.figure(img, at), altText(d.Bundle)
	if size := img.sizeAttributes(); size != "" {
		return `<img src="` + html.EscapeString(address) + `" alt="` + html.EscapeString(alt) + `"` + size + ">"
	}
	return "![" + prose.Escape(alt) + "](" + address + ")"
}

func (p *post) fold(v visibility, label, markdown string) string {
	if v != folded || p.dialect != nil && p.dialect.Velog {
		return markdown
	}
	return joinBlocks("<details>\n<summary>"+label+"</summary>", markdown, "</details>")
}

// joinBlocks puts one blank line between the blocks that are not empty.
func joinBlocks(blocks ...string) string {
	blocks = lists.Map(blocks, func(block string) string { return strings.Trim(block, "\n") })
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n")
}
