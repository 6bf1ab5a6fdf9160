package kernel

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/magic"
)

// Syntax says whether a console should run what has been typed so far.
type Syntax int

// The states of a cell's source.
const (
	WellFormed Syntax = iota
	Unfinished        // more lines could finish it
	Malformed         // no more lines could
)

// CheckSyntax classifies a cell's source. The body of a %% magic is unfinished
// until it ends in a blank line.
func CheckSyntax(source string) Syntax {
	if magic.IsQuestion(source) {
		return WellFormed
	}
	start, isGo := magic.GoStart(source)
	code := magic.BlankForeignLines(source[start:])
	switch {
	case strings.Contains(source[:start], "%%") && !strings.HasSuffix(strings.TrimRight(source, " \t"), "\n"):
		return Unfinished
	case !isGo:
		return WellFormed
	case cell.Incomplete(code):
		return Unfinished
	case cell.Malformed(code):
		return Malformed
	}
	return WellFormed
}
