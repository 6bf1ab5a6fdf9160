package nbpicture

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	tableStart   = text.LazyRegexp(`^(<div[^>]*>\s*)?<table class="sharkbook-table`)
	tableRow     = text.LazyRegexp(`(?s)<tr\b.*?</tr>`)
	tableCell    = text.LazyRegexp(`(?s)<t([hd])\b([^>]*)>(.*?)</t[hd]>`)
	tableCaption = text.LazyRegexp(`(?s)<caption\b.*?</caption>`)
	anyTag       = text.LazyRegexp(`<[^>]*>`)
)

// isTable reports whether the bundle shows a sim.Table, and not a user's HTML around one.
func isTable(b display.Bundle) bool {
	// The text form of a user's HTML is its source.
	return tableStart().Match(b.Forms[display.MIMEHTML]) && !bytes.Equal(b.Forms[display.MIMEHTML], b.Forms[display.MIMEText])
}

// tableStandIn redraws a table with no table element, which JupyterLab's export
// cannot pass: it shows thead, th and caption as text, and also the tbody that its
// own parser supplies. Styles lay the stand-in out as a table. The export drops
// them, and leaves preformatted text whose columns are aligned by spaces. Only long
// text may wrap, since JupyterLab breaks preformatted text anywhere, even in a number.
func tableStandIn(table []byte) []byte {
	type cell struct {
		text                string
		header, right, long bool
	}
	var rows [][]cell
	widths := map[int]int{}
	for _, row := range tableRow().FindAll(table, -1) {
		var cells []cell
		for i, m := range tableCell().FindAllSubmatch(row, -1) {
			cells = append(cells, cell{textOf(m[3]), m[1][0] == 'h', bytes.Contains(m[2], []byte("text-align:right")), bytes.Contains(m[2], []byte("sharkbook-long"))})
			widths[i] = max(widths[i], text.Width(cells[i].text))
		}
		rows = append(rows, cells)
	}

	var b bytes.Buffer
	b.WriteString(`<pre style="margin:0;overflow:auto;font-family:inherit"><code role="table" style="display:table;font-family:inherit;white-space:nowrap">`)
	for _, row := range rows {
		b.WriteString(`<div role="row" style="display:table-row">`)
		for i, c := range row {
			role, style, content := "cell", "text-align:left", html.EscapeString(c.text)
			if c.header {
				role, content = "columnheader", "<b>"+content+"</b>"
			}
			if padding := strings.Repeat(" ", widths[i]-text.Width(c.text)); c.right {
				style, content = "text-align:right", padding+content
			} else {
				content += padding
			}
			if c.long {
				style += ";white-space:normal;word-break:normal;min-width:15em"
			}
			fmt.Fprintf(&b, `<span role="%s" style="display:table-cell;padding:.2em .5em;%s">%s  </span>`, role, style, content)
		}
		b.WriteString("</div>")
	}
	b.WriteString("</code></pre>")
	if note := textOf(download.RemoveLinks(tableCaption().Find(table))); note != "" {
		fmt.Fprintf(&b, "\n<div>%s</div>", html.EscapeString(note))
	}
	return b.Bytes()
}

// textOf returns the text of some HTML, on one line.
func textOf(markup []byte) string {
	markup = bytes.ReplaceAll(markup, []byte("<br>"), []byte(" ↵ "))
	return strings.TrimSpace(html.UnescapeString(string(anyTag().ReplaceAll(markup, nil))))
}
