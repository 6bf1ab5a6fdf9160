package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// execute runs a command that is to succeed on a file with the given content.
func execute(t *testing.T, name, content string, args ...string) (stdout, stderr string) {
	t.Helper()
	testenv.WriteFile(t, name, content)
	var out, messages bytes.Buffer
	root := newRoot(nil)
	root.SetArgs(append(args, name))
	root.SetOut(&out)
	root.SetErr(&messages)
	if err := root.Execute(); err != nil {
		t.Fatalf("%v\n%s", err, &messages)
	}
	return out.String(), messages.String()
}

func TestOnlyOutputThatIsKeptIsCut(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", dir)
	file := filepath.Join(dir, "long.md")
	const source = "```go\ntext := strings.Repeat(\"x\", 17<<20)\nfmt.Println(text)\ntext\n```\n"

	stdout, stderr := execute(t, file, source, "run")
	if want := 2 * (17<<20 + 1); len(stdout) != want || stderr != "" {
		t.Errorf("printed %d bytes and said %.100q, want %d and nothing", len(stdout), stderr, want)
	}
	_, stderr = execute(t, file, source, "run", "-o", filepath.Join(dir, "post.md"))
	if !strings.Contains(stderr, "cut at the limit of 16 MiB") {
		t.Errorf("writing a post said %.100q, want a warning of the cut", stderr)
	}
}

func TestNamedEncoding(t *testing.T) {
	const shark = "\xbb\xf3\xbe\xee" // 상어, which is too little to detect
	file := filepath.Join(t.TempDir(), "old.md")
	if stdout, stderr := execute(t, file, "```go\n\""+shark+"\"\n```\n", "run", "--encoding", "cp949"); stdout != "상어\n" || stderr != "" {
		t.Errorf("printed %q and said %q", stdout, stderr)
	}
	_, err := readNotebook(t.Context(), file, textfile.Encoding{}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "old.md:2: the encoding") || !strings.Contains(err.Error(), "--encoding") {
		t.Errorf("without the flag: %v", err)
	}
}

// stuckWriter cancels a context when it is written to, and then blocks until
// released.
type stuckWriter struct {
	cancel  context.CancelCauseFunc
	release <-chan struct{}
}

func (w stuckWriter) Write([]byte) (int, error) {
	w.cancel(errInterrupted)
	<-w.release
	return 0, io.ErrClosedPipe
}

func TestInterruptWhileRendering(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	report := filepath.Join(t.TempDir(), "report.html")
	// The warning of a missing image holds the rendering up for the whole test.
	n := &document.Notebook{Cells: []*document.Cell{{Kind: document.Prose, Source: "![](missing.png)"}}}
	err := renderings{names: []string{report}}.write(ctx, n, "a.md", stuckWriter{cancel, t.Context().Done()})
	if !errors.Is(err, errInterrupted) {
		t.Errorf("got %v, want an interrupt", err)
	}
	if _, err := os.Stat(report); err == nil {
		t.Error("the report was written")
	}
}
