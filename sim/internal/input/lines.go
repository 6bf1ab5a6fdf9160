package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// maxLine is the length of the longest line, in bytes: room for the largest
// input with all its line breaks lost.
const maxLine = 32 << 20

// newLineScanner returns a scanner for the lines of r.
func newLineScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 16<<10), maxLine)
	lines.Split(new(splitter).split)
	return lines
}

// A splitter finds lines that end in LF, CRLF or CR. It looks at each byte once,
// however a long line arrives.
type splitter struct{ searched int }

func (s *splitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	rest := data[end:]
	if !atEOF && (len(rest) == 0 || string(rest) == "\r") || len(data) == 0 {
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// huge stands for any number too large to be in range.
const huge = math.MaxInt32

// appendPlain appends the numbers of a line of short ASCII numbers and spaces,
// as nearly all lines are. It reports false for any other line.
func appendPlain(numbers []int, line []byte) ([]int, bool) {
	for i := 0; i < len(line); i++ {
		n := int(line[i] - '0')
		if n > 9 {
			if line[i] != ' ' {
				return numbers, false
			}
			continue
		}
		for i++; i < len(line) && line[i] != ' '; i++ {
			digit := int(line[i] - '0')
			if digit > 9 || n >= huge/10 {
				return numbers, false
			}
			n = 10*n + digit
		}
		numbers = append(numbers, n)
	}
	return numbers, true
}

// fields splits any line into words and numbers, with full-width characters
// narrowed and invisible ones dropped.
func fields(line string) []string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == '\x1a' { // DOS ends a file with ^Z
			return -1
		}
		return r
	}, width.Fold.String(line))
	return strings.FieldsFunc(visible, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`,;|"[]{}`, r)
	})
}

// wholeNumber reads an integer, also as spreadsheets and NumPy write one: 5.0
// or 5.00e+00. It refuses 1.000, which may mean a thousand.
func wholeNumber(field string) (int, bool) {
	_, fraction, _ := strings.Cut(field, ".")
	if len(fraction) == 3 || strings.Trim(field, "+-.0123456789eE") != "" {
		return 0, false
	}
	f, err := strconv.ParseFloat(field, 64)
	return int(max(-huge, min(f, huge))), f == math.Trunc(f) && !errors.Is(err, strconv.ErrSyntax)
}

// plainSpaces replaces the no-break spaces of Latin-1 in a line that is
// otherwise UTF-8.
func plainSpaces(line []byte) []byte {
	if !utf8.Valid(line) {
		if spaced := bytes.ReplaceAll(line, []byte("\xa0"), []byte(" ")); utf8.Valid(spaced) {
			return spaced
		}
	}
	return line
}

// isTitle reports whether a line, of which so many fields are numbers, is text
// about the data, like "예제 입력 1" or "```", rather than data with a slip in it.
func isTitle(fields []string, numbers int) bool {
	line := strings.Join(fields, " ")
	return 2*numbers <= len(fields) &&
		(strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsRune(line, utf8.RuneError) || line[0] == '#' || !strings.ContainsFunc(line, unicode.IsDigit))
}
