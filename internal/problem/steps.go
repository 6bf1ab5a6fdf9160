package problem

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

var stepNames = map[sim.Direction]i18n.Message{sim.Up: "up", sim.Left: "left", sim.Down: "down", sim.Right: "right|direction"}

// SpellSteps writes a shark's steps for a reader, as in "up-up-left".
func SpellSteps(steps ...sim.Direction) i18n.Phrase {
	return func(lang i18n.Lang) string {
		words := make([]string, len(steps))
		for i, step := range steps {
			words[i] = lang.Text(stepNames[step])
		}
		return strings.Join(words, "-")
	}
}
