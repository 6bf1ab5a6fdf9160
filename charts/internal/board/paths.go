package board

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sharkbook-go/sharkbook/charts/internal/number"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// mostCandidates is the number of paths that a panel can show.
const mostCandidates = 64

// Candidates returns a panel with a tile for each of the shark's paths, in
// reading order. Of more than 64, it keeps those with the largest catches.
func Candidates(all []wizardshark.Candidate) Panel {
	shown, caption := all, fmt.Sprintf("The %d paths in order, with their catches", len(all))
	if len(all) > mostCandidates {
		shown = best(all)
		caption = fmt.Sprintf("The best %d of %d paths, in order", len(shown), len(all))
	}
	chosen := all[slices.IndexFunc(all, func(c wizardshark.Candidate) bool { return c.Chosen })]
	return Panel{
		Caption: caption,
		Text:    candidatesText(shown),
		Alt:     fmt.Sprintf("Of %d paths, the shark takes %s, and catches %s fish.", len(all), Steps(chosen.Steps), number.Rounded(chosen.Catch)),
		Key:     []KeyEntry{tileKey("chosen", scene.Orange), tileKey("catches fish", catchColor(1)), offGridKey()},
		side:    340, minSide: 300,
		draw: func(side float64, _ [][]sim.Pos) *scene.Scene { return drawCandidates(shown, chosen.Catch, side) },
	}
}

func best(all []wizardshark.Candidate) []wizardshark.Candidate {
	var order []int
	for i, c := range all {
		if c.OnGrid {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return all[j].Catch.Cmp(all[i].Catch) })
	var kept []wizardshark.Candidate
	for _, i := range slices.Sorted(slices.Values(order[:min(len(order), mostCandidates)])) {
		kept = append(kept, all[i])
	}
	return kept
}

func catchColor(share float64) scene.Color { return scene.Mix(water, scene.Blue, 0.15+0.3*share) }

func offGridKey() KeyEntry {
	return KeyEntry{"leaves the grid", func(s *scene.Scene, at scene.Point) { s.Add(square(at, 15, scene.Stroke(scene.Rule, 1))) }}
}

func drawCandidates(shown []wizardshark.Candidate, most *big.Int, side float64) *scene.Scene {
	const top = 12 // level with a board, which has numbers above it
	s := &scene.Scene{Width: side, Height: side}
	columns := int(math.Ceil(math.Sqrt(float64(len(shown)))))
	tile := min((side-top)/float64(columns), 80)
	for i, c := range shown {
		at := scene.Pt((float64(i%columns)+0.5)*tile, top+(float64(i/columns)+0.5)*tile)
		style, ink, catch := scene.Fill(water), scene.Ink, number.Short(c.Catch)
		switch {
		case !c.OnGrid:
			style, ink, catch = scene.Stroke(scene.Grid, 1), scene.Rule, "–"
		case c.Chosen:
			style, ink = scene.Fill(scene.Orange), scene.Black
		case c.Catch.Sign() > 0:
			share, _ := new(big.Rat).SetFrac(c.Catch, most).Float64()
			style = scene.Fill(catchColor(share))
		}
		s.Add(square(at, tile-3, style))
		pitch := 0.8 * tile / float64(max(len(c.Steps), 3))
		for j, step := range c.Steps {
			drawArrow(s, at.Add((float64(j)-float64(len(c.Steps)-1)/2)*pitch, -0.19*tile), 0.43*pitch, step, ink)
		}
		write(s, at.Add(0, 0.2*tile), catch, scene.Font{Size: 0.33 * tile, Bold: c.Chosen}, tile-6, ink)
	}
	return s
}

func candidatesText(shown []wizardshark.Candidate) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for row := range slices.Chunk(shown, 4) {
		var entries []string
		for _, c := range row {
			var entry string
			for _, step := range c.Steps {
				entry += step.Arrow()
			}
			switch {
			case !c.OnGrid:
				entry += " -"
			case c.Chosen:
				entry += " " + number.Rounded(c.Catch) + " (chosen)"
			default:
				entry += " " + number.Rounded(c.Catch)
			}
			entries = append(entries, entry)
		}
		fmt.Fprintln(w, strings.Join(entries, "\t"))
	}
	w.Flush()
	return strings.TrimRight(text.String(), "\n")
}

// Steps spells out a path, as in "up-up-left".
func Steps(steps []sim.Direction) string {
	if len(steps) == 0 {
		return "no step"
	}
	words := make([]string, len(steps))
	for i, step := range steps {
		words[i] = step.String()
	}
	return strings.Join(words, "-")
}

// list spells out cells, the first dozen if there are more.
func list(cells []sim.Pos) string {
	const most = 12
	var words []string
	for _, at := range cells[:min(len(cells), most)] {
		words = append(words, at.String())
	}
	if len(cells) > most {
		words = append(words, fmt.Sprintf("and %d more", len(cells)-most))
	}
	return strings.Join(words, " ")
}

// WithPath returns the panel with one more path, which its text tells of too.
func (p Panel) WithPath(path []sim.Pos) Panel {
	p.Paths = append(slices.Clip(p.Paths), slices.Clone(path))
	p.Text += "\npath: " + list(path)
	p.Alt += " A path runs through " + list(path) + "."
	return p
}
