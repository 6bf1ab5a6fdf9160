package wizardshark

import (
	"math/big"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Frame returns what the board looks like. The zero Board has no tiles.
func (b Board) Frame() sim.Frame {
	if b.size == 0 {
		return sim.Frame{}
	}
	f := sim.Frame{Origin: 1, Crowded: true, Caption: b.lang.Sprintf("%s fish", number.Rounded(b.Population())), Text: b.String(), Key: key(b.lang, len(b.smell) > 0)}
	f.Alt = b.lang.Sprintf("A %d by %[1]d board with %s, and the shark at %v.", b.size, f.Caption, b.shark)
	var smelly []sim.Pos
	f.Tiles = make([][]sim.Tile, b.size)
	for r := range f.Tiles {
		f.Tiles[r] = make([]sim.Tile, b.size)
		for c := range f.Tiles[r] {
			if at := sim.At(r+1, c+1); b.smell[at] > 0 {
				f.Tiles[r][c].Waves, smelly = b.smell[at], append(smelly, at)
			}
		}
	}
	if smelly != nil {
		f.Alt += " " + b.lang.Sprintf("There is smell at %s.", text.List(smelly))
	}
	for _, s := range b.schools {
		t := &f.Tiles[s.Row-1][s.Col-1]
		t.Arrows = append(t.Arrows, sim.Arrow{Dir: s.Dir, Count: new(big.Int).Set(s.count)})
	}
	f.Tiles[b.shark.Row-1][b.shark.Col-1].Icon = sim.Shark
	return f
}

func key(lang i18n.Lang, withSmell bool) []sim.KeyEntry {
	entries := []sim.KeyEntry{
		{Label: lang.Text("shark"), Tile: sim.Tile{Icon: sim.Shark}},
		{Label: lang.Text("fish"), Tile: sim.Tile{Arrows: []sim.Arrow{{Dir: sim.UpRight}}}},
	}
	if withSmell {
		entries = append(entries, sim.KeyEntry{Label: lang.Text("smell"), Tile: sim.Tile{Waves: 1}})
	}
	return entries
}

// Story returns the run as frames: the start, and the board after each round,
// with the shark's path.
func (r *Run) Story() sim.Story { return story{r} }

type story struct{ run *Run }

func (s story) Len() int { return s.run.Len() + 1 }

func (s story) FrameAt(n int) sim.Frame {
	f := s.run.Board(n).Frame()
	if n == 0 {
		f.Caption = s.run.lang.Sprintf("Start: %s", f.Caption)
		return f
	}
	f.Caption = s.run.lang.Sprintf("After round %d: %s", n, f.Caption)
	f.Paths = [][]sim.Pos{s.run.Round(n).Path}
	return f
}

// Unit, Key and Phases make the story a problem.PhasedReplay.

func (story) Unit() problem.Unit {
	return problem.Unit{Noun: "round", One: "%d round", Many: "%d rounds", Phase: "Round %d, phase %d: %s"}
}

func (s story) Key() []sim.KeyEntry { return key(s.run.lang, true) }

func (s story) Phases(n int) []sim.Frame {
	round := s.run.Round(n)
	var frames [Appear + 1]sim.Frame
	for phase, caption := range map[Phase]string{
		Copy:   s.run.lang.Text("every fish is copied"),
		Swim:   s.run.lang.Text("the fish swim"),
		Hunt:   s.run.lang.Sprintf("the shark catches %s", number.Rounded(round.Catch)),
		Fade:   s.run.lang.Text("old smell fades"),
		Appear: s.run.lang.Sprintf("the copies appear: %s fish", number.Rounded(round.Population)),
	} {
		frames[phase] = s.run.Phase(n, phase).Frame()
		frames[phase].Caption = caption
	}
	frames[Hunt].Paths = [][]sim.Pos{round.Path}
	for _, row := range frames[Copy].Tiles {
		for _, tile := range row {
			for i := range tile.Arrows {
				tile.Arrows[i].Shadow = true
			}
		}
	}
	return frames[Copy:]
}
