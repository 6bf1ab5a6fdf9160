package solution

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A Source is the text of a whole Go program, and where messages say it is.
type Source struct {
	Name string
	Line int // the number of the first line
	Text string
}

// Located returns the text under a directive that makes the compiler, and any
// panic, give the user's name and lines.
func (s Source) Located() string {
	return fmt.Sprintf("//line %s:%d:1\n%s\n", strings.ReplaceAll(s.Name, "\n", " "), s.Line, s.Text)
}

// A Compiled is a Go program that the go command builds when it is first run.
type Compiled struct {
	source Source
	limit  time.Duration
	dir    string
	solver judge.Solver
}

// NewCompiled returns a program that may take limit for each input, or false if
// the go command is not on PATH.
func NewCompiled(source Source, limit time.Duration) (*Compiled, bool) {
	_, err := exec.LookPath("go")
	return &Compiled{source: source, limit: limit}, err == nil
}

// Solve is a [judge.Solver].
func (c *Compiled) Solve(ctx context.Context, input string) (string, error) {
	if c.solver == nil {
		binary, err := c.build(ctx)
		if err != nil {
			return "", err
		}
		c.solver = Command([]string{binary}, c.limit)
	}
	output, err := c.solver(ctx, input)
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		// Since Go 1.27, a panic puts the build's folder before the source's name.
		failure.Detail = strings.ReplaceAll(failure.Detail, filepath.ToSlash(c.dir)+"/", "")
	}
	return output, err
}

// Close removes what was built.
func (c *Compiled) Close() error { return os.RemoveAll(c.dir) }

// build compiles the source by itself, as the judge does: in a folder of its
// own, whatever module or settings surround the user's file.
func (c *Compiled) build(ctx context.Context) (binary string, err error) {
	if c.dir, err = os.MkdirTemp("", "sharkbook-check-"); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(c.dir, "main.go"), []byte(c.source.Located()), 0o600); err != nil {
		return "", err
	}
	binary = filepath.Join(c.dir, "solution.exe") // Windows needs the suffix, and no other system minds
	// No flag may affect the standard library, or its cached build would not serve.
	cmd := exec.Command("go", "build", "-buildmode=exe", "-ldflags=-s -w", "-o", binary, "main.go")
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOPROXY=off",
		"GOTOOLCHAIN=local", "GOOS=", "GOARCH=")
	messages := &capture{limit: maxOutput}
	err = execute(ctx, cmd, io.Discard, messages)
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		text, _ := messages.text()
		return "", buildFailure(text, c.source.Name)
	}
	return binary, err
}

// buildFailure tells a fault in the program from one in the user's Go setup.
func buildFailure(messages, name string) error {
	const heading = "# command-line-arguments\n"
	if strings.Contains(messages, "exactly one main package") {
		return &judge.Failure{Verdict: judge.CE, Detail: name + ": a solution needs package main and func main"}
	}
	if !strings.Contains(messages, heading) && !strings.Contains(messages, filepath.Base(name)+":") {
		return fmt.Errorf("the go command cannot build %s: %s", name, strings.TrimSpace(messages))
	}
	// Since Go 1.27, the compiler puts "./" before the source's name.
	tidy := strings.NewReplacer(heading, "", filepath.FromSlash("./"+name)+":", name+":")
	return &judge.Failure{Verdict: judge.CE, Detail: tidy.Replace(messages)}
}
