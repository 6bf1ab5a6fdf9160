package judge

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Format writes each row as a line of numbers, as in Format(heights) or Format(grid...).
func Format(rows ...[]int) string {
	var text []byte
	for _, row := range rows {
		for i, n := range row {
			if i > 0 {
				text = append(text, ' ')
			}
			text = strconv.AppendInt(text, int64(n), 10)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// A Reader reads the whole numbers of an input, and holds them to the problem's limits. Its
// methods are told what they read, such as "N". They panic with a [*sim.Error] that names
// it and its line.
type Reader struct {
	rest string
	line int
}

// NewReader returns a reader at the start of an input.
func NewReader(input string) *Reader { return &Reader{input, 1} }

// Int reads a number from low to high.
func (r *Reader) Int(what string, low, high int) int {
	word := r.word()
	n, err := strconv.Atoi(word)
	switch {
	case word == "":
		r.refuse("the input ends before %s", what)
	case err != nil:
		r.refuse("expected %s, a whole number, but found %q", what, excerpt(word))
	case n < low || n > high:
		r.refuse("%v", validate.Range(what, n, low, high))
	}
	return n
}

// Ints reads count numbers from low to high.
func (r *Reader) Ints(what string, count, low, high int) []int {
	numbers := make([]int, 0, min(count, len(r.rest)))
	for range count {
		numbers = append(numbers, r.Int(what, low, high))
	}
	return numbers
}

// Grid reads rows of cols numbers from low to high.
func (r *Reader) Grid(what string, rows, cols, low, high int) [][]int {
	var grid [][]int
	for range rows {
		grid = append(grid, r.Ints(what, cols, low, high))
	}
	return grid
}

// Require refuses the input, at the line that was read last, unless it keeps a rule.
func (r *Reader) Require(kept bool, rule string) {
	if !kept {
		r.refuse("%s", rule)
	}
}

// End refuses the input if there is more of it.
func (r *Reader) End() {
	if word := r.word(); word != "" {
		r.refuse("expected the end of the input, but found %q", excerpt(word))
	}
}

func (r *Reader) word() string {
	rest := strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	if rest == "" {
		return ""
	}
	r.line += strings.Count(r.rest[:len(r.rest)-len(rest)], "\n")
	end := strings.IndexFunc(rest, unicode.IsSpace)
	if end < 0 {
		end = len(rest)
	}
	r.rest = rest[end:]
	return rest[:end]
}

func (r *Reader) refuse(format string, args ...any) {
	panic(&sim.Error{Line: r.line, Message: fmt.Sprintf(format, args...)})
}
