package conformance

import (
	"context"
	"go/ast"
	"go/parser"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/tests/conformance/randprog"
)

// An answer is what the compiler's build of a program did.
type answer struct {
	output string
	err    error
}

func typeCheck(lib *library.Library, source string) error {
	file, err := parser.ParseFile(lib.FileSet(), "program", source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	_, err = (&types.Config{Importer: lib}).Check("main", lib.FileSet(), []*ast.File{file}, nil)
	return err
}

// compileAndRun builds well-typed programs as one, and runs each by itself.
// Optimising is off: it is slow, and it lets append choose other capacities.
func compileAndRun(t *testing.T, programs []string, limit time.Duration) []answer {
	t.Helper()
	if len(programs) == 0 {
		return nil
	}
	batch, err := randprog.Batch(programs)
	testenv.Must(t, err)
	dir := t.TempDir()
	defer os.RemoveAll(dir) // a long run would pile them up
	testenv.WriteFile(t, filepath.Join(dir, "batch.go"), batch)
	build := exec.Command("go", "build", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w", "-o", "batch.exe", "batch.go")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	answers := make([]answer, len(programs))
	for i := range programs {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		out, err := exec.CommandContext(ctx, filepath.Join(dir, "batch.exe"), strconv.Itoa(i)).CombinedOutput()
		cancel()
		answers[i] = answer{randprog.Unbatch(string(out), i), err}
	}
	return answers
}
