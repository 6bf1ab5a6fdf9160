package livereport

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
)

//go:embed page worker
var scripts embed.FS

// sidecars are the files that a page fetches, by the ends of their names. Each is gzipped, since a static host may not do that.
var sidecars = [...]struct{ key, suffix string }{{"kernel", ".kernel.wasm.gz"}, {"notebook", ".notebook.gz"}, {"editor", ".editor.js.gz"}}

func sidecarNames(page string) (names []string) {
	for _, s := range sidecars {
		names = append(names, strings.TrimSuffix(page, filepath.Ext(page))+s.suffix)
	}
	return names
}

// A config is what the page's script is given. See Config in page/kernel.js.
type config struct {
	Cells  []editableCell      `json:"cells"`
	Files  map[string]resource `json:"files"`
	Words  map[string]string   `json:"words"`
	Worker string              `json:"worker"`
}

type editableCell struct {
	Index  int    `json:"index"`
	Source string `json:"source"`
	Line   int    `json:"line"`
}

// A resource is one of the sidecars. It has no URL if it is inlined.
type resource struct {
	URL  string `json:"url,omitempty"`
	Size int    `json:"size"`
}

// Files returns the live report of the notebook that was run, under a name, and then the files
// that go beside it. With inline, those are in the page instead.
func (r *Report) Files(n *document.Notebook, name string, options export.Options, inline bool) ([]export.File, error) {
	bundle := *r.bundle
	options.Embedded = map[string]string{}
	page, err := export.HTML(n, options)
	if err != nil {
		return nil, err
	}
	bundle.Embedded, bundle.HasECharts = options.Embedded, options.ECharts != nil
	notebook, err := bundle.Encode()
	if err != nil {
		return nil, err
	}

	c := config{Files: map[string]resource{}, Words: wordsIn(bundle.PageLang), Worker: script("worker/files.js") + r.kernel.Loader + script("worker/unzip.js") + script("worker/worker.js")}
	c.Cells = []editableCell{}
	for i, cell := range bundle.Cells {
		if cell.IsEditable() {
			c.Cells = append(c.Cells, editableCell{i, cell.Source, max(cell.Line, 1)})
		}
	}
	files := []export.File{{Name: name}}
	var inlined bytes.Buffer
	for i, data := range [len(sidecars)][]byte{r.kernel.Wasm, notebook, r.editor} {
		key, path := sidecars[i].key, sidecarNames(name)[i]
		switch {
		case data == nil:
		case inline:
			c.Files[key] = resource{Size: len(data)}
			fmt.Fprintf(&inlined, "<script type=\"application/gzip\" id=\"sharkbook-%s\">%s</script>\n", key, base64.StdEncoding.EncodeToString(data))
		default: // The query keeps a cached copy from serving a newer page.
			c.Files[key] = resource{fmt.Sprintf("./%s?%.8x", url.PathEscape(filepath.Base(path)), sha256.Sum256(data)), len(data)}
			files = append(files, export.File{Name: path, Data: data})
		}
	}
	settings, err := json.Marshal(c) // which escapes what would end a script
	var code strings.Builder
	for _, name := range []string{"worker/unzip", "page/kernel", "page/editor", "page/cells", "page/panels", "page/main"} {
		code.WriteString(script(name + ".js"))
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	files[0].Data = fmt.Appendf(page[:end:end], "<div id=\"sharkbook-reader\">\n<style>\n%s%s</style>\n<script>(() => {\n%s\nstartReport(%s, %s);\n})();</script>\n%s</div>\n%s",
		livepage.Style, script("page/live.css"), &code, settings, livepage.Script(), &inlined, page[end:])
	return files, err
}

func script(name string) string {
	text, _ := scripts.ReadFile(name) // It is embedded.
	return string(text)
}

// findEditor returns the editor as one gzipped script, which also adds its style.
func findEditor(ctx context.Context, library npm.Library) ([]byte, error) {
	archive, err := library.Find(ctx)
	if err != nil {
		return nil, err
	}
	join := func(names ...string) string {
		var text []byte
		for _, name := range names {
			file, failure := npm.Extract(archive, name)
			text, err = append(append(text, file...), '\n'), errors.Join(err, failure)
		}
		return string(text)
	}
	style, _ := json.Marshal(join("lib/codemirror.css", "addon/hint/show-hint.css"))
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// The parameters hide any module system of the page's from it.
	fmt.Fprintf(w, "/*\n%s*/\n(function (define, exports, module) {\n%s}).call(window);\n", join("LICENSE"),
		join("lib/codemirror.js", "mode/go/go.js", "addon/hint/show-hint.js", "addon/edit/matchbrackets.js"))
	fmt.Fprintf(w, "document.head.prepend(Object.assign(document.createElement(\"style\"), { textContent: %s }));\n", style)
	if err = errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// wordsIn returns the page's own words. See Words in page/kernel.js.
func wordsIn(lang i18n.Lang) map[string]string {
	return map[string]string{
		"run": lang.Text("Run"), "runHint": lang.Text("Run this cell (Shift-Enter)"), "edit": lang.Text("Edit"), "stop": lang.Text("Stop"),
		"reset": lang.Text("Reset"), "resetHint": lang.Text("Bring back the author's version"), "resetAll": lang.Text("Reset all"),
		"download": lang.Text("Download"), "downloadHint": lang.Text("Download the notebook, with your edits"),
		"link": lang.Text("Copy link"), "linkHint": lang.Text("Copy a link with the values of the controls"), "copied": lang.Text("Copied"),
		"editorLabel": lang.Text("Code. Shift-Enter runs it, Ctrl-Space completes a name, and Escape leaves it."),
		"notRun":      lang.Text("Edited, not run"), "loading": lang.Text("Loading the kernel…"), "starting": lang.Text("Starting the kernel…"),
		"running": lang.Text("Running…"), "stopped": lang.Text("Stopped."), "close": lang.Text("Close"),
		"cannotLoad": lang.Text("This page cannot run its code:"),
		"fromFile":   lang.Text("a browser does not let a page on a disk read the files beside it. Open it from a web server, or make it with --embed-resources."),
		"oldBrowser": lang.Text("this browser has no WebAssembly, or is too old."),
		"unreadable": lang.Text("the file is damaged, or this browser cannot read it"),
		"changed":    lang.Text("the page has been published again. Reload it."),
		"crashed":    lang.Text("The kernel has stopped, and the next run starts another:"),
		"cannotKeep": lang.Text("This browser does not let the page keep your edits. Download them before you leave."),
	}
}
