package eval_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// A notebook is a machine with its streams.
type notebook struct {
	*eval.Machine
	stdout, stderr buffer
}

type buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

// take returns what was written since the last call.
func (b *buffer) take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.text.Reset()
	return b.text.String()
}

// newNotebook returns a notebook with the given input. With none, a read waits. The
// environment chooses its interpreter, and CI runs the tests with each.
func newNotebook(t testing.TB, input []byte) *notebook {
	backend, err := eval.BackendFromEnv()
	if err != nil {
		t.Fatal(err)
	}
	n, stdin := &notebook{}, bytes.NewReader(input)
	n.Machine = eval.New(eval.Host{
		Stdout: &n.stdout, Stderr: &n.stderr, Backend: backend,
		Stdin: func(ctx context.Context, p []byte) (int, error) {
			if input == nil {
				<-ctx.Done()
				return 0, ctx.Err()
			}
			return stdin.Read(p)
		},
	})
	t.Cleanup(n.Close)
	return n
}

// TestPrograms runs each NAME.go, on NAME.in if there is one. NAME.out is what
// the Go compiler's build prints.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/programs/*.go")
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	for _, path := range paths {
		base := strings.TrimSuffix(path, ".go")
		t.Run(filepath.Base(base), func(t *testing.T) {
			input, _ := os.ReadFile(base + ".in")
			n := newNotebook(t, append([]byte{}, input...))
			if _, err := n.Run(t.Context(), eval.Cell{Name: "main.go", Source: read(t, path)}); err != nil {
				t.Error(err)
			}
			if got, want := n.stdout.take(), read(t, base+".out"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
