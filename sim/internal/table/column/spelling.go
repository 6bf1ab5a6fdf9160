package column

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// spellings hold the text of the numbers that were not written as [Format] writes
// them. They take no memory while there are none.
type spellings struct {
	codes packed // by row, up to the last that has one: 0, or 1 more than an index into texts
	texts []string
}

func (s *spellings) set(row int, text string) {
	for s.codes.len() < row {
		s.codes.append(0)
	}
	if n := len(s.texts); n == 0 || s.texts[n-1] != text {
		s.texts = append(s.texts, strings.Clone(text))
	}
	s.codes.append(len(s.texts))
}

func (s *spellings) code(row int) int {
	if row < 0 || row >= s.codes.len() {
		return 0
	}
	return s.codes.at(row)
}

func (s *spellings) take(rows []int) spellings {
	taken := spellings{texts: s.texts}
	if s.texts != nil {
		for _, row := range rows {
			taken.codes.append(s.code(row))
		}
	}
	return taken
}

// Spelling returns how the number or the gap in a row was written, such as 1.10,
// $1,395 or N/A. It is empty if [Format] writes it so, and for any other value.
func (c *Column) Spelling(row int) string {
	if code := c.spellings.code(row); code > 0 {
		return c.spellings.texts[code-1]
	}
	return ""
}

// withoutMarks drops what does not tell equal numbers apart: their padding, their
// width, and the marks between digits. So 1,395 is 1395, but 1.10 is not 1.1, nor 1E2 100.
func withoutMarks(number string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(".,'’ \t\u00a0\u2009\u202f", r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(width.Fold.String(number), "−", "-"))
}

// keySpelling is what tells the number in a row from an equal one. It is empty
// for a number that is written plainly.
func (c *Column) keySpelling(row int) string {
	if spelling := withoutMarks(c.Spelling(row)); spelling != "" && spelling != withoutMarks(Format(c.At(row))) {
		return spelling
	}
	return ""
}

// splitBySpelling gives each spelling of a number its own rank, the plain one first.
func (c *Column) splitBySpelling(order Key) Key {
	if c.spellings.texts == nil {
		return order
	}
	type spelled struct {
		rank int32
		text string
	}
	return rankDistinct(c,
		func(row int) spelled { return spelled{order.Ranks[row], c.keySpelling(row)} },
		func(a, b spelled) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.text, b.text)) })
}

// commonSpelling returns the keySpelling that a program means by a number, which
// has none: the only one that the number has in the column, or else the plain one.
func (c *Column) commonSpelling(number any) (spelling string, ok bool) {
	var found []string
	for row := range c.len {
		if Compare(c.At(row), number) == 0 && !slices.Contains(found, c.keySpelling(row)) {
			found = append(found, c.keySpelling(row))
		}
	}
	if len(found) == 1 {
		return found[0], true
	}
	return "", len(found) == 0 || slices.Contains(found, "")
}
