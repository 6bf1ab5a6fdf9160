package kernel_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
)

func TestAReferenceThatHangsIsStopped(t *testing.T) {
	file := filepath.Join(t.TempDir(), "hang.md")
	notebook := "```go\np := judge.Problem{Samples: []judge.Case{{Input: `1`}}, Solve: func(string) string {\n\tfor {}\n}}\n```\n"
	if err := os.WriteFile(file, []byte(notebook), 0o600); err != nil {
		t.Fatal(err)
	}
	// The patience is for running the cell too, which a busy machine may be slow to do.
	for patience := 200 * time.Millisecond; ; patience *= 4 {
		p, release, err := kernel.OpenProblem(t.Context(), file, patience, kernel.Options{})
		if err != nil && strings.Contains(err.Error(), "still running") {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		_, err = p.CheckContext(t.Context(), func(string) string { return "" })
		release()
		if err == nil || !strings.Contains(err.Error(), "the reference failed on sample-1") || !strings.Contains(err.Error(), "still running after") {
			t.Errorf("got %v", err)
		}
		return
	}
}
