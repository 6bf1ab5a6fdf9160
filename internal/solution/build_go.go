package solution

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Located returns Go text under a directive that makes the compiler, and any
// panic, give the user's name and lines.
func (s Source) Located() string {
	return fmt.Sprintf("//line %s:%d:1\n%s\n", strings.ReplaceAll(s.Name, "\n", " "), s.Line, s.Text)
}

func compileGo(ctx context.Context, b *build) ([]string, error) {
	if err := b.writeSource(b.source.Located()); err != nil {
		return nil, err
	}
	// No flag may affect the standard library, or its cached build would not serve.
	cmd := exec.Command(b.tools[0], "build", "-buildmode=exe", "-ldflags=-s -w", "-o", b.binary(), b.file)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOPROXY=off",
		"GOTOOLCHAIN=local", "GOOS=", "GOARCH=")
	_, err := b.compile(ctx, cmd)
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		return nil, b.goFailure(failure.Detail)
	}
	return []string{b.binary()}, err
}

// goFailure tells a fault in the program from one in the user's Go setup.
func (b *build) goFailure(messages string) error {
	const heading = "# command-line-arguments\n"
	name := b.source.Name
	if strings.Contains(messages, "exactly one main package") {
		return &judge.Failure{Verdict: judge.CE, Detail: b.lang.Sprintf("%s: a solution needs package main and func main", name)}
	}
	if !strings.Contains(messages, heading) && !strings.Contains(messages, filepath.Base(name)+":") {
		return fmt.Errorf("the go command cannot build %s: %s", name, strings.TrimSpace(messages))
	}
	// Since Go 1.27, the compiler puts "./" before the source's name.
	tidy := strings.NewReplacer(heading, "", filepath.FromSlash("./"+name)+":", name+":")
	return &judge.Failure{Verdict: judge.CE, Detail: tidy.Replace(messages)}
}
