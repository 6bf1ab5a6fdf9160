package livetest

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var (
	live      = flag.Bool("live", false, "run the tests, which build a kernel for browsers")
	inFirefox = flag.Bool("firefox", false, "read the pages in Firefox instead of Chromium")
)

// A site is an author's folder, which is also served as a static host would.
type site struct {
	binary, dir, url string
}

func newSite(t testing.TB) site {
	browsertest.ECharts(t)
	if _, err := npm.CodeMirror().Local(); err != nil {
		testenv.Missing(t, "no copy of CodeMirror (run any notebook with --live once): "+err.Error())
	}
	s := site{binary: testenv.Sharkbook(t), dir: t.TempDir()}
	testenv.Must(t, os.CopyFS(s.dir, os.DirFS("testdata")))
	server := httptest.NewServer(http.FileServer(http.Dir(s.dir)))
	t.Cleanup(server.Close)
	s.url = server.URL + "/"
	return s
}

func (s site) path(name string) string { return filepath.Join(s.dir, name) }

// command returns that which makes a live report of a notebook.
func (s site) command(notebook, page string, flags ...string) *exec.Cmd {
	cmd := exec.Command(s.binary, append([]string{"run", notebook, "-o", page, "--live"}, flags...)...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "AUTHORS_TOKEN=SECRET of the environment")
	return cmd
}

// publish makes a live report, and returns its address.
func (s site) publish(t testing.TB, notebook, page string, flags ...string) string {
	t.Helper()
	if output, err := s.command(notebook, page, flags...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", notebook, err, output)
	}
	return s.url + page
}

// shipped returns the path of one of the repository's notebooks.
func shipped(t testing.TB, name string) string {
	path, err := filepath.Abs("../../../notebooks/" + name)
	testenv.Must(t, err)
	return path
}

func TestLiveReports(t *testing.T) {
	if !*live {
		t.Skip("run with -live")
	}
	s, b := newSite(t), newBrowser(t)
	lab := s.publish(t, "lab/lab.md", "site/lab.html", "--include", "fish.csv")
	for _, test := range []struct {
		name string
		read func(*reader, string)
	}{
		{"controls and links", testControls}, {"edits", testEdits}, {"errors and completion", testEditor}, {"stop", testStop},
		{"a crash", testCrash}, {"reload and download", testReload}, {"magics", testMagics}, {"keyboard", testKeyboard},
	} {
		t.Run(test.name, func(t *testing.T) { test.read(newReader(t, b), lab) })
	}
	t.Run("no kernel", func(t *testing.T) { testNoKernel(newReader(t, b), s) })
	t.Run("a host that unzips", func(t *testing.T) { testHostUnzips(newReader(t, b), s) })
	t.Run("one file, in Korean", func(t *testing.T) { testOneFile(newReader(t, b), s) })
	t.Run("nothing private", func(t *testing.T) { testNothingPrivate(newReader(t, b), s) })
	t.Run("what cannot be built", func(t *testing.T) { testCannotBuild(t, s) })
	t.Run("size", func(t *testing.T) { testSize(t, s) })
}
