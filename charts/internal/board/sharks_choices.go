package board

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Choice is one of the paths among which the shark picks the best.
type Choice struct {
	Steps   []sim.Direction
	Score   *big.Int
	Allowed bool
	Chosen  bool
}

// MaxChoices is the number of choices that a panel can show.
const MaxChoices = 64

// Choices returns a panel with a tile for each choice, in reading order.
func Choices(lang i18n.Lang, choices []Choice) Panel {
	best := slices.MaxFunc(choices, func(a, b Choice) int { return a.Score.Cmp(b.Score) }).Score
	p := Drawing(340, 300, func(side float64) *scene.Scene { return drawChoices(choices, best, side) })
	p.Text = choicesText(lang, choices)
	empty := func(s *scene.Scene, at scene.Point) { s.Add(square(at, 15, scene.Stroke(scene.Rule, 1))) }
	p.Key = []KeyEntry{swatchKey(lang.Text("chosen"), scene.Orange), swatchKey(lang.Text("catches fish"), scoreColor(1)), {Label: lang.Text("leaves the grid"), symbol: empty}}
	return p
}

// Best returns the MaxChoices allowed choices that score the most, in their order.
func Best(all []Choice) []Choice {
	order := lists.Where(len(all), func(i int) bool { return all[i].Allowed })
	slices.SortStableFunc(order, func(i, j int) int { return all[j].Score.Cmp(all[i].Score) })
	kept := slices.Sorted(slices.Values(order[:min(len(order), MaxChoices)]))
	return lists.Map(kept, func(i int) Choice { return all[i] })
}

func scoreColor(share float64) scene.Color { return scene.Mix(water, scene.Blue, 0.15+0.3*share) }

func drawChoices(shown []Choice, best *big.Int, side float64) *scene.Scene {
	const top = 12 // level with a board, which has numbers above it
	s := &scene.Scene{Width: side, Height: side}
	columns := int(math.Ceil(math.Sqrt(float64(len(shown)))))
	tile := min((side-top)/float64(columns), 80)
	for i, c := range shown {
		at := scene.Pt((float64(i%columns)+0.5)*tile, top+(float64(i/columns)+0.5)*tile)
		style, ink, score := scene.Fill(water), scene.Ink, number.Short(c.Score)
		switch {
		case !c.Allowed:
			style, ink, score = scene.Stroke(scene.Grid, 1), scene.Rule, "–"
		case c.Chosen:
			style, ink = scene.Fill(scene.Orange), scene.Black
		case c.Score.Sign() > 0:
			share, _ := new(big.Rat).SetFrac(c.Score, best).Float64()
			style = scene.Fill(scoreColor(share))
		}
		s.Add(square(at, tile-3, style))
		pitch := 0.8 * tile / float64(max(len(c.Steps), 3))
		for j, step := range c.Steps {
			drawArrow(s, at.Add((float64(j)-float64(len(c.Steps)-1)/2)*pitch, -0.19*tile), 0.43*pitch, step, ink)
		}
		write(s, at.Add(0, 0.2*tile), score, scene.Font{Size: 0.33 * tile, Bold: c.Chosen}, tile-6, ink)
	}
	return s
}

func choicesText(lang i18n.Lang, shown []Choice) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for row := range slices.Chunk(shown, 4) {
		var entries []string
		for _, c := range row {
			entry := lists.Join(c.Steps, "", sim.Direction.Arrow)
			switch {
			case !c.Allowed:
				entry += " -"
			case c.Chosen:
				entry += " " + number.Rounded(c.Score) + " (" + lang.Text("chosen") + ")"
			default:
				entry += " " + number.Rounded(c.Score)
			}
			entries = append(entries, entry)
		}
		fmt.Fprintln(w, strings.Join(entries, "\t"))
	}
	w.Flush()
	return strings.TrimRight(text.String(), "\n")
}
