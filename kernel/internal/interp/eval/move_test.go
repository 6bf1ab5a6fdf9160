package eval_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

var moveEvery = flag.Int("move-every", 12, "how many cells of a transcript run between two moves")

// move returns a new notebook with the session, and what that says was left behind.
func (n *notebook) move(t testing.TB) (*notebook, []string) {
	next := newNotebook(t, []byte{})
	report, err := n.MoveTo(next.Machine)
	if err != nil {
		t.Fatal(err)
	}
	if printed := next.stdout.take() + next.stderr.take(); printed != "" {
		t.Errorf("the move printed %q", printed)
	}
	return next, report
}

// transcribe returns a transcript's entry.
func transcribe(source, answer string) string {
	entry := source + "\n"
	for line := range strings.Lines(answer) {
		entry += "| " + line
	}
	return entry
}

func sourceOf(entry string) string {
	source, _, _ := strings.Cut(strings.TrimSuffix(entry, "\n"), "\n|")
	return source
}

// TestMoves runs the transcripts of testdata/moves, in which the cell %move moves the session.
func TestMoves(t *testing.T) {
	paths, err := filepath.Glob("testdata/moves/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if backend, _ := eval.BackendFromEnv(); backend != eval.Closures && filepath.Base(path) != "memory.txt" {
				t.Skip("yaegi's function literals are left behind")
			}
			n, entries := newNotebook(t, []byte{}), strings.Split(read(t, path), "----\n")
			for i, want := range entries {
				var answer string
				if source := sourceOf(want); source == "%move" {
					next, report := n.move(t)
					n.Close()
					n, answer = next, strings.Join(append(report, ""), "\n")
				} else {
					answer = n.answer(t, fmt.Sprint("cell ", i+1), source)
				}
				if entries[i] = transcribe(sourceOf(want), answer); entries[i] != want && !*update {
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

// A transcript is the same if the session moves now and then. Where something would be left
// behind, the old machine goes on, which trying must not have changed.
func TestTranscriptsWithMoves(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cells/*.txt")
	moves := 0
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n := newNotebook(t, []byte{})
			for i, want := range strings.Split(read(t, path), "----\n") {
				if got := transcribe(sourceOf(want), n.answer(t, fmt.Sprint("cell ", i+1), sourceOf(want))); got != forBackend(want, got) {
					t.Fatalf("cell %d: got\n%s\nwant\n%s", i+1, got, want)
				}
				if (i+1)%*moveEvery != 0 {
					continue
				}
				if next, report := n.move(t); report == nil {
					n, moves = next, moves+1
				}
			}
		})
	}
	if moves == 0 {
		t.Error("no session moved")
	}
}

// BenchmarkMove moves 200 MB. Its time and its allocations should grow as that does.
func BenchmarkMove(b *testing.B) {
	for _, data := range []struct{ name, source string }{
		{"numbers", "xs := make([]int, 25_000_000)\nfor i := range xs { xs[i] = i }"},
		{"rows", "all, rows := make([]*int, 24_000_000), [][]*int{}\nfor i := 0; i < len(all); i += 100 { rows = append(rows, all[i:i+100]) }"},
		{"list", "type Node struct{ next *Node; a, b, c int }\nvar list *Node\nfor i := range 6_250_000 { list = &Node{list, i, i, i} }"},
		{"map", "words := map[string]int{}\nfor i := range 3_000_000 { words[fmt.Sprint(`word `, i)] = i }"},
	} {
		b.Run(data.name, func(b *testing.B) {
			n := newNotebook(b, nil)
			if answer := n.answer(b, "cell 1", data.source); answer != "" {
				b.Fatal(answer)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, report := n.move(b); report != nil {
					b.Fatal(report)
				}
			}
		})
	}
}
