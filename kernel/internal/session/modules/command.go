package modules

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/process"
)

// statusPeriod is the least time between two lines that count compiled packages.
const statusPeriod = 5 * time.Second

// goCommand runs go with the build's go.mod and overlay, and returns its output. The
// user's own settings, such as GOPROXY and GOPRIVATE, apply.
func (b *builder) goCommand(ctx context.Context, verb string, args ...string) ([]byte, error) {
	overlay, err := b.writeOverlay()
	if err != nil {
		return nil, err
	}
	flags := []string{verb, "-mod=mod", "-modfile=" + filepath.Join(b.scratch, "go.mod"), "-overlay=" + overlay, "-buildvcs=false"}
	cmd := exec.Command(b.goPath, slices.Concat(flags, b.goFlags, args)...)
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout = b.sourceDir, &output
	cmd.Env = append(cmd.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GO111MODULE=on", "GOWORK=off", "GOTMPDIR="+b.scratch)
	cmd.Env = append(cmd.Env, b.goEnv...)
	stderr, w := io.Pipe()
	cmd.Stderr = w
	go func() { w.CloseWithError(process.Run(ctx, cmd)) }()
	if messages, err := b.relayProgress(bufio.NewReader(stderr)); !errors.Is(err, io.EOF) {
		return nil, b.commandFailure(verb, fmt.Sprint(messages, "go ", verb, ": ", err))
	}
	return output.Bytes(), nil
}

// relayProgress passes on what the go command says of its progress, and returns the rest
// with the error that ended the reading.
func (b *builder) relayProgress(stderr *bufio.Reader) (string, error) {
	var rest strings.Builder
	compiled, next := 0, time.Now().Add(statusPeriod)
	for {
		line, err := stderr.ReadString('\n')
		switch text := strings.TrimSpace(line); {
		case strings.HasPrefix(text, "go: downloading ") || strings.HasPrefix(text, "go: finding "):
			if !b.reported[text] {
				b.reported[text] = true
				b.Status(text)
			}
		case text != "" && !strings.ContainsAny(text, " :"): // a package's path, from -v
			if compiled++; time.Now().After(next) {
				b.Status(fmt.Sprintf("Compiling package %d: %s", compiled, b.forUser(text)))
				next = time.Now().Add(statusPeriod)
			}
		default:
			rest.WriteString(line)
		}
		if err != nil {
			return rest.String(), err
		}
	}
}

func (b *builder) commandFailure(verb, messages string) error {
	names := b.Request.names()
	failure := &Error{Reason: "cannot build a worker with " + names, Details: b.forUser(messages)}
	if b.Request.forBrowser() {
		names = strings.Join(append([]string{"the kernel"}, b.Request.Imports...), ", ")
		failure.Reason = "cannot build " + names + " for a browser"
	}
	switch {
	case isNetworkFailure(messages):
		failure.Reason = "cannot download the modules for " + names + ": " + noNetwork
	case verb == "list":
		failure.Reason = "cannot choose the versions of the modules for " + names
		if len(b.Request.Versions) > 0 {
			failure.Reason += "; %require MODULE@none takes a version back"
		}
	}
	return failure
}

const noNetwork = "there is no network, or the module proxy cannot be reached"

// isNetworkFailure tells by the words, since the go command has one status for all failures.
func isNetworkFailure(message string) bool {
	return regexp.MustCompile(`dial tcp|proxyconnect|i/o timeout|TLS handshake|connection reset|GOPROXY=off|Could not resolve host`).MatchString(message)
}

// forUser rewrites the go command's words so that files are named from the notebook's
// folder, and local packages as cells import them.
func (b *builder) forUser(message string) string {
	message = regexp.MustCompile(`(?m)^# .*\n`).ReplaceAllString(message, "")
	message = regexp.MustCompile(`(?m)^(\.\.[/\\]|/|[A-Z]:\\)[^:\n]+:\d`).ReplaceAllStringFunc(message, func(place string) string {
		if !filepath.IsAbs(place) {
			place = filepath.Join(b.sourceDir, place)
		}
		return strings.TrimPrefix(place, b.Request.Dir+string(filepath.Separator))
	})
	for imported, path := range b.paths {
		if strings.HasPrefix(path, localPrefix) || message == path {
			message = strings.ReplaceAll(message, path, imported)
		}
	}
	return message
}
