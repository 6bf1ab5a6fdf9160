package preview

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

// A fixture previews a file whose text is its page, with three exceptions: the
// text "broken" fails to render, "endless" renders until it is cancelled, and
// "include PATH" stands for the text of that file.
type fixture struct {
	*testing.T
	file, url string
	stuck     chan struct{}
}

func start(t *testing.T, text string) *fixture {
	f := &fixture{T: t, file: filepath.Join(t.TempDir(), "note.md"), stuck: make(chan struct{}, 100)}
	f.save(text)
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	f.url = "http://" + listener.Addr().String()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), listener, f.file, f.render) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return f
}

func (f *fixture) render(ctx context.Context, follow func(string)) ([]byte, error) {
	text, err := os.ReadFile(f.file)
	if path, ok := strings.CutPrefix(string(text), "include "); ok {
		follow(path)
		text, err = os.ReadFile(path)
	}
	switch string(text) {
	case "broken":
		return nil, errors.New("line 3: <b>broken</b>")
	case "endless":
		f.stuck <- struct{}{}
		<-ctx.Done()
	}
	return []byte("<!doctype html><body>" + string(text) + "</body>"), err
}

func (f *fixture) save(text string) {
	if err := os.WriteFile(f.file, []byte(text), 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) saveByRenaming(text string) {
	if err := errors.Join(os.WriteFile(f.file+"~", []byte(text), 0o666), os.Rename(f.file+"~", f.file)); err != nil {
		f.Fatal(err)
	}
}

// get asks our server for a path, under the given Host header if there is one.
func (f *fixture) get(path, host string) (status int, body string) {
	request, _ := http.NewRequest(http.MethodGet, f.url+path, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func (f *fixture) await(text string) (page string) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(page, text); time.Sleep(20 * time.Millisecond) {
		if _, page = f.get("/", ""); time.Now().After(deadline) {
			f.Fatalf("the page never showed %q:\n%s", text, page)
		}
	}
	return page
}

func TestFollowsSaves(t *testing.T) {
	f := start(t, "first")
	f.await("first")
	f.save("second")
	f.await("second")
	for _, text := range []string{"renamed once", "renamed twice"} {
		f.saveByRenaming(text)
		f.await(text)
	}

	f.saveByRenaming("broken")
	if page := f.await("line 3: &lt;b&gt;broken"); !strings.Contains(page, "renamed twice") {
		t.Errorf("the last good page is gone:\n%s", page)
	}

	f.save("endless")
	<-f.stuck
	f.save("mended")
	if page := f.await("mended"); strings.Contains(page, "line 3") {
		t.Errorf("the error stayed:\n%s", page)
	}
}

func TestFollowsOtherFiles(t *testing.T) {
	other := &fixture{T: t, file: filepath.Join(t.TempDir(), "main.cpp")}
	f := start(t, "include "+other.file)
	f.await("main.cpp")
	other.save("created")
	f.await("created")
	other.saveByRenaming("renamed over")
	f.await("renamed over")
}

func TestFollowsNewFilesOfAPattern(t *testing.T) {
	dir := t.TempDir()
	w, err := watch(t.Context(), filepath.Join(t.TempDir(), "note.md"))
	if err != nil {
		t.Fatal(err)
	}
	w.follow(filepath.Join(dir, "*.go"))
	(&fixture{T: t, file: filepath.Join(dir, "added.go")}).save("package helpers")
	<-w.saves
	if w.isSave(filepath.Join(dir, "notes.txt")) {
		t.Error("a file outside the pattern counts as a save")
	}
}

func TestServesOnlyThePageOnlyToLoopback(t *testing.T) {
	f := start(t, "private")
	if !strings.HasPrefix(f.url, "http://127.0.0.1:") {
		t.Errorf("listening at %s", f.url)
	}
	for _, test := range []struct {
		path, host string
		want       int
	}{
		{"/", "localhost:8000", http.StatusOK},
		{"/", "[::1]:8000", http.StatusOK},
		{"/", "example.test", http.StatusForbidden},
		{"/", "localhost.example.test:80", http.StatusForbidden},
		{"/version", "example.test", http.StatusForbidden},
		{"/note.md", "", http.StatusNotFound},
		{"/../note.md", "", http.StatusNotFound},
	} {
		status, body := f.get(test.path, test.host)
		if status != test.want || strings.Contains(body, "private") != (status == http.StatusOK) {
			t.Errorf("%s on %q: status %d, want %d, with %q", test.path, test.host, status, test.want, body)
		}
	}
}

func TestBrowserRefreshesInPlace(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	const tall = `<div style="height:5000px"></div>`
	page := browsertest.New(t)
	f := start(t, tall+"first")
	page.Open(f.url)
	page.Wait(`scrollTo(0, 1234), scrollY === 1234`)

	f.saveByRenaming(tall + "second")
	page.Wait(`document.body.innerText.includes("second") && scrollY === 1234`)

	f.save("broken")
	page.Wait(`document.getElementById("preview-error")?.innerText === "line 3: <b>broken</b>" && scrollY === 1234`)

	// A page too short to hold the place does not lose it.
	f.save("short")
	page.Wait(`document.body.innerText.includes("short")`)
	f.save(tall + "third")
	page.Wait(`document.body.innerText.includes("third") && scrollY === 1234`)
	if errs := page.Exceptions(); len(errs) > 0 {
		t.Error(errs)
	}
}
