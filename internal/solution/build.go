package solution

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A Source is the text of a whole program, and where messages say it is.
type Source struct {
	Name string
	Line int // the number of the first line; only Go can start elsewhere than at 1
	Text string
}

// buildLimit is the CPU time after which a compiler is stopped.
const buildLimit = 5 * time.Minute

// A build compiles a source by itself, as the judge does: in a folder of its own,
// whatever files or settings surround the user's.
type build struct {
	source     Source
	file       string   // the source's name in dir
	tools      []string // the paths of the language's tools
	dir        string
	firstInput string
	memory     int       // that a run may use, in MB
	isHelper   bool      // it is no solution, so the judge's rules do not bind it
	lang       i18n.Lang // of its own messages
}

// run builds the source, and returns the command that runs it.
func (b *build) run(ctx context.Context, language *Language, firstInput string) (args []string, err error) {
	if b.dir, err = os.MkdirTemp("", "sharkbook-check-"); err != nil {
		return nil, err
	}
	// Messages give the folder's real path, which inUsersTerms must recognise.
	if resolved, err := filepath.EvalSymlinks(b.dir); err == nil {
		b.dir, _ = filepath.Abs(resolved)
	}
	b.firstInput = firstInput
	return language.compile(ctx, b)
}

func (b *build) remove() { _ = os.RemoveAll(b.dir) } // it is in the temporary folder

func (b *build) path(name string) string { return filepath.Join(b.dir, name) }

// binary returns the path for a compiled program. Windows needs the suffix, and
// no other system minds.
func (b *build) binary() string { return b.path("solution.exe") }

func (b *build) writeSource(text string) error {
	return os.WriteFile(b.path(b.file), []byte(text), 0o600)
}

// compile runs a tool in the build's folder, and returns its standard output. If
// the tool fails, its messages are the detail of the verdict CE.
func (b *build) compile(ctx context.Context, cmd *exec.Cmd) (string, error) {
	cmd.Dir = b.dir
	stdout, stderr := &capture{limit: maxOutput}, &capture{limit: maxOutput}
	_, err := execute(ctx, cmd, limits{cpu: buildLimit}, nil, stdout, stderr)
	output, _ := stdout.text()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		messages, _ := stderr.text()
		return "", compileError(cmp.Or(b.inUsersTerms(messages+output), exit.String()))
	}
	if _, late := errors.AsType[*judge.Failure](err); late {
		return "", compileError(b.lang.Sprintf("%s: the compiler was stopped after %v", b.source.Name, buildLimit))
	}
	return output, err
}

// compileError returns the verdict CE, with the start of a compiler's messages.
func compileError(messages string) error {
	const maxLines = 40
	lines := strings.Split(strings.TrimSpace(messages), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "…")
	}
	return &judge.Failure{Verdict: judge.CE, Detail: strings.Join(lines, "\n")}
}

// inUsersTerms gives the source its user's name in a message, and removes the
// build's folder, whose name would differ from run to run.
func (b *build) inUsersTerms(message string) string {
	message = strings.NewReplacer(b.dir+string(filepath.Separator), "", filepath.ToSlash(b.dir)+"/", "").Replace(message)
	if b.file == "main.go" {
		return message // a line directive has given the name
	}
	return strings.NewReplacer(b.file+":", b.source.Name+":", `"`+b.file+`"`, `"`+b.source.Name+`"`).Replace(message)
}
