package trace

// This file reads the print of a program whose grids have no known shape, and may hold
// more than whole numbers.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Symbols numbers the texts of cells, so that a [Grid] can hold any. Its zero value is ready for use.
type Symbols struct {
	texts   []string
	numbers map[string]int
}

func (s *Symbols) number(text string) int {
	if s.numbers == nil {
		s.numbers = map[string]int{}
	}
	if _, ok := s.numbers[text]; !ok {
		s.numbers[text], s.texts = len(s.texts), append(s.texts, text)
	}
	return s.numbers[text]
}

// Text returns the text of a cell of one of the grids that s has read.
func (s *Symbols) Text(cell int) string { return s.texts[cell] }

// Frames finds the grids of a print: neighbouring rows of one width, of numbers, of characters
// or of lists. Single rows of numbers count only if there is nothing taller.
func (s *Symbols) Frames(stderr string) []Frame {
	var all, named []Frame
	var block []printedRow
	above := ""
	endBlock := func() {
		all, above = s.appendBlock(all, block, above)
		block = block[:0]
	}
	for row := range s.rows(stderr) {
		if len(block) > 0 && (len(row.cells) != len(block[0].cells) || row.form != block[0].form) {
			endBlock()
		}
		if row.cells != nil {
			block = append(block, row)
		} else if caption, grid := s.nestedList(row.text); grid != nil {
			all, above = append(all, Frame{grid, cmp.Or(caption, above)}), ""
		} else {
			named, above = append(named, s.namedRow(row.text)...), captionAfter(above, row.text)
		}
	}
	endBlock()
	tall := slices.ContainsFunc(all, func(f Frame) bool { return len(f.Grid) > 1 })
	all = slices.DeleteFunc(all, func(f Frame) bool { return len(f.Grid) == 1 && (tall || !isNumeric(s.Text(f.Grid[0][0]))) })
	if len(all) == 0 {
		return named
	}
	if len(all) == 1 && len(all[0].Grid)%len(all[0].Grid[0]) == 0 { // squares, with nothing between them
		stacked := all[0]
		all = nil
		for grid := range slices.Chunk(stacked.Grid, len(stacked.Grid[0])) {
			all, stacked.Caption = append(all, Frame{grid, stacked.Caption}), ""
		}
	}
	return all
}

// rule matches a line that only parts or encloses others.
var rule = text.LazyRegexp(`^(?:-{3,}|={3,}|\*{3,}|_{3,}|~{3,}|[][{}],?)$`)

// captionAfter returns the caption of a grid below a line, given the caption of one in its place.
func captionAfter(above, line string) string {
	if rule().MatchString(line) {
		return above
	}
	return line
}

// heading matches a caption or a rule that could be taken for a row: "step1", "t=3", "t = 3", "DP 3", "-----".
var heading = text.LazyRegexp(`^(?:\pL\p{Ll}{2,}\W?\d*:?|\p{Hangul}+\d*|\d+\p{Hangul}+|\pL+ ?[=:].*|\pL{2,} \d+|-{3,}|={3,})$`)

// appendBlock adds the frames of rows that are alike, under a line. It returns the caption of what follows them.
func (s *Symbols) appendBlock(all []Frame, block []printedRow, above string) (_ []Frame, below string) {
	if whole := s.nestedLists(block); whole != nil {
		whole[0].Caption = above
		return append(all, whole...), ""
	}
	// Such a line is a row if the other rows have its signs, as in a board of x and o.
	mayHead := lists.Map(block, func(row printedRow) bool {
		return strings.Trim(row.text, "0123456789 .#") != "" && heading().MatchString(row.text)
	})
	inRows, hasRows := map[int]bool{}, slices.Contains(mayHead, false)
	if slices.Contains(mayHead, true) {
		for i, row := range block {
			for _, cell := range row.cells {
				inRows[cell] = inRows[cell] || !mayHead[i] && !isNumeric(s.Text(cell))
			}
		}
	}
	starts := true
	for i, row := range block {
		switch {
		case mayHead[i] && hasRows && !slices.ContainsFunc(row.cells, func(cell int) bool { return inRows[cell] }):
			above, starts = captionAfter(above, row.text), true
		case starts:
			all, above, starts = append(all, Frame{Grid{row.cells}, above}), captionAfter(above, row.text), false
		default:
			all[len(all)-1].Grid, above = append(all[len(all)-1].Grid, row.cells), "" // a grid's row is no caption
		}
	}
	return all, above
}

// nested matches a grid that is printed as one list of lists, after any caption.
var nested = text.LazyRegexp(`^([^\[\]]*)\[ ?((?:\[[^\[\]]+\],? ?){2,})\]$`)

func (s *Symbols) nestedList(line string) (caption string, grid Grid) {
	if !strings.HasSuffix(line, "]") {
		return "", nil
	}
	parts := nested().FindStringSubmatch(line)
	if parts == nil {
		return "", nil
	}
	for list := range strings.SplitSeq(strings.TrimRight(parts[2], "] "), "]") {
		row := s.read(list).cells
		if row == nil || grid != nil && len(row) != len(grid[0]) {
			return "", nil
		}
		grid = append(grid, row)
	}
	return strings.TrimSpace(parts[1]), grid
}

// nestedLists returns a frame for each row, if each is a whole grid. Otherwise their lists are cells.
func (s *Symbols) nestedLists(block []printedRow) (all []Frame) {
	for _, row := range block {
		_, grid := s.nestedList(row.text)
		if grid == nil {
			return nil
		}
		all = append(all, Frame{Grid: grid})
	}
	return all
}

// namedRow returns the frame of a line such as "dp: 0 1 1" or "step 2 [0, 1, 1]", or nil.
func (s *Symbols) namedRow(line string) []Frame {
	at := strings.LastIndexAny(line, ":=[")
	if at <= 0 {
		return nil
	}
	row := s.read(strings.TrimSpace(line[at+1:]))
	if len(row.cells) < 2 || row.form != spaced || !isNumeric(s.Text(row.cells[0])) {
		return nil
	}
	return []Frame{{Grid{row.cells}, strings.TrimRight(line[:at], " :=")}}
}

// Record returns the frames of a print as the steps of a film, or nil if there is none. An ending
// that is not nil is the caption of one more, which repeats the last.
func Record(stderr string, ending i18n.Phrase) *Recording {
	symbols, r := &Symbols{}, &Recording{}
	add := func(grid Grid, caption i18n.Phrase) {
		r.Add(func() Step {
			cells := lists.Map(grid, func(row []int) []any { return lists.Map(row, symbols.value) })
			return Step{Caption: caption, Values: []Value{{Form: AsGrid, Cells: cells}}}
		}, 0)
	}
	frames := symbols.Frames(stderr)
	if len(frames) == 0 {
		return nil
	}
	for _, f := range frames {
		add(f.Grid, i18n.Verbatim(strings.ToValidUTF8(f.Caption, "\uFFFD")))
	}
	if ending != nil {
		add(frames[len(frames)-1].Grid, ending)
	}
	return r
}

// value returns a cell as a number, a bool or else its text.
func (s *Symbols) value(cell int) any {
	text := s.Text(cell)
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole
	} else if fraction, err := strconv.ParseFloat(text, 64); err == nil {
		return fraction
	} else if truth, err := strconv.ParseBool(text); err == nil && len(text) > 1 {
		return truth
	}
	return text
}

func isNumeric(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}
