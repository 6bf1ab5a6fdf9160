package solution

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// pythonNames puts the launcher first on Windows, where python3 is often a stub
// that only opens the store.
func pythonNames() []string {
	if runtime.GOOS == "windows" {
		return []string{"py", "python", "python3"}
	}
	return []string{"python3", "python"}
}

// encodingComment matches a declaration of the file's encoding, which no longer
// holds once the text has been decoded.
var encodingComment = text.LazyRegexp(`\A((?:.*\n)??[ \t]*#).*coding[:=].*`)

// pythonCheck prints the interpreter's own path, which starts faster than a
// version manager's wrapper, and then any syntax error in main.py.
const pythonCheck = `import sys, traceback
print(sys.executable)
try:
    compile(open("main.py", "rb").read(), "main.py", "exec")
except SyntaxError as e:
    print("".join(traceback.format_exception_only(type(e), e)))
`

func compilePython(ctx context.Context, b *build) ([]string, error) {
	if err := b.writeSource(encodingComment().ReplaceAllString(b.source.Text, "$1")); err != nil {
		return nil, err
	}
	output, err := b.compile(ctx, exec.Command(b.tools[0], "-X", "utf8", "-W", "ignore", "-c", pythonCheck))
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		return nil, fmt.Errorf("cannot run %s: %s", b.tools[0], failure.Detail)
	}
	if err != nil {
		return nil, err
	}
	python, syntaxError, _ := strings.Cut(strings.TrimSpace(output), "\n")
	if syntaxError != "" {
		return nil, compileError(b.inUsersTerms(syntaxError))
	}
	return []string{strings.TrimSpace(python), "-X", "utf8", "-W", "ignore", b.file}, nil
}
