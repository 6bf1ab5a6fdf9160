package preview

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/gatetest"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// A fixture edits a notebook, and serves its preview.
type fixture struct {
	testing.TB
	file, text string
	options    Options
	port       int
	url        string
	stop       func() // returns once the server has stopped
}

// cell returns the Markdown of a code cell.
func cell(source string, tags ...string) string {
	if tags != nil {
		return "```go tags=[\"" + strings.Join(tags, `", "`) + "\"]\n" + source + "\n```\n\n"
	}
	return "```go\n" + source + "\n```\n\n"
}

func newFixture(t testing.TB, text string) *fixture {
	f := &fixture{TB: t, file: filepath.Join(t.TempDir(), "note.md")}
	f.options = Options{
		Run: runner.Options{File: f.file}, Export: export.Options{File: f.file}, Failed: func(error) {},
		Read: func(context.Context) (*document.Notebook, error) {
			return document.ReadFile(f.file, textfile.Encoding{})
		},
	}
	f.save(text)
	return f
}

// serve starts a server, on the port of the last if there was one.
func (f *fixture) serve() *fixture {
	listener, err := Listen(f.port)
	f.check(err)
	f.port, f.url = listener.Addr().(*net.TCPAddr).Port, "http://"+listener.Addr().String()
	ctx, cancel := context.WithCancel(f.Context())
	served := make(chan error, 1)
	go func() { served <- Serve(ctx, listener, f.options) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		f.check(<-served)
	})
	f.Cleanup(f.stop)
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) save(text string) {
	f.text = text
	f.check(os.WriteFile(f.file, []byte(text), 0o666))
}

// replace saves the notebook with each old text replaced by the one after it.
func (f *fixture) replace(oldNew ...string) { f.save(strings.NewReplacer(oldNew...).Replace(f.text)) }

func (f *fixture) saveByRenaming(name, text string) {
	file := filepath.Join(filepath.Dir(f.file), name)
	f.check(errors.Join(os.WriteFile(file+"~", []byte(text), 0o666), os.Rename(file+"~", file)))
}

// request sends one to our server, with headers given as names and values.
func (f *fixture) request(method, path string, headers ...string) (status int, body string) {
	request, _ := http.NewRequest(method, f.url+path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	f.check(err)
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func (f *fixture) await(text string) (page string) {
	f.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(page, text); time.Sleep(20 * time.Millisecond) {
		if _, page = f.request("GET", "/"); time.Now().After(deadline) {
			f.Fatalf("the page never showed %q:\n%s", text, regexp.MustCompile(`(?s)<(style|script)>.*?</(style|script)>`).ReplaceAllString(page, ""))
		}
	}
	return page
}

func TestFollowsSaves(t *testing.T) {
	f := newFixture(t, "```go\n").serve()
	f.await("note.md:1:") // the first version need not be readable
	f.save("Second.")
	f.await("Second.")
	for _, text := range []string{"Renamed once.", "Renamed twice."} {
		f.saveByRenaming("note.md", text)
		f.await(text)
	}

	f.saveByRenaming("note.md", "\n\n```go\n")
	if page := f.await("note.md:3:"); !strings.Contains(page, "Renamed twice.") {
		t.Errorf("the last good page is gone:\n%s", page)
	}
	f.save(cell(`panic("<b>" + "bold")`) + "The end.")
	if page := f.await(`role="alert">cell 1, note.md:2: panic: &lt;b&gt;bold`); !strings.Contains(page, "output error") || !strings.Contains(page, "The end.") {
		t.Errorf("the page does not go on past the error:\n%s", page)
	}

	gate := gatetest.New(t)
	f.save("Before the run ends.\n\n" + cell(gate.Code))
	f.await("Before the run ends.")
	gate.Await()
	f.save(cell("6 * 7"))
	if page := f.await("<samp>42"); strings.Contains(page, "bold") {
		t.Errorf("the error stayed:\n%s", page)
	}
	f.save("")
	f.await("<main>\n\n</main>")
}

func TestFollowsOtherFiles(t *testing.T) {
	f := newFixture(t, cell("%show main.cpp")).serve()
	f.await("output error")
	for _, text := range []string{"freshlyCreated", "renamedOver"} {
		f.saveByRenaming("main.cpp", text)
		f.await(text)
	}
}

func TestFollowsNewFilesOfAPattern(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f := newFixture(t, "Text.")
	w, err := watch(t.Context(), f.file)
	f.check(err)
	w.follow(filepath.Join(dir, "*.go"))
	f.check(os.WriteFile(filepath.Join(dir, "added.go"), []byte("package helpers"), 0o666))
	<-w.saves
	if w.follows(filepath.Join(dir, "notes.txt")) {
		t.Error("a file outside the pattern counts as a save")
	}
}

func TestServesOnlyThePageOnlyToLoopback(t *testing.T) {
	f := newFixture(t, "private").serve()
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
		{"/patches", "example.test", http.StatusForbidden},
		{"/note.md", "", http.StatusNotFound},
		{"/../note.md", "", http.StatusNotFound},
	} {
		status, body := f.request("GET", test.path, "Host", test.host)
		if status != test.want || strings.Contains(body, "private") != (status == http.StatusOK) {
			t.Errorf("%s on %q: status %d, want %d, with %q", test.path, test.host, status, test.want, body)
		}
	}
}

func TestRunsCodeOnlyForItsOwnPage(t *testing.T) {
	gate := gatetest.New(t)
	gate.Open()
	f := newFixture(t, cell(gate.Code+"\n6 * 7")).serve()
	page := f.await("<samp>42")
	gate.Await()

	dial := func(origin string) (*websocket.Conn, error) {
		socket, _, err := websocket.Dial(t.Context(), f.url+"/patches", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial does
		return socket, err
	}
	socket, err := dial(f.url)
	f.check(err)
	defer socket.CloseNow() //nolint:errcheck // nothing more is sent
	var first message
	f.check(wsjson.Read(t.Context(), socket, &first))
	if first.Token == "" || strings.Contains(page, first.Token) {
		t.Errorf("the token is %q, and should not be in the page", first.Token)
	}
	for _, origin := range []string{"", "null", "http://example.test", "http://127.0.0.1"} {
		if _, err := dial(origin); err == nil {
			t.Errorf("the origin %q was sent the page and its token", origin)
		}
	}

	own := []string{"Origin", f.url, "Sec-Fetch-Site", "same-origin", tokenHeader, first.Token}
	for _, change := range [][]string{
		{"Origin", ""},
		{"Origin", "null"},
		{"Origin", "http://127.0.0.1"},
		{"Origin", "http://example.test", "Host", "example.test"},
		{"Sec-Fetch-Site", "same-site"},
		{tokenHeader, ""},
		{tokenHeader, newGuard().token},
	} {
		if status, _ := f.request("POST", "/afresh", append(own, change...)...); status != http.StatusForbidden {
			t.Errorf("with %q: status %d", change, status)
		}
	}
	if status, _ := f.request("GET", "/afresh", own...); status != http.StatusMethodNotAllowed || gate.Arrivals() != 1 {
		t.Errorf("GET has the status %d, and the cell has run %d times", status, gate.Arrivals())
	}
	if status, _ := f.request("POST", "/afresh", own...); status != http.StatusAccepted {
		t.Fatalf("from the page: status %d", status)
	}
	gate.Await()
}
