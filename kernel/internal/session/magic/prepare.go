package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// Prepare has one worker built for all that the cells import, directly or through
// %include, in the versions that they %require. It runs no cell, and leaves their
// mistakes to be reported when they run.
func Prepare(ctx context.Context, sup *supervisor.Supervisor, cells []string, out Output, status func(string)) error {
	var sources []string
	for _, source := range cells {
		source = BlankForeignLines(source)
		start, isGo := GoStart(source)
		for line := range strings.Lines(source[:start]) {
			head, _, _ := firstLine(line)
			words := strings.Fields(head)
			if len(words) == 0 {
				continue
			}
			c := call{execution: execution{supervisor: sup, out: dryRun{out}}, args: words[1:]}
			switch words[0] {
			case requireMagic:
				_ = require(ctx, c)
			case includeMagic:
				_, text, _ := c.includedFile()
				sources = append(sources, text)
			case "%%check": // Its body is built apart.
				isGo = false
			}
		}
		if isGo {
			sources = append(sources, source[start:])
		}
	}
	return sup.Prepare(ctx, sources, out, status)
}

// A dryRun is the output of a magic that will run again. It does not follow a
// file yet, since an earlier cell may write that.
type dryRun struct{ Output }

func (dryRun) Follow(string) {}
func (dryRun) Warn(string)   {}
