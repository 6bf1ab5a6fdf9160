package eval_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

var update = flag.Bool("update", false, "rewrite the transcripts with what the cells give")

// recursion matches a function's calls of itself, which only closure code lists in a stack.
var recursion = regexp.MustCompile(`(?m)^\|   in .*, \d+ calls\n(\|     .*\n)*`)

// forBackend returns what a cell of a transcript gives with the back end under test. With
// the two mixed, that is either's form: the one that has run the cell's functions is not known.
func forBackend(entry, got string) string {
	if runtime.GOOS == "js" { // whose reader may have no go command
		entry = strings.ReplaceAll(entry, "in cells: run a program that needs it with the go command",
			"in cells: this page has only the everyday packages and those that its notebook uses; download the notebook to use others")
	}
	if backend, _ := eval.BackendFromEnv(); backend == eval.Yaegi || backend == eval.Mixed && got != entry {
		return recursion.ReplaceAllString(entry, "")
	}
	return entry
}

// answer runs a cell, and returns all that a user would see of it.
func (n *notebook) answer(t testing.TB, name, source string) string {
	values, err := n.Run(t.Context(), n.watching(t, eval.Cell{Name: name, Source: source}))
	text := n.stdout.take() + n.stderr.take()
	if len(values) > 0 {
		text += fmt.Sprintln(values...)
	}
	if err != nil {
		text += err.Error() + "\n"
	}
	return text
}

// TestTranscripts runs each file of testdata/cells as a notebook. A line "----"
// ends a cell, and the lines that start with "|" are what it gives.
func TestTranscripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/cells/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n, entries := newNotebook(t, []byte{}), strings.Split(read(t, path), "----\n")
			for i, want := range entries {
				source, _, _ := strings.Cut(strings.TrimSuffix(want, "\n"), "\n|")
				entries[i] = source + "\n"
				for line := range strings.Lines(n.answer(t, fmt.Sprint("cell ", i+1), source)) {
					entries[i] += "| " + line
				}
				if want = forBackend(want, entries[i]); entries[i] != want && !*update {
					t.Errorf("cell %d: got\n%s\nwant\n%s", i+1, entries[i], want)
				}
			}
			if *update {
				if err := os.WriteFile(path, []byte(strings.Join(entries, "----\n")), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
