package solution

// This file finds a solution that reads a file in place of standard input, as people
// have theirs do while they work on it.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/solution/excerpt"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

var (
	opensFile  = text.LazyRegexp(`\b(?:freopen(?:_s)?|fopen(?:_s)?|open|ifstream\s*\w*|File|FileReader|FileInputStream|Files\.\w+|readFileSync|createReadStream|os\.Open|ReadFile)\s*\(`)
	opensOther = text.LazyRegexp(`\(\s*(?:0\s*[,)]|["']/dev/stdin["']\s*[,)]|FileDescriptor\.in|process\.stdin)|\bstdout\s*[)=]`)
	// missingFile matches what Java, Python and Node say of a file that they cannot find.
	missingFile = text.LazyRegexp(`FileNotFound|NoSuchFile|ENOENT`)
)

// readsFile is a [judge.Program]'s ReadsFile. The source alone would not tell, since
// it may open the file only where the judge's settings are missing.
func (p *Program) readsFile(ctx context.Context, input string) (where string) {
	source := p.source()
	if source.Text == "" {
		return ""
	}
	for i, line := range strings.Split(excerpt.ReplaceComments(p.language.Name, source.Text, excerpt.Blank), "\n") {
		if !opensFile().MatchString(line) || opensOther().MatchString(line) {
			continue
		}
		if p.ignoresStdin(ctx, input) {
			return fmt.Sprintf("%s:%d: %.120s", source.Name, source.Line+i, strings.TrimSpace(line))
		}
		break
	}
	return ""
}

// source returns the program's, which is empty for a command that names none.
func (p *Program) source() Source {
	if p.build != nil {
		return p.build.source
	}
	for _, arg := range p.args {
		if language, ok := LanguageOf(arg); ok && language == p.language {
			text, _ := ReadFile(arg, textfile.Encoding{}) // failing that, it is empty
			return Source{Name: filepath.Base(arg), Line: 1, Text: text}
		}
	}
	return Source{}
}

// ignoresStdin runs the program, and reports whether it leaves all of its input unread, for a
// reason other than that it crashes first.
func (p *Program) ignoresStdin(ctx context.Context, input string) bool {
	const fitsInPipe = 2048
	r, w, err := os.Pipe()
	if err != nil {
		return false
	}
	defer r.Close()
	written, _ := io.WriteString(w, input[:min(len(input), fitsInPipe)])
	w.Close()
	cmd := p.command("")
	cmd.Stdin = r
	stderr := &capture{limit: keptBytes}
	_, err = execute(ctx, cmd, p.limit, nil, io.Discard, stderr)
	if _, crashed := errors.AsType[*exec.ExitError](err); crashed && p.language.raises {
		if head, tail := stderr.text(); !missingFile().MatchString(head + tail) {
			return false
		}
	}
	unread, _ := io.ReadAll(r)
	return written > 0 && len(unread) == written
}
