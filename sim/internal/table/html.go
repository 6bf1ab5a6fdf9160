package table

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

// longText is the width, in letters, past which the text of a cell may wrap.
const longText = 30

// HTML returns the table as an HTML element, shortened in the middle if long.
func (d Data) HTML() string {
	var b strings.Builder
	numeric, rows, note := d.numericColumns(), d.shown(), d.hiddenRowsNote()
	b.WriteString(d.startTag(numeric))
	lacksDigits := slices.ContainsFunc(slices.Concat(rows...), func(cell shownCell) bool { return cell.full != "" })
	if note != "" || lacksDigits {
		fmt.Fprintf(&b, "<caption style=\"caption-side:bottom\">%s %s</caption>\n", note, d.downloadLink())
	}
	b.WriteString("<thead>\n<tr>")
	for c, name := range d.Names {
		b.WriteString(shownCell{text: name}.html("th", numeric[c]))
	}
	b.WriteString("</tr>\n</thead>\n<tbody>\n")
	for _, row := range rows {
		b.WriteString("<tr>")
		for c, cell := range row {
			b.WriteString(cell.html("td", numeric[c]))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</tbody>\n</table>")
	return b.String()
}

// startTag gives the table the class by which package nbpicture knows it. It also
// tells a report's style sheet about how wide the table and its widest column are,
// in em, and whether that is too wide for paper even in small type.
func (d Data) startTag(numeric []bool) string {
	const letter, padding, widestOnPaper = 0.62, 1.1, 88
	rows := d.texts()
	var width, widest float64
	for c := range d.Columns {
		letters := 0
		for _, row := range rows {
			letters = max(letters, text.Width(row[c]))
		}
		if !numeric[c] {
			letters = min(letters, longText)
		}
		em := letter*float64(letters) + padding
		width, widest = width+em, max(widest, em)
	}
	class := "sharkbook-table"
	if width > widestOnPaper {
		class += " sharkbook-wide"
	}
	return fmt.Sprintf("<table class=\"%s\" style=\"--width:%.0f;--widest:%.1f\">\n", class, max(width, 1), widest)
}

func (c shownCell) html(tag string, numeric bool) string {
	const longestTitle = 10_000
	attributes := `style="text-align:left"`
	if numeric {
		attributes = `style="text-align:right"`
	} else if text.Width(c.text) > longText {
		attributes += ` class="sharkbook-long"`
	}
	if c.full != "" && len(c.full) <= longestTitle {
		attributes += ` title="` + c.full + `"`
	}
	// MathJax would take text between dollar signs for a formula.
	content := strings.NewReplacer("$", "<span>$</span>", "\n", "<br>").Replace(html.EscapeString(c.text))
	return fmt.Sprintf("<%s %s>%s</%[1]s>", tag, attributes, content)
}

// maxDownloadMiB is the most CSV that a shown table carries into a page.
const maxDownloadMiB = 8

// downloadLink returns HTML that offers the whole table as the CSV file that
// Save would write, or says that it is too large.
func (d Data) downloadLink() string {
	content := limitedBuffer{limit: maxDownloadMiB << 20}
	if d.WriteCSV(&content) != nil {
		return d.Lang.Sprintf("(over %d MiB, too large to download; Save writes it)", maxDownloadMiB)
	}
	file := download.File{Name: "table.csv", MediaType: "text/csv", Content: WithByteOrderMark(content.written.Bytes()), Shown: d.Len <= maxShownRows}
	return file.Link(d.Lang.Sprintf("Download CSV"))
}

// A limitedBuffer fails a write that would take it past its limit.
type limitedBuffer struct {
	written bytes.Buffer
	limit   int
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.written.Len()+len(p) > b.limit {
		return 0, errors.New("past the limit of the buffer")
	}
	return b.written.Write(p)
}
