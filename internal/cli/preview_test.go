package cli

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/preview"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

func TestPreviewServesTheReportThatRunWrites(t *testing.T) {
	const source = "---\ntitle: Note\n---\n\n```go tags=[\"parameters\"]\nn := 1\n```\n\nIt is `{go} n`.\n\n" +
		"```go\ncharts.Line([]int{1, n})\n```\n\n```go\nfmt.Println(\"the\", \"end\")\n```\n"
	dir := t.TempDir()
	file, report := filepath.Join(dir, "note.md"), filepath.Join(dir, "note.html")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	execute(t, file, source, "run", "-p", "n=7", "--no-input", "-o", report)
	want, err := os.ReadFile(report)
	check(err)

	listener, err := preview.Listen(0)
	check(err)
	options := previewOptions(runner.Options{File: file}, []runner.Setting{{Name: "n", Value: "7"}}, textfile.Encoding{}, pageFlags{noInput: true}, io.Discard)
	served := make(chan error, 1)
	go func() { served <- preview.Serve(t.Context(), listener, options) }()
	t.Cleanup(func() { check(<-served) })

	var page []byte
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(string(page), "<samp>the end") && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		response, err := http.Get("http://" + listener.Addr().String())
		check(err)
		page, err = io.ReadAll(response.Body)
		check(err)
		response.Body.Close()
	}
	if got := regexp.MustCompile(`(?s)<div id="preview">.*</div>\n`).ReplaceAll(page, nil); string(got) != string(want) {
		t.Errorf("without the overlay, the preview is\n%s\nand the report is\n%s", got, want)
	}
}
