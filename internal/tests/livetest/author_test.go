package livetest

import (
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// The notebook has the word SECRET wherever a report must not show it, and imports a local package.
func testNothingPrivate(r *reader, s site) {
	url := s.publish(r, s.path("private/private.md"), "public/index.html", "--include", "words")
	home, _ := os.UserHomeDir()
	files, err := os.ReadDir(s.path("public"))
	testenv.Must(r, err)
	testenv.Equal(r, len(files), 4)
	for _, file := range files {
		content := testenv.ReadFile(r, s.path("public/"+file.Name()))
		if unzipped, err := gzip.NewReader(strings.NewReader(content)); err == nil {
			data, err := io.ReadAll(unzipped)
			testenv.Must(r, err)
			content = string(data)
		}
		for _, private := range []string{"SECRET of", s.dir, home + "/.cache", home + "/go/", "AUTHORS_TOKEN="} {
			if at := strings.Index(content, private); at >= 0 {
				r.Errorf("%s holds %q", file.Name(), content[max(at-80, 0):min(at+160, len(content))])
			}
		}
	}

	r.visit(url)
	r.change("number", "21", "50")
	r.sees(output("double"), "100")
	r.sees(output("letters"), "59")
	r.sees(page, "does not follow your edits")
	if text := r.text(page); strings.Contains(text, "SECRET") {
		r.Errorf("a removed output shows:\n%s", text)
	}
}

func testCannotBuild(t *testing.T, s site) {
	fails := func(output []byte, err error) func(want string) {
		return func(want string) {
			t.Helper()
			if _, missing := os.Stat(s.path("never")); err == nil || missing == nil || !strings.Contains(string(output), want) {
				t.Errorf("got %v, and:\n%s\nwant no report, and an error with %q", err, output, want)
			}
		}
	}
	fails(s.command("private/native.md", "never/index.html").CombinedOutput())("package ./native does not build for a browser")
	fails(s.command("private/reads.md", "never/index.html").CombinedOutput())("if anyone may read it:\n  private/native.md\n  private/words/land.txt\n  private/words/sea.txt")
	fails(s.command("private/absolute.md", "never/index.html", "--include", "lab/fish.csv").CombinedOutput())("an imported package reads lab/fish.csv")
	testenv.WriteFile(t, s.path("private/settings.txt"), "fast")
	fails(s.command("private/reads.md", "never/index.html", "--include", "private").CombinedOutput())("an imported package reads private/settings.txt")

	cmd := s.command(shipped(t, "tour.md"), "never/index.html")
	cmd.Env = append(cmd.Env, "PATH=", "GOROOT=", "XDG_CACHE_HOME="+t.TempDir())
	fails(cmd.CombinedOutput())("needs Go, but the go command is not on PATH")
}
