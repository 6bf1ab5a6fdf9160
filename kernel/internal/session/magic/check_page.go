package magic

// This file lays out the summary of a check for a page. Its styles are inline, since
// Jupyter drops a style sheet from a notebook that it does not trust.

import (
	"fmt"
	"html"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// summaryBundle returns the verdict, the input and the first wrong step. A post gets them as text.
func summaryBundle(report *judge.Report) display.Bundle {
	text := report.Summary()
	return display.Bundle{Forms: map[string][]byte{
		display.MIMEText: []byte(text), display.MIMEMarkdown: []byte(prose.Fenced("text", text)), display.MIMEHTML: []byte(summaryHTML(report)),
	}}
}

func summaryHTML(report *judge.Report) string {
	const green, red, gray = "#1a9850", "#d55e00", "#888888"
	color := red
	switch report.Verdict {
	case judge.AC:
		color = green
	case judge.Inconclusive:
		color = gray
	default:
	}
	o := report.Outline()
	var page strings.Builder
	page.WriteString(`<div class="sharkbook-check" style="overflow-wrap:anywhere;line-height:1.5">`)
	fmt.Fprintf(&page, `<div style="padding:.5em .8em;border-left:5px solid %s;border-radius:4px;background:%[1]s22;font-size:1.1em"><strong>%s</strong></div>`,
		color, html.EscapeString(o.Headline))
	if o.Input.Text != "" {
		fmt.Fprintf(&page, `<div style="display:flex;flex-wrap:wrap;align-items:flex-end;column-gap:1.5em">%s%s</div>`, paragraphHTML(o.Input), paragraphHTML(o.Answers))
	}
	for _, p := range o.Reasons {
		page.WriteString(paragraphHTML(p))
	}
	return page.String() + "</div>"
}

func paragraphHTML(p judge.Paragraph) string {
	markup := html.EscapeString(p.Text)
	if p.Emphasized {
		markup = "<strong>" + markup + "</strong>"
	}
	if p.Code != "" {
		markup += `<pre style="margin:.25em 0 0;padding:.5em .8em;border-radius:4px;background:#88888822;white-space:pre-wrap">` + "\n" + html.EscapeString(p.Code) + "</pre>"
	}
	for _, item := range p.List {
		markup += `<div style="padding-left:1em">` + html.EscapeString(item) + "</div>"
	}
	return `<div style="margin-top:.7em;min-width:0">` + markup + "</div>"
}
