// Package input is where a problem's boards come from: the examples of its
// statement, a seed, or a judge's input as people paste and save it.
//
// An input is a header and then records, each a line of whole numbers. Reading
// by lines lets an error name the row that is short, not the end of the file.
// An input that has lost its line breaks, and is all on one line, is read too.
// Blank lines are skipped anywhere, and titles between inputs.
package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Scanner reads inputs, one after another, in bounded memory.
type Scanner struct {
	source  *textfile.Stream
	lines   *bufio.Scanner // made at the first read
	line    int            // the number of the current line
	numbers []int          // the numbers on it
	unread  []int          // those that no record has taken
	word    string         // its first field that is not a number
	title   bool           // whether it could be a title
	titled  bool           // whether any title has been skipped
	header  string         // what the current input starts with, if one has started
	flat    bool           // whether the current input is all on it
}

// NewScanner returns a scanner that reads from r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{source: textfile.NewStream(r, textfile.Encoding{})}
}

// Header starts an input and returns its first n numbers, which what
// describes. It returns io.EOF if no input is left.
func (s *Scanner) Header(n int, what string) ([]int, error) {
	if err := s.skipTitles(); errors.Is(err, io.EOF) && s.header == "" && s.titled {
		return nil, s.Errorf("expected %s (%s), found only text", text.Count(n, "whole number"), what)
	} else if err != nil {
		return nil, err
	}
	s.header, s.flat = what, len(s.numbers) > n
	if s.word != "" || len(s.numbers) < n {
		return nil, s.mismatch(n, what)
	}
	return s.take(n), nil
}

// Record returns the next n numbers, which are valid until the next call. It
// calls what, only if they are not there, to describe them.
func (s *Scanner) Record(n int, what func() string) ([]int, error) {
	if s.flat {
		if len(s.unread) < n {
			return nil, s.Errorf("expected only %s, or a whole input on one line, found %d numbers", s.header, len(s.numbers))
		}
		return s.take(n), nil
	}
	last := s.line
	if err := s.scan(); errors.Is(err, io.EOF) {
		s.line = last + 1
		return nil, s.Errorf("expected %s (%s), found the end of the input", text.Count(n, "number"), what())
	} else if err != nil {
		return nil, err
	}
	if s.word != "" || len(s.numbers) != n {
		return nil, s.mismatch(n, what())
	}
	return s.take(n), nil
}

// Finish ends an input. It fails if numbers are left on its last line.
func (s *Scanner) Finish() error {
	if len(s.unread) > 0 {
		return s.Errorf("expected the end of the input, found %s more", text.Count(len(s.unread), "number"))
	}
	return nil
}

// Sole returns the board that read takes from s, which must be the only one
// left. header describes what an input starts with.
func Sole[Board any](s *Scanner, header string, read func() (Board, error)) (Board, error) {
	var none Board
	b, err := read()
	if errors.Is(err, io.EOF) {
		return none, s.Errorf("expected %s, found the end of the input", header)
	}
	if err == nil {
		err = s.End()
	}
	if err != nil {
		return none, err
	}
	return b, nil
}

// End fails if anything but titles is left to read.
func (s *Scanner) End() error {
	if err := s.skipTitles(); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	return s.Errorf("expected the end of the input, found more numbers")
}

// Range fails, naming the current line, unless low <= n <= high.
func (s *Scanner) Range(what string, n, low, high int) error {
	if n < low || n > high {
		return s.Errorf("expected %s, from %d to %d, found %s", what, low, high, Quote(n))
	}
	return nil
}

// Quote returns a number that a scanner has read, for a message.
func Quote(n int) string {
	if n == huge || n == -huge {
		return "a number of ten digits or more"
	}
	return strconv.Itoa(n)
}

// Errorf returns a *sim.Error that names the current line.
func (s *Scanner) Errorf(format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if s.source.Unreadable {
		message += "; some of the input is not UTF-8, and its encoding cannot be told for sure; save it as UTF-8"
	}
	return &sim.Error{Line: max(s.line, 1), Message: message}
}

func (s *Scanner) take(n int) []int {
	taken := s.unread[:n]
	s.unread = s.unread[n:]
	return taken
}

func (s *Scanner) mismatch(n int, what string) error {
	if s.word != "" {
		return s.Errorf("expected %s (%s), found %.20q", text.Count(n, "whole number"), what, s.word)
	}
	return s.Errorf("expected %s (%s), found %d", text.Count(n, "number"), what, len(s.numbers))
}

func (s *Scanner) skipTitles() error {
	for {
		if err := s.scan(); err != nil || !s.title {
			return err
		}
		s.titled = true
	}
}

// scan moves to the next line that is not blank.
func (s *Scanner) scan() error {
	if s.lines == nil {
		s.lines = newLineScanner(s.source)
	}
	for s.lines.Scan() && s.lines.Err() == nil {
		s.line++
		s.parse(s.lines.Bytes())
		if len(s.numbers) > 0 || s.word != "" {
			s.unread = s.numbers
			return nil
		}
	}
	switch err := s.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		s.line++
		return s.Errorf("the line is longer than the limit of %d MiB", maxLine>>20)
	case err != nil:
		return err
	}
	return io.EOF
}

func (s *Scanner) parse(line []byte) {
	var plain bool
	s.word, s.title = "", false
	if s.numbers, plain = appendPlain(s.numbers[:0], line); plain {
		return
	}
	s.numbers = s.numbers[:0]
	all := fields(s.source.DecodeLine(plainSpaces(line)))
	for _, field := range all {
		if n, ok := wholeNumber(field); ok {
			s.numbers = append(s.numbers, n)
		} else if s.word == "" {
			s.word = field
		}
	}
	s.title = s.word != "" && isTitle(all, len(s.numbers))
}
