package magic

import (
	"context"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// questionPattern matches "name?" and "?name", where the name may be a
// selector, a magic or a chain of calls.
var questionPattern = text.LazyRegexp(`^(?:\?+\s*([\pL_%].*?)|([\pL_%][^?]*?)\s*\?+)$`)

// question returns the name that a cell asks about, if that is all it does.
func question(source string) (name string, ok bool) {
	head, rest, _ := firstLine(source)
	match := questionPattern().FindStringSubmatch(head)
	if match == nil || strings.TrimSpace(rest) != "" || strings.Contains(head, "//") {
		return "", false
	}
	return match[1] + match[2], true
}

// IsQuestion reports whether a cell only asks about a name, as "fmt.Println?" does.
func IsQuestion(source string) bool {
	_, ok := question(source)
	return ok
}

// answer prints the signature and documentation of a name.
func (x execution) answer(ctx context.Context, name string) error {
	text := describe(name)
	if text == "" {
		var err error
		if text, err = supervisor.Ask[string](ctx, x.supervisor, worker.Inspect{Source: name, Offset: len(name)}, x.out.Emit); err != nil {
			return err
		}
	}
	if text == "" {
		return supervisor.Errorf(supervisor.KindMagic, "%s: nothing is known about %s", x.cell.Name, name)
	}
	x.out.PrintLine(strings.TrimSuffix(text, "\n"))
	return nil
}
