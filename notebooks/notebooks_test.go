package notebooks

import (
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// run runs a notebook in an empty folder. Any error or warning fails the test.
func run(t *testing.T, name string, source []byte) *document.Notebook {
	t.Helper()
	n, err := document.Parse(name, source)
	testenv.Must(t, err)
	for _, w := range n.Warnings {
		t.Error(w)
	}
	options := runner.Options{File: filepath.Join(t.TempDir(), filepath.Base(name)), Timeout: 5 * time.Minute}
	options.Display.Warn = func(message string) { t.Error(message) }
	testenv.Must(t, runner.Run(t.Context(), n, options))
	return n
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	return []byte(testenv.ReadFile(t, name))
}

func TestEveryNotebookRuns(t *testing.T) {
	err := fs.WalkDir(FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || testing.Short() && name != "tour.md" {
			return err
		}
		t.Run(name, func(t *testing.T) {
			if strings.HasSuffix(name, ".ko.md") { // Its code is that of the English one.
				testenv.NeedSlow(t)
			}
			t.Parallel()
			source, err := fs.ReadFile(FS, name)
			testenv.Must(t, err)
			n := run(t, name, source)
			if !n.HasOutputs() {
				t.Error("no cell shows anything")
			}
			if strings.HasSuffix(name, ".ko.md") {
				requireKoreanPictures(t, n)
			}
			page, err := export.HTML(n, export.Options{File: name, Warn: func(message string) { t.Error(message) }})
			if err != nil || strings.Contains(string(page), `<span class="tex `) {
				t.Errorf("the report failed (%v), or has a formula that is not drawn", err)
			}
		})
		return nil
	})
	testenv.Must(t, err)
}

func manual(t *testing.T) []string {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(pages, "../README.md")
}

// Each page of the manual is a notebook, whose cells are its examples.
func TestEveryExampleRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the whole manual")
	}
	for _, page := range manual(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			run(t, page, read(t, page))
		})
	}
}

// Pictures differ by processor, so only CI compares the generated file whole.
func TestSavedTourMatchesItsSource(t *testing.T) {
	texts := func(n *document.Notebook) (texts []string) {
		for _, c := range n.Cells {
			texts = append(texts, c.Source)
			for _, output := range c.ShownOutputs() {
				switch o := output.(type) {
				case document.Stream:
					texts = append(texts, o.Text)
				case document.Data:
					texts = append(texts, string(o.Forms["text/plain"]))
				}
			}
		}
		return texts
	}
	saved, err := document.ReadFile("tour.ipynb", textfile.Encoding{})
	testenv.Must(t, err)
	if got, want := texts(saved), texts(run(t, "tour.md", read(t, "tour.md")).ForJupyter()); !reflect.DeepEqual(got, want) {
		t.Errorf("tour.ipynb is stale; run go generate ./notebooks\n got %q\nwant %q", got, want)
	}
}
