package babyshark

import (
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Frame returns what the board looks like. The zero Board has no tiles.
func (b Board) Frame() sim.Frame {
	const maxPrintedSize = 100
	if b.size == 0 {
		return sim.Frame{}
	}
	sharkSize := b.SharkSize()
	f := sim.Frame{Origin: 1, Key: key(b.lang), Caption: b.lang.Sprintf("%d fish, and a shark of size %d", b.Population(), sharkSize)}
	f.Alt = b.lang.Sprintf("A %d by %[1]d board with %d fish, and a shark of size %d at %v.", b.size, b.Population(), sharkSize, b.shark)
	if b.size <= maxPrintedSize {
		f.Text = b.String()
	}
	f.Tiles = make([][]sim.Tile, b.size)
	for r := range f.Tiles {
		f.Tiles[r] = make([]sim.Tile, b.size)
		for c, fish := range b.fish[r*b.size : (r+1)*b.size] {
			if fish > 0 {
				f.Tiles[r][c] = fishTile(int(fish), sharkSize)
			}
		}
	}
	f.Tiles[b.shark.Row-1][b.shark.Col-1] = sim.Tile{Icon: sim.Shark, Text: strconv.Itoa(sharkSize)}
	return f
}

// fishTile colours a fish by whether the shark can eat it, pass it, or neither.
func fishTile(size, sharkSize int) sim.Tile {
	t := sim.Tile{Icon: sim.Fish, Text: strconv.Itoa(size), Color: sim.Gray}
	if size < sharkSize {
		t.Color = sim.Green
	} else if size > sharkSize {
		t.Color, t.Wall = sim.Red, true
	}
	return t
}

func key(lang i18n.Lang) []sim.KeyEntry {
	return []sim.KeyEntry{
		{Label: lang.Text("shark"), Tile: sim.Tile{Icon: sim.Shark}},
		{Label: lang.Text("edible"), Tile: fishTile(1, 2)},
		{Label: lang.Text("passable"), Tile: fishTile(2, 2)},
		{Label: lang.Text("blocking"), Tile: fishTile(3, 2)},
	}
}

// Story returns the hunt as frames: the start, and the board after each meal,
// with the path to it.
func (r *Run) Story() sim.Story { return story{r} }

type story struct{ run *Run }

func (s story) Len() int { return s.run.Len() + 1 }

func (s story) FrameAt(n int) sim.Frame {
	f := s.run.Board(n).Frame()
	if n == 0 {
		f.Caption = s.run.start.lang.Sprintf("Start: %s", f.Caption)
		return f
	}
	meal := s.run.Meal(n)
	f.Caption = s.run.start.lang.Sprintf("Meal %d, second %d: a fish of size %d at %v", n, meal.Time, meal.Fish, meal.At)
	if meal.SharkSize > s.run.SharkSize(meal.Time-1) {
		f.Caption += s.run.start.lang.Sprintf("; grows to %d", meal.SharkSize)
	}
	f.Paths = [][]sim.Pos{meal.Path}
	return f
}

// Unit and Key make the story a problem.Replay.

func (story) Unit() problem.Unit {
	return problem.Unit{Noun: "meal", One: "%d meal", Many: "%d meals"}
}

func (s story) Key() []sim.KeyEntry { return key(s.run.start.lang) }
