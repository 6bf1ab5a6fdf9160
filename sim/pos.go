package sim

import "fmt"

// A Pos is a cell of a board. Rows and columns count from the top left: from 1
// in the built-in problems, and from 0 in a grid of a user's own data.
type Pos struct{ Row, Col int }

// At returns the position of a row and a column.
func At(row, col int) Pos { return Pos{row, col} }

// String returns the position as "(row,col)".
func (p Pos) String() string { return fmt.Sprintf("(%d,%d)", p.Row, p.Col) }

// Step returns the next cell in direction d, which may be off the board.
func (p Pos) Step(d Direction) Pos {
	switch d {
	case UpLeft, Up, UpRight:
		p.Row--
	case DownLeft, Down, DownRight:
		p.Row++
	}
	switch d {
	case UpLeft, Left, DownLeft:
		p.Col--
	case UpRight, Right, DownRight:
		p.Col++
	}
	return p
}

// Inside reports whether p lies on a board of size rows and columns.
func (p Pos) Inside(size int) bool {
	return 1 <= p.Row && p.Row <= size && 1 <= p.Col && p.Col <= size
}

// A Direction is one of the eight ways to face, numbered from 1 as in the
// input of Wizard Shark.
type Direction int

// The directions, clockwise.
const (
	Left Direction = iota + 1
	UpLeft
	Up
	UpRight
	Right
	DownRight
	Down
	DownLeft
)

// String returns the direction's name, such as "up-left".
func (d Direction) String() string {
	if d < Left || d > DownLeft {
		return fmt.Sprintf("Direction(%d)", int(d))
	}
	return [...]string{"left", "up-left", "up", "up-right", "right", "down-right", "down", "down-left"}[d-Left]
}

// Arrow returns the direction as an arrow, such as "↖".
func (d Direction) Arrow() string {
	if d < Left || d > DownLeft {
		return "?"
	}
	return [...]string{"←", "↖", "↑", "↗", "→", "↘", "↓", "↙"}[d-Left]
}
