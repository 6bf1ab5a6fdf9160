// Package trace reads the grids that a solution prints to standard error, and
// says what a problem must supply to have them compared with the right run.
//
// A frame is a block of rows of numbers, in the shape of the board. Blank lines
// or other text part the frames, and a line of text just above one is its
// caption. Brackets, commas and bars count as spaces, so a row may be printed as a
// list, and a dot is 0.
package trace

import (
	"fmt"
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
	// frame may have been lost. A frame that is cut off by the end of the text is excused.
	Garbled bool
	// Strays holds the widths of the other rows of numbers that lie against a frame
	// or each other, such as the shark's row and column. On a board of that width
	// they look like rows of a frame.
	Strays []int
}

// CaptionWidth returns n if the caption of every frame is a row of n numbers, or else 0.
func (p Print) CaptionWidth() (n int) {
	for i, f := range p.Frames {
		width := len(numbers(f.Caption))
		if i > 0 && width != n {
			return 0
		}
		n = width
	}
	return n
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
		touches := i > 0 && all[i-1].end == b.start || i+1 < len(all) && all[i+1].start == b.end
		if (touches || height > 1) && !slices.Contains(p.Strays, width) {
			p.Strays = append(p.Strays, width)
		}
		if height == 1 {
			continue
		}
		if p.OddRows == 0 {
			p.OddRows, p.OddCols = height, width
		}
		cutOff := height < rows && b.end == len(stderr)
		p.Garbled = p.Garbled || width == cols && !cutOff
	}
	return p
}

// ParseCaptioned is Parse for a print whose captions are numbers, as many as in a
// row of the board.
func ParseCaptioned(stderr string, rows, cols int) Print {
	p := Parse(stderr, rows+1, cols)
	for i, f := range p.Frames {
		p.Frames[i] = Frame{f.Grid[1:], strings.Trim(fmt.Sprint(f.Grid[0]), "[]")}
	}
	return p
}

// HasGrid reports whether a text holds a grid of any shape.
func HasGrid(text string) bool { return len(AfterFrames(text)) < len(text) }

// AfterFrames returns the text that follows the last grid of any shape, such as
// the message of a crash.
func AfterFrames(stderr string) string {
	for _, b := range slices.Backward(blocks(stderr)) {
		if len(b.grid) > 1 {
			return stderr[b.end:]
		}
	}
	return stderr
}

// A block is neighbouring rows of one width, which is at least 2.
type block struct {
	grid       Grid
	caption    string
	start, end int // its offsets in the text
}

func blocks(text string) (all []block) {
	offset, above := 0, ""
	for line := range strings.Lines(text) {
		start, row := offset, numbers(line)
		offset += len(line)
		switch last := len(all) - 1; {
		case len(row) < 2:
		case last >= 0 && all[last].end == start && len(all[last].grid[0]) == len(row):
			all[last].grid, all[last].end, line = append(all[last].grid, row), offset, "" // a grid's row is no caption
		default:
			all = append(all, block{Grid{row}, above, start, offset})
		}
		above = strings.TrimSpace(line)
	}
	return all
}

// numbers returns the numbers of a line, or nil if it holds anything else.
func numbers(line string) (row []int) {
	for field := range strings.FieldsFuncSeq(line, separates) {
		n, err := strconv.Atoi(field)
		if err != nil && field != "." {
			return nil
		}
		row = append(row, n)
	}
	return row
}

// separates reports whether a character stands between the cells of a row.
func separates(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[](){},|", r) }
