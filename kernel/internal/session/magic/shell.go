package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// A line that starts with "!" is a shell command, unless it can be Go's negation.
// These patterns match the lines that surely are, such as "!(a < b)" and "!f(x)", and
// those that are if their first name is declared, such as "!ls" and "!s.done && ok".
var (
	surelyGo  = text.LazyRegexp(`^![\s!*]*(\(|<-|[\pL_][\pL\d_.]*(\s*\(|[\[{]))`)
	perhapsGo = text.LazyRegexp(`^![\s!*]*([\pL_][\pL\d_.]*)\s*($|&&|\|\||[=!]=|;|/[/*])`)
)

// surelyShell reports whether a trimmed line is a shell command, whatever is declared.
func surelyShell(line string) bool {
	return strings.HasPrefix(line, "!") && !surelyGo().MatchString(line) && !perhapsGo().MatchString(line)
}

// isShell reports whether a line that starts with "!", after the Go in before, is a shell command.
func (x execution) isShell(ctx context.Context, before, line string) (bool, error) {
	match := perhapsGo().FindStringSubmatch(line)
	if match == nil {
		return surelyShell(line), nil
	}
	return supervisor.Ask[bool](ctx, x.supervisor, worker.IsShellLine{Source: before + match[1]}, x.out.Emit)
}

// shell runs the command that starts source, which goes on after a line that ends
// with a backslash. It returns the rest of the source.
func (x execution) shell(ctx context.Context, source string, line int) (rest string, err error) {
	var command string
	for more := true; more && source != ""; {
		var text string
		text, source, _ = strings.Cut(source, "\n")
		text, more = strings.CutSuffix(strings.TrimSpace(text), ` \`)
		command += text + " "
	}
	c := call{execution: x, line: line}
	switch command = strings.TrimSpace(strings.TrimPrefix(command, "!")); {
	case command == "":
		return "", c.errorf("! needs a shell command after it, as in !go version")
	case command[0] == '*':
		return "", c.errorf("!* is gonb's, and there is no temporary module here; import a package to download it, and choose its version with %%require")
	}
	cell := x.cell
	cell.Source, cell.Line = command, line
	return source, x.supervisor.RunShell(ctx, cell, x.out)
}
