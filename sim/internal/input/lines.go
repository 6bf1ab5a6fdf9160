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

	"golang.org/x/text/encoding/korean"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"
)

// maxLine is the length of the longest line, in bytes: room for the largest
// input with all its line breaks lost.
const maxLine = 32 << 20

// newLineScanner returns a scanner for the lines of r, which may be in UTF-16.
func newLineScanner(r io.Reader) *bufio.Scanner {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(2)
	switch {
	case err != nil:
		r = io.MultiReader(bytes.NewReader(head), failedReader{err})
	case string(head) == "\xff\xfe" || head[0] != 0 && head[1] == 0:
		r = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder().Reader(buffered)
	case string(head) == "\xfe\xff" || head[0] == 0 && head[1] != 0:
		r = utf16.UTF16(utf16.BigEndian, utf16.UseBOM).NewDecoder().Reader(buffered)
	default:
		r = buffered
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 16<<10), maxLine)
	lines.Split(new(splitter).split)
	return lines
}

// A failedReader repeats an error that Peek has used up.
type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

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
func fields(line []byte) []string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == '\x1a' { // DOS ends a file with ^Z
			return -1
		}
		return r
	}, width.Fold.String(decode(line)))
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

// decode converts a line in UTF-8, Latin-1 or CP949.
func decode(line []byte) string {
	if utf8.Valid(line) {
		return string(line)
	}
	// Latin-1 matters only for its no-break space.
	if spaced := bytes.ReplaceAll(line, []byte("\xa0"), []byte(" ")); utf8.Valid(spaced) {
		return string(spaced)
	}
	decoded, _ := korean.EUCKR.NewDecoder().Bytes(line) // bad bytes become U+FFFD
	return string(decoded)
}

// isTitle reports whether a line, of which so many fields are numbers, is text
// about the data, like "예제 입력 1" or "```", rather than data with a slip in it.
func isTitle(fields []string, numbers int) bool {
	line := strings.Join(fields, " ")
	return 2*numbers <= len(fields) &&
		(strings.ContainsFunc(line, unicode.IsLetter) || line[0] == '#' || !strings.ContainsFunc(line, unicode.IsDigit))
}
