package grid

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/sim"
)

// maxShared is how many different values a builder remembers. A grid with more
// has few repeats to gain from.
const maxShared = 1 << 14

// A builder collects cells in reading order, and stores equal values once.
type builder struct {
	rows   [][]uint32
	values []value
	seen   map[value]uint32
	tiles  map[tileKey]*sim.Tile
}

// A tileKey is a tile without arrows, in a form that can be compared.
type tileKey struct {
	text, mark string
	shade      float64
	color      sim.Color
	icon       sim.Icon
	wall       bool
	waves      int
}

func (b *builder) startRow(length int) { b.rows = append(b.rows, make([]uint32, 0, length)) }

func (b *builder) add(v value) {
	i, seen := b.seen[v]
	if !seen {
		if b.seen == nil {
			b.seen = map[value]uint32{}
		}
		if i, b.values = uint32(len(b.values)), append(b.values, v); i < maxShared {
			b.seen[v] = i
		}
	}
	last := len(b.rows) - 1
	b.rows[last] = append(b.rows[last], i)
}

// repeat adds a cell like the one before it in its row.
func (b *builder) repeat() {
	row := &b.rows[len(b.rows)-1]
	*row = append(*row, (*row)[len(*row)-1])
}

func (b *builder) addTile(t sim.Tile) {
	key := tileKey{t.Text, t.Mark, t.Shade, t.Color, t.Icon, t.Wall, t.Waves}
	shared := b.tiles[key]
	switch {
	case len(t.Arrows) > 0 || shared == nil && len(b.tiles) == maxShared:
		shared = new(board.CloneTile(t))
	case shared == nil:
		if b.tiles == nil {
			b.tiles = map[tileKey]*sim.Tile{}
		}
		shared = new(board.CloneTile(t))
		b.tiles[key] = shared
	}
	b.add(value{kind: tileKind, tile: shared})
}
