package solution

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func compileJavaScript(ctx context.Context, b *build) ([]string, error) {
	// Without a package.json, one in a folder above would decide how the file is read.
	if err := errors.Join(b.writeSource(b.source.Text), os.WriteFile(b.path("package.json"), []byte("{}"), 0o600)); err != nil {
		return nil, err
	}
	node := b.tools[0]
	_, err := b.compile(ctx, exec.Command(node, "--check", b.file))
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		failure.Detail, _, _ = strings.Cut(failure.Detail, "\n    at ") // the rest is Node's own stack
	}
	args := []string{node, fmt.Sprint("--max-old-space-size=", b.memory)}
	if runtime.GOOS == "linux" { // Elsewhere the real stack is smaller, and Node would crash with no message.
		args = append(args, "--stack-size=65536")
	}
	return append(args, b.file), err
}
