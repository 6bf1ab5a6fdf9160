package problem

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// SpellSteps writes a shark's steps for a reader, as in "up-up-left".
func SpellSteps(steps ...sim.Direction) string {
	names := map[sim.Direction]i18n.Message{sim.Up: "up", sim.Left: "left", sim.Down: "down", sim.Right: "right|direction"}
	words := make([]string, len(steps))
	for i, step := range steps {
		words[i] = names[step].String()
	}
	return strings.Join(words, "-")
}
