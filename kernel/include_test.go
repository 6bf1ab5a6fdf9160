package kernel_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// folderWith returns a new folder that holds the files.
func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, content := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		content[name] = &fstest.MapFile{Data: []byte(text)}
	}
	testenv.Must(t, os.CopyFS(dir, content))
	return dir
}

func TestInclude(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{
		"my helpers.go": "\ufeffpackage helpers\r\n\r\n// at indexes.\r\nfunc at(s []int, i int) int { return s[i] }\r\n",
		"lib/bad.go":    "package main\n\nvar x = missing\n",
	})
	var followed []string
	n := openNotebook(t, kernel.Options{Dir: dir, Follow: func(path string) { followed = append(followed, path) }})
	n.expect(source("%include \"my helpers.go\"\nat([]int{7}, 0)"), "<result: 7>")
	n.expect(source("at(nil, 1)"), "index out of range", "my helpers.go, line 4")
	n.expect(source("at?"), "at indexes.")
	n.expect(source("%include lib/bad.go"), "<error lib/bad.go:3:9: undefined: missing")
	n.expect(source("\n%include gone.go"), ":2: cannot read gone.go")
	n.expect(source("%include"), "takes the name of a Go file")
	want := []string{filepath.Join(dir, "my helpers.go"), filepath.Join(dir, "lib", "bad.go"), filepath.Join(dir, "gone.go")}
	if !slices.Equal(followed, want) {
		t.Errorf("followed %q, want %q", followed, want)
	}
}

func TestCompleteFilesAndPackages(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, map[string]string{"helpers.go": "func included() {}", "help.txt": "", "lib/fins.go": "package lib"})
	n := openNotebook(t, kernel.Options{Dir: dir})
	n.expect(source("%include helpers.go"))
	for text, want := range map[string]string{
		"%include hel":                     "helpers.go",
		"%include ":                        "helpers.go lib",
		"%include lib/":                    "lib/fins.go",
		`import "./`:                       "./lib",
		"import (\n\t\"fmt\"\n\th \"./l":   "./lib",
		`x := "./`:                         "",
		`import "gonum.org/v1/gonum/stat/`: "gonum.org/v1/gonum/stat/distuv",
		"inclu":                            "included",
		"distuv.UnitNormal.Quan":           "Quantile",
		"http.ListenAndServeT":             "ListenAndServeTLS",
		"!go vers":                         "",
		"!go version\nstrings.HasPre":      "HasPrefix",
		"var fins = 2\n%%\nfin":            "fins",
	} {
		c, err := n.Complete(t.Context(), text, len(text))
		var got []string
		for _, candidate := range c.Candidates {
			got = append(got, candidate.Text)
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	const call = "!go version\nvar xs []float64\n%%\nstat.Mean("
	if got, err := n.Inspect(t.Context(), call, len(call)); err != nil || !strings.HasPrefix(got, "func stat.Mean(") {
		t.Errorf("%q is described as %q, %v", call, got, err)
	}
}
