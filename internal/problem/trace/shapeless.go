package trace

// This file reads the print of a program whose grids have no known shape, and may hold
// more than whole numbers.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Frames finds the grids of a print: neighbouring rows of one width, of numbers or of
// single characters. Single rows of numbers count only if there is nothing taller.
func (s *Symbols) Frames(stderr string) []Frame {
	var all []Frame
	above, joins := "", false
	for line := range strings.Lines(stderr) {
		var row []int
		for _, cell := range cells(line) {
			row = append(row, s.number(cell))
		}
		switch last := len(all) - 1; {
		case row == nil:
		case joins && len(all[last].Grid[0]) == len(row):
			all[last].Grid, line = append(all[last].Grid, row), "" // a grid's row is no caption
		default:
			all = append(all, Frame{Grid{row}, above})
		}
		above, joins = strings.TrimSpace(line), row != nil
	}
	tall := slices.ContainsFunc(all, func(f Frame) bool { return len(f.Grid) > 1 })
	all = slices.DeleteFunc(all, func(f Frame) bool { return len(f.Grid) == 1 && (tall || !isNumeric(s.Text(f.Grid[0][0]))) })
	if len(all) == 1 && len(all[0].Grid)%len(all[0].Grid[0]) == 0 { // squares, with nothing between them
		stacked := all[0]
		all = nil
		for grid := range slices.Chunk(stacked.Grid, len(stacked.Grid[0])) {
			all, stacked.Caption = append(all, Frame{grid, stacked.Caption}), ""
		}
	}
	return all
}

// cells returns the cells of a line that can be a row of a grid, or nil.
func cells(line string) []string {
	fields := strings.FieldsFunc(line, separates)
	isWord := func(field string) bool { return utf8.RuneCountInString(field) > 1 && !isNumeric(field) }
	switch word := strings.TrimSpace(line); {
	case len(fields) > 0 && word != "" && !strings.ContainsFunc(word, unicode.IsSpace) && !strings.ContainsAny(word, ",[") && !isNegative(word):
		return strings.Split(word, "")
	case slices.ContainsFunc(fields, isWord):
		return nil
	}
	return fields
}

func isNumeric(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func isNegative(text string) bool { return text[0] == '-' && isNumeric(text) }
