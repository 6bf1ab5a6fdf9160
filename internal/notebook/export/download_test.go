package export

import (
	"encoding/base64"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestWithoutItsCodeACellOffersOnlyTheRowsThatItShows(t *testing.T) {
	encoded := func(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }
	all, shown := encoded("every row"), encoded("shown rows")
	// The first link is as notebooks have stored it.
	links := `<div><a class="sharkbook-download" style="margin-left:1em" download="table.csv" href="data:text/csv;base64,` + all + `">Download CSV</a>` +
		download.File{Name: "table.csv", MediaType: "text/csv", Content: []byte("shown rows"), Shown: true}.Link("CSV") + "</div>"
	for _, mime := range []string{display.MIMEHTML, display.MIMEMarkdown} {
		cell := code("t", data("", mime, links, display.MIMEText, links))
		expect(t, reportOf(t, notebook(cell), Options{}), all, shown)
		expect(t, reportOf(t, notebook(cell), Options{NoInput: true}), "!"+all, shown)
		expect(t, string(postOf(t, notebook(cell), "p.md", Options{NoInput: true})[0].Data), "!"+all)
		cell.Metadata = map[string]any{"tags": []any{document.TagRemoveInput}}
		expect(t, reportOf(t, notebook(cell), Options{}), "!"+all, shown)
	}
}
