package sim

import "math/big"

// A Frame says what a state looks like: a grid of tiles, with paths over it.
// It is plain data, which package charts draws. Only Tiles must be set.
type Frame struct {
	// Tiles holds the rows, from the top. They may differ in length.
	Tiles [][]Tile
	// Origin is the number of the first row and of the first column, along the
	// edges and in Paths: 0 for Go's indexes, 1 for a judge's.
	Origin  int
	Paths   [][]Pos
	Caption string
	Key     []KeyEntry
	// Crowded asks for the layout of cells that hold many things at once. They
	// are drawn larger, and a path shows its steps on the borders between them.
	Crowded bool
	// Crop, if not nil, is the part that is drawn.
	Crop *Area
	// Padded says that the tiles may go on far past the board, as a contest program's array
	// does. If they do, and Crop is nil, only the used corner is drawn.
	Padded bool
	// Wraps says that every step of a path from one edge to the opposite one goes around the
	// outside. Otherwise that is so only in a path whose other steps go cell by cell.
	Wraps bool
	// Text is the frame as a terminal prints it, and Alt describes it to those
	// who cannot see it. Where they are empty, they are made from the tiles.
	Text, Alt string
}

// An Area is a rectangle of cells, from the first at its top left to the last at its bottom right.
type Area struct{ First, Last Pos }

// A Tile is what one cell shows. The zero Tile is an empty cell.
type Tile struct {
	// Text is written in the cell, or on its icon.
	Text string
	// Shade tints the cell, from 0 for not at all to 1 for the most.
	Shade float64
	// Color is the colour of an icon other than the shark, or else of the cell.
	Color Color
	Icon  Icon
	// Wall draws the cell as an obstacle.
	Wall   bool
	Arrows []Arrow
	// Waves is the strength of a trace left in the cell, such as a smell.
	Waves int
	// Mark, if not empty, outlines the cell and is its label.
	Mark string
}

// An Arrow stands for the things in a cell that face one way.
type Arrow struct {
	Dir Direction
	// Count is how many they are. It is shown if more than 1, and may be nil.
	Count *big.Int
	// Shadow draws a faint copy beside the arrow.
	Shadow bool
}

// A KeyEntry explains what the cells that look like Tile stand for.
type KeyEntry struct {
	Label string
	Tile  Tile
	// Range is set in the entry that explains the shades of the tiles with no Color.
	// Frames that have one share a scale when they are shown together.
	Range *Range
}

// A Range is the numbers that the shades 0 and 1 stand for.
type Range struct{ Low, High float64 }

// An Icon is a small drawing in a cell. The zero Icon is none.
type Icon uint8

// The icons. A fish whose Text is a number from 1 to 6 grows with it.
const (
	Shark Icon = iota + 1
	Fish
	Circle
	Square
	Triangle
	Star
	Flag
	Person
)

// A Color is one of a few colours that read well on light and dark pages, and
// stay apart for colour-blind readers. The zero Color leaves the usual one.
type Color uint8

// The colours.
const (
	Blue Color = iota + 1
	Red
	Green
	Purple
	Yellow
	Gray
)

// A Framer is a state that says what it looks like. A cell shows one as a
// picture. The boards of the built-in problems are Framers.
type Framer interface {
	Frame() Frame
}

// A Story is a series of states, which charts.Replay plays.
type Story interface {
	// Len returns the number of frames, counting that of the start.
	Len() int
	// FrameAt returns frame n, from 0 to Len()-1.
	FrameAt(n int) Frame
}

// A Tabler is a value that a cell shows as a table, such as a run.
type Tabler interface {
	Table() *Table
}
