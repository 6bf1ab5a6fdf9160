package tablefile

// This file finds a CSV file's separator and its header.

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// sampleSize is the number of records, not counting empty ones, that are looked at.
const sampleSize = 200

// A layout says where the table is in a file, and how its lines are split.
type layout struct {
	separator rune
	quotes    quoting
	offset    int // of the header, in bytes
	width     int // the usual number of fields in a line, counting empty ones at its end
}

// quoting says whether a file has any quote, and any after a space. A csv.Reader
// is faster if it need not look for them.
type quoting struct{ present, afterSpace bool }

func quotingOf(text string) quoting {
	hasQuote := strings.Contains(text, `"`)
	return quoting{hasQuote, hasQuote && strings.Contains(text, ` "`)}
}

// A record is a line of the sample that is not empty.
type record struct {
	cells      []string // without spaces around them
	line       int
	offset     int
	filled     int  // the cells that are not empty
	numbers    int  // the cells that are numbers
	afterEmpty bool // whether an empty row is just above
}

// separatorLine is the first line by which a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`^"?sep=([,;\t|])"?\n`)

func findLayout(text string) (layout, error) {
	if err := checkLineWidths(text); err != nil {
		return layout{}, err
	}
	separators, start := "\t;,", 0 // A tie goes to the first: "1,5;2,5" has decimal commas.
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators, start = m[1], len(m[0])
	}
	var (
		best    layout
		records []record
		support = -1
		quotes  = quotingOf(text)
	)
	for _, separator := range separators {
		sample := readSample(text, start, separator, quotes)
		width, count := usualWidth(sample)
		if separator != ',' && len(separators) > 1 && (count == 0 || splitsOnlyProse(sample)) {
			continue
		}
		if count > support {
			best, records, support = layout{separator: separator, quotes: quotes, width: width}, sample, count
		}
	}
	if len(records) == 0 {
		return layout{}, errorAt(0, "the file has no header and no values")
	}
	header := findHeader(records, best.width)
	best.offset = records[header].offset
	return best, checkHeader(records, header)
}

// checkLineWidths refuses a line that is far past the limit of columns before
// encoding/csv gets it, which takes some 50 bytes for each separator.
func checkLineWidths(text string) error {
	const maxSeparators = 100 * maxColumns // Some may be in quotes.
	for start := 0; len(text)-start > maxSeparators; {
		if end := strings.LastIndexByte(text[start:start+maxSeparators], '\n'); end >= 0 {
			start += end + 1 // Every line up to there is short enough.
			continue
		}
		line, _, _ := strings.Cut(text[start:], "\n")
		for _, separator := range []string{",", ";", "\t", "|"} {
			if strings.Count(line, separator) > maxSeparators {
				return errorAt(1+strings.Count(text[:start], "\n"), "more than the limit of %d columns", maxColumns)
			}
		}
		start += len(line)
	}
	return nil
}

func readSample(text string, start int, separator rune, quotes quoting) []record {
	r := newReader(text[start:], separator, quotes)
	r.LazyQuotes = true // A title may hold any quotes.
	var records []record
	linesBefore, nextLine := strings.Count(text[:start], "\n"), 1
	for len(records) < sampleSize {
		offset := start + int(r.InputOffset())
		cells, err := r.Read()
		if err != nil {
			break // Lazy quotes leave only the end of the text.
		}
		line, _ := r.FieldPos(0)
		rec := record{line: linesBefore + line, offset: offset, afterEmpty: line > nextLine}
		for _, cell := range cells[:min(len(cells), maxColumns+1)] {
			cell = strings.TrimSpace(cell)
			if rec.cells = append(rec.cells, cell); cell != "" {
				rec.filled++
			}
			if looksNumeric(cell) {
				rec.numbers++
			}
		}
		if rec.filled > 0 {
			lastLine, _ := r.FieldPos(len(cells) - 1)
			records, nextLine = append(records, rec), lastLine+1
		}
	}
	return records
}

func newReader(text string, separator rune, quotes quoting) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = quotes.afterSpace && separator != '\t' // It would swallow tabs.
	r.LazyQuotes = !quotes.present
	return r
}

// usualWidth returns the commonest number of fields above one, and how many
// records have it. If none has more than one field, it returns 1 and 0.
func usualWidth(records []record) (width, count int) {
	width = 1
	counts := make(map[int]int)
	for _, r := range records {
		if n := len(r.cells); n > 1 {
			if counts[n]++; counts[n] >= count {
				width, count = n, counts[n]
			}
		}
	}
	return width, count
}

// splitsOnlyProse reports whether the records are better read as one column of
// text, some of which happens to hold the separator.
func splitsOnlyProse(records []record) bool {
	return len(records[0].cells) == 1 && !records[1].afterEmpty &&
		!slices.ContainsFunc(records, func(r record) bool { return len(r.cells) > 1 && r.numbers > 0 })
}

// findHeader returns the index of the record that names the columns.
func findHeader(records []record, width int) int {
	used := 1 // the width without the columns that are always empty at the end
	for _, r := range records {
		for len(r.cells) == width && slices.ContainsFunc(r.cells[used:], func(s string) bool { return s != "" }) {
			used++
		}
	}
	// Titles are lines of one cell, above a table that is wider.
	first := 0
	for used > 1 && first < len(records)-2 && isTitle(records[first]) && !namesIndexed(records[first], used) {
		first++
	}
	// Below them may come details of an export, or names for groups of columns. A
	// later line is the header if it has only words, and a column of numbers under it.
	for i := first + 1; i < len(records); i++ {
		above, r := records[i-1], records[i]
		if above.filled >= used && above.numbers > 0 {
			break // The table has begun.
		}
		allShort := !slices.ContainsFunc(records[first:i], func(r record) bool { return r.filled >= used })
		if r.filled == used && r.numbers == 0 && (allShort || r.afterEmpty && used <= 2) && hasNumericColumn(r, records[i+1:]) {
			return i
		}
	}
	return first
}

func isTitle(r record) bool { return r.filled == 1 && r.numbers == 0 }

// namesIndexed reports whether r is a header such as ",time", which pandas
// writes for one column and its index.
func namesIndexed(r record, used int) bool { return used == 2 && r.cells[0] == "" }

// hasNumericColumn reports whether some column has a word in header, and under it
// numbers and gaps, but no words.
func hasNumericColumn(header record, rows []record) bool {
	for c := range header.cells {
		if header.cells[c] != "" && isNumericColumn(c, rows) {
			return true
		}
	}
	return false
}

func isNumericColumn(c int, rows []record) bool {
	numbers := 0
	for _, r := range rows {
		switch {
		case c >= len(r.cells) || r.cells[c] == "" || isMissing(r.cells[c]):
		case looksNumeric(r.cells[c]):
			numbers++
		default:
			return false
		}
	}
	return numbers > 0
}

// checkHeader refuses a header that may be a row of values, and a row of values
// that may be part of the header.
func checkHeader(records []record, i int) error {
	header := records[i]
	if len(header.cells) > maxColumns {
		return errorAt(header.line, "more than the limit of %d columns", maxColumns)
	}
	if i > 0 && header.numbers > 0 && len(records[i-1].cells) == 1 && !header.afterEmpty {
		return errorAt(header.line, "this line has %d values and the line above has 1; if that is a title, put an empty line under it, "+
			"and if it is the header, name every column and put quotes around values that hold the separator", len(header.cells))
	}
	if looksNumeric(header.cells[0]) && !isWordForNumber(header.cells[0]) {
		return errorAt(header.line, "expected the names of the columns, found the number %s; add a line of names above", header.cells[0])
	}
	if len(records) < i+3 {
		return nil
	}
	first, words := records[i+1], 0
	for c, cell := range first.cells {
		if first.numbers == 0 && cell != "" && !isMissing(cell) && isNumericColumn(c, records[i+2:]) {
			words++
		}
	}
	if words >= 2 && !slices.Equal(first.cells, header.cells) {
		return errorAt(first.line, "this line has only words, above columns of numbers, so it may be units or a second header; "+
			"remove it or line %d", header.line)
	}
	return nil
}

// isWordForNumber reports whether a number is spelled in letters, as "inf" is.
func isWordForNumber(s string) bool { return !strings.ContainsAny(s, "0123456789") }
