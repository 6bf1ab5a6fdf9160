package export

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	// needsBrowser matches what blogs strip from HTML, leaving it broken.
	needsBrowser = regexp.MustCompile(`(?i)<(script|style|iframe|object|embed)\b|<[^>]*(\son[a-z]+\s*=|javascript:)`)
	blankLines   = regexp.MustCompile(`\n\s*\n`)
	// linkTarget matches the address in ](ADDRESS) and in [label]: ADDRESS.
	linkTarget = regexp.MustCompile(`(\]\(\s*|\]:\s+)(<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+)`)
)

// A File is one of the files of a post.
type File struct {
	Name string
	Data []byte
}

// Post renders the notebook as Markdown for a blog, with no scripts. It returns
// the pictures, to go beside the named file, and last the post itself.
func Post(n *document.Notebook, name string, options Options) ([]File, error) {
	p := &post{Options: options, labels: labelsFor(n), name: name, language: n.Language(), links: map[string]string{}}
	if !sameFolder(name, options.File) {
		if err := p.findLocalImages(n); err != nil {
			return nil, err
		}
	}
	var blocks []string
	for _, c := range n.Cells {
		switch v := viewOf(c); {
		case v.cell == removed:
		case c.Kind == document.Prose:
			blocks = append(blocks, foldPost(v.cell, p.Cell, p.withAttachments(c, p.relink(c.Source), p.attach)))
		case c.Kind == document.Code:
			blocks = append(blocks, foldPost(v.cell, p.Cell, p.codeCell(c, v)))
		case c == n.FrontMatter() || isRawFor(c, display.MIMEMarkdown):
			blocks = append(blocks, c.Source)
		}
	}
	return append(p.files, File{name, []byte(joinBlocks(blocks...) + "\n")}), nil
}

// A post is the state of one rendering as Markdown.
type post struct {
	Options
	labels
	name     string
	language string
	files    []File
	links    map[string]string // from a local image's address to that of its copy
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(filepath.Dir(a))
	infoB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// attach adds a picture's file, and returns its address.
func (p *post) attach(img image) string {
	name := p.figureName(img)
	p.files = append(p.files, File{name, img.data})

	// Letters of any script stay readable; only what would end a link is escaped.
	var address strings.Builder
	for _, r := range filepath.Base(name) {
		if strings.ContainsRune(` "#%&'():<>?\`, r) {
			fmt.Fprintf(&address, "%%%02X", r)
		} else {
			address.WriteRune(r)
		}
	}
	return address.String()
}

// figureName returns the name for the next picture: POST-figure-N, or, if that
// is someone else's file, the first of POST-figure-N-2 and so on that is not.
func (p *post) figureName(img image) string {
	stem := fmt.Sprintf("%s-figure-%d", strings.TrimSuffix(p.name, filepath.Ext(p.name)), len(p.files)+1)
	usual := stem + img.extension
	name := usual
	for n := 2; p.IsTaken != nil && p.IsTaken(name, img.data); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, img.extension)
	}
	if name != usual {
		p.warnf("%s was edited or came from elsewhere, so it is left alone and the figure is %s", usual, name)
	}
	return name
}

// findLocalImages copies the images that the prose shows, since their links
// would not lead to them from the post's folder.
func (p *post) findLocalImages(n *document.Notebook) error {
	pieces, footnotes, err := p.renderProse(shownProse(n))
	if err != nil {
		return err
	}
	replaceImageSources(strings.Join(pieces, "")+footnotes, func(address string) string {
		if key := unescapePath(address); p.links[key] == "" {
			if img, ok := p.localImage(address); ok {
				p.links[key] = p.attach(img)
			}
		}
		return address
	})
	return nil
}

// relink points prose at the copies of its images.
func (p *post) relink(prose string) string {
	moved := func(address string) string {
		if link, ok := p.links[unescapePath(strings.Trim(address, "<>"))]; ok {
			return link
		}
		return address
	}
	return linkTarget.ReplaceAllStringFunc(replaceImageSources(prose, moved), func(match string) string {
		m := linkTarget.FindStringSubmatch(match)
		return m[1] + moved(m[2])
	})
}

func unescapePath(address string) string {
	if path, err := url.PathUnescape(address); err == nil {
		return path
	}
	return address
}

func (p *post) codeCell(c *document.Cell, v view) string {
	var input string
	if v.input != removed {
		input = foldPost(v.input, p.Code, fenced(p.language, strings.Trim(c.Source, "\n")))
	}
	if v.output == removed {
		return input
	}
	var outputs []string
	for _, o := range c.ShownOutputs() {
		outputs = append(outputs, p.output(o))
	}
	return joinBlocks(input, foldPost(v.output, p.Output, joinBlocks(outputs...)))
}

func (p *post) output(output document.Output) string {
	switch o := output.(type) {
	case document.Stream:
		return fenced("text", screenText(o.Text))
	case document.Failure:
		return fenced("text", failureText(o))
	case document.Data:
		return p.data(o.Bundle)
	}
	return ""
}

func (p *post) data(b display.Bundle) string {
	if img, ok := imageIn(b); ok {
		if _, live := b.Forms[display.MIMEHTML]; live && img.mime == display.MIMESVG {
			p.warnf("a chart was saved without a PNG, so %s has it as SVG, which some blogs refuse; for PNG and GIF, use: sharkbook run %s -o %[1]s", p.name, p.File)
		}
		return "![" + escapeMarkdown(altText(b)) + "](" + p.attach(img) + ")"
	}
	if source, ok := b.Forms[display.MIMEMarkdown]; ok && !needsBrowser.Match(source) {
		return string(source)
	}
	if markup, ok := b.Forms[display.MIMEHTML]; ok {
		if !needsBrowser.Match(markup) {
			// A blank line would hand the rest of the element back to Markdown.
			return blankLines.ReplaceAllString(strings.TrimSpace(string(markup)), "\n")
		}
		p.warnf("an output needs scripts or styles and has no picture, so %s has its text instead", p.name)
	}
	return fenced("text", screenText(string(b.Forms[display.MIMEText])))
}

func escapeMarkdown(text string) string {
	return strings.NewReplacer(
		`\`, `\\`, "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`, "`", "\\`", "$", `\$`, "&", "&amp;", "<", "&lt;",
	).Replace(text)
}

func fenced(language, text string) string {
	fence := document.Fence(text)
	return fence + language + "\n" + text + "\n" + fence
}

func foldPost(v visibility, label, markdown string) string {
	if v != folded {
		return markdown
	}
	return joinBlocks("<details>\n<summary>"+label+"</summary>", markdown, "</details>")
}

// joinBlocks puts one blank line between the blocks that are not empty.
func joinBlocks(blocks ...string) string {
	var kept []string
	for _, block := range blocks {
		if block = strings.Trim(block, "\n"); block != "" {
			kept = append(kept, block)
		}
	}
	return strings.Join(kept, "\n\n")
}
