package sim

import (
	"bytes"
	"errors"

	"github.com/sharkbook-go/sharkbook/internal/download"
)

// maxDownloadMiB is the most CSV that a shown table carries into a page.
const maxDownloadMiB = 8

// downloadLink returns HTML that offers the whole table as the CSV file that
// Save would write, or says that it is too large.
func (t *Table) downloadLink() string {
	content := limitedBuffer{limit: maxDownloadMiB << 20}
	if t.WriteCSV(&content) != nil {
		return t.lang.Sprintf("(over %d MiB, too large to download; Save writes it)", maxDownloadMiB)
	}
	file := download.File{Name: "table.csv", MediaType: "text/csv", Content: withByteOrderMark(content.written.Bytes()), Shown: t.len <= maxShownRows}
	return file.Link(t.lang.Sprintf("Download CSV"))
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
