package tablefile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A scanner splits CSV into records. Unlike encoding/csv it copies no text, can
// start at any line, and takes a quote inside a value, as in 3/4", for what it is.
type scanner struct {
	text      string
	separator byte
	noQuotes  bool
	// keepsSpaces is set if Save may have written the file. It has not always quoted
	// text that ends in a space, so there that space is part of the value.
	keepsSpaces bool

	start, end int      // of the record, in text
	cells      []string // of the record
	multiline  bool     // whether a cell of it has a line break
	overquoted bool     // whether a cell of it has quotes that it does not need
}

// scan reads the record that starts at s.end.
func (s *scanner) scan() error {
	s.start, s.multiline, s.overquoted = s.end, false, false
	text, separator, cells := s.text, s.separator, s.cells[:0]
	for at := s.end; ; at++ {
		from := at
		for at < len(text) && text[at] != separator && text[at] != '\n' {
			at++
		}
		cell := text[from:at]
		if cell != "" && (!isPlain(cell[0]) || !isPlain(cell[len(cell)-1])) {
			if cell, at = s.unwrap(cell, at); at < 0 {
				return s.fail("a quoted value has no closing quote, or has text after it").or("quotes are part of the values", "Quotes(false)")
			}
		}
		if cells = append(cells, cell); len(cells) > maxColumns {
			return s.fail("more than the limit of %d columns", maxColumns)
		}
		if at == len(text) || text[at] == '\n' {
			s.cells, s.end = cells, min(at+1, len(text))
			return nil
		}
	}
}

// isPlain reports whether a byte is sure to be neither a space nor a quote.
func isPlain(b byte) bool { return '"' < b && b < utf8.RuneSelf }

// unwrap takes the spaces or the quotes from around a cell, which ends at end unless
// it is in quotes. It returns the true end, or -1 if the quotes are broken.
func (s *scanner) unwrap(cell string, end int) (string, int) {
	trimmed := strings.TrimSpace(cell)
	if s.noQuotes || !strings.HasPrefix(trimmed, `"`) {
		if s.keepsSpaces && trimmed != "" && strings.HasPrefix(cell, trimmed) {
			return cell, end
		}
		return trimmed, end
	}
	from := end - len(cell) + strings.IndexByte(cell, '"') + 1
	for end = from; ; end++ { // past a doubled quote
		next := strings.IndexByte(s.text[end:], '"')
		if next < 0 {
			return "", -1
		}
		if end += next + 1; !strings.HasPrefix(s.text[end:], `"`) {
			break
		}
	}
	cell = s.text[from : end-1]
	for ; end < len(s.text) && s.text[end] != s.separator && s.text[end] != '\n'; end++ {
		if s.text[end] > ' ' {
			return "", -1
		}
	}
	s.multiline = s.multiline || strings.Contains(cell, "\n")
	s.overquoted = s.overquoted || !NeedsQuotes(cell, s.separator)
	return strings.ReplaceAll(cell, `""`, `"`), end
}

// NeedsQuotes reports whether a cell would be read as something else without them.
func NeedsQuotes(cell string, separator byte) bool {
	return cell != strings.TrimSpace(cell) || strings.IndexByte(cell, separator) >= 0 || strings.ContainsAny(cell, "\"\r\n")
}

// source returns the record as it stands in the file.
func (s *scanner) source() string { return strings.TrimSuffix(s.text[s.start:s.end], "\n") }

// isEmpty reports whether the record has no values and is not a row of gaps, which
// is written as "" and separators.
func (s *scanner) isEmpty() bool {
	return !slices.ContainsFunc(s.cells, isFilled) && strings.TrimRight(s.source(), ",") != `""`
}

func isFilled(cell string) bool { return cell != "" }

// mayBeRows reports whether a record of several lines would be as many whole rows if its quotes
// were text. Between commas, where quotes are the rule, one must stand alone, as a ditto mark does.
func (s *scanner) mayBeRows() bool {
	lines := strings.Split(s.source(), "\n")
	isRagged := func(line string) bool { return strings.Count(line, string(s.separator)) != len(s.cells)-1 }
	return len(s.cells) > 1 && !slices.ContainsFunc(lines, isRagged) && (s.separator != ',' || strings.Contains(","+lines[0], `,",`))
}

// fail returns an error on the line where the record starts.
func (s *scanner) fail(format string, args ...any) *Error {
	return errorAt(lineAt(s.text, s.start), format, args...)
}

// Guard puts an apostrophe before text that a spreadsheet would run as a formula.
func Guard(s string) string {
	if isFormula(s) {
		return "'" + s
	}
	return s
}

// unguard undoes Guard.
func unguard(s string) string {
	if rest, guarded := strings.CutPrefix(s, "'"); guarded && isFormula(rest) {
		return rest
	}
	return s
}

func isFormula(s string) bool {
	const starts = "=+-@＝＋－＠\t\r\n"
	at := strings.IndexAny(s, starts)
	return at >= 0 && strings.TrimSpace(s[:at]) == ""
}
