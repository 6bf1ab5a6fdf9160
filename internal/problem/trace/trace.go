// Package trace reads the grids that a solution prints to standard error, and
// says what a problem must supply to have them compared with the right run.
//
// A frame is a block of rows of numbers, in the shape of the board. Blank lines
// or other text part the frames, and a line of text just above one is its
// caption. Brackets and commas count as spaces, so a row may be printed as a
// list, and a dot is 0.
package trace

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Grid is rows of numbers.
type Grid [][]int

// A Frame is one printed grid.
type Frame struct {
	Grid    Grid
	Caption string
}

// A Print is what was found in the standard error of one run.
type Print struct {
	Frames []Frame
	// OddRows and OddCols are the shape of the first block that is no frame, or 0.
	OddRows, OddCols int
	// Garbled says that a block has the board's width but not its height, so a
	// frame may have been lost. The last block is excused: the run may have been cut short.
	Garbled bool
}

// Parse finds the frames of a board with the given shape.
func Parse(stderr string, rows, cols int) Print {
	var p Print
	all := blocks(stderr)
	for i, b := range all {
		height, width := len(b.grid), len(b.grid[0])
		if width == cols && height%rows == 0 { // frames with nothing between them make one block
			for grid := range slices.Chunk(b.grid, rows) {
				p.Frames, b.caption = append(p.Frames, Frame{grid, b.caption}), ""
			}
			continue
		}
		if p.OddRows == 0 {
			p.OddRows, p.OddCols = height, width
		}
		p.Garbled = p.Garbled || width == cols && i < len(all)-1
	}
	return p
}

// AfterFrames returns the text that follows the last block of numbers, such as
// the message of a crash.
func AfterFrames(stderr string) string {
	if all := blocks(stderr); len(all) > 0 {
		return stderr[all[len(all)-1].end:]
	}
	return stderr
}

// A block is two or more neighbouring rows of one width.
type block struct {
	grid    Grid
	caption string
	end     int // the offset after its last row
}

func blocks(text string) []block {
	var all []block
	var open block
	flush := func() {
		if len(open.grid) >= 2 {
			all = append(all, open)
		}
	}
	offset, above := 0, ""
	for line := range strings.Lines(text) {
		offset += len(line)
		row := numbers(line)
		if len(open.grid) == 0 || len(row) != len(open.grid[0]) {
			if len(open.grid) >= 2 {
				above = ""
			}
			flush()
			open = block{caption: above}
		}
		if len(row) >= 2 {
			open.grid, open.end = append(open.grid, row), offset
		}
		above = strings.TrimSpace(line)
	}
	flush()
	return all
}

// numbers returns the numbers of a line, or nil if it holds anything else.
func numbers(line string) (row []int) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[](){},|", r) }
	for field := range strings.FieldsFuncSeq(line, separates) {
		n, err := strconv.Atoi(field)
		if err != nil && field != "." {
			return nil
		}
		row = append(row, n)
	}
	return row
}
