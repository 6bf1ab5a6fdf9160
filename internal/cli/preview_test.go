package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
)

func TestPreviewRendersUpToAFailure(t *testing.T) {
	file := filepath.Join(t.TempDir(), "note.md")
	p := previewer{options: runner.Options{File: file}, stderr: io.Discard}
	render := func(source string) (string, error) {
		if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		page, err := p.render(t.Context(), nil)
		return string(page), err
	}

	page, err := render("```go\nn := 6 * 7\nfmt.Println(n)\n```\n\n```go\nmissing()\n```\n\nThe end.\n")
	if err == nil || !strings.Contains(page, "<samp>42") || !strings.Contains(page, "output error") || !strings.Contains(page, "The end.") {
		t.Errorf("got the error %v and the page:\n%s", err, page)
	}
	if _, err := render("```go\nfmt.Println(n)\n```\n"); err == nil {
		t.Error("a variable outlived the cell that declared it")
	}
	if page, err := render("```go\n"); page != "" || err == nil {
		t.Errorf("a broken file gave the error %v and the page:\n%s", err, page)
	}
}

func TestPreviewFollowsASolution(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "note.md")
	for _, magic := range []string{"%show", "%check 16236"} {
		if err := os.WriteFile(file, []byte("```go\n"+magic+" main.cpp\n```\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		var followed []string
		p := previewer{options: runner.Options{File: file}, stderr: io.Discard}
		_, err := p.render(t.Context(), func(path string) { followed = append(followed, path) })
		if err == nil || !slices.Contains(followed, filepath.Join(dir, "main.cpp")) {
			t.Errorf("%s of a file still to be saved follows %q, and gives %v", magic, followed, err)
		}
	}
}
