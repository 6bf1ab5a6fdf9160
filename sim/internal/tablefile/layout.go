package tablefile

// This file finds a CSV file's separator and its header, where the user has not said.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// A sample is the first records of a file that are not empty, by one separator.
type sample struct {
	separator byte
	records   []record
	width     int     // the commonest number of cells above 1, or else 1
	fit       float64 // the share of the records that have so many, if above 1
	values    float64 // the share of the cells that are numbers or dates
}

type record struct {
	cells        []string
	kinds        []column.Kind
	line, offset int
	filled       int  // the number of cells that are not empty
	afterEmpty   bool // whether an empty row is just above
	overquoted   bool
}

// readSample reads on from where s has stopped.
func readSample(s scanner) sample {
	const maxRecords, maxCells = 200, 5 * maxColumns
	found, counts := sample{separator: s.separator, width: 1}, make(map[int]int)
	cells, values := 1, 0
	for line, afterEmpty := lineAt(s.text, s.end), false; s.end < len(s.text) && len(found.records) < maxRecords && cells < maxCells; {
		if s.scan() != nil { // A title may hold any quotes. In a row, the fault is met again.
			first, _, _ := strings.Cut(s.text[s.start:], "\n")
			s.cells, s.end = strings.SplitN(first, string(s.separator), maxColumns), min(s.start+len(first)+1, len(s.text))
		}
		if !s.isEmpty() {
			r := record{cells: slices.Clone(s.cells), line: line, offset: s.start, afterEmpty: afterEmpty, overquoted: s.overquoted}
			for _, cell := range r.cells {
				r.kinds = append(r.kinds, kindOf(cell))
			}
			n := len(r.cells)
			r.filled, cells, values = count(r.cells, isFilled), cells+n, values+count(r.kinds, isValueKind)
			if counts[n]++; n > 1 && (found.width == 1 || counts[n] >= counts[found.width]) {
				found.width = n
			}
			found.records = append(found.records, r)
		}
		line, afterEmpty = line+1+strings.Count(s.source(), "\n"), s.isEmpty()
	}
	if found.width > 1 {
		found.fit, found.values = float64(counts[found.width])/float64(len(found.records)), float64(values)/float64(cells)
	}
	return found
}

// separatorLine is the first line by which a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`^"?sep=([,;\t|])"?\n`)

// findSeparator returns the sample by the separator that splits the lines most evenly.
func findSeparator(s scanner) (sample, error) {
	if s.separator != 0 {
		return readSample(s), nil
	}
	s.separator = ','
	best, tied := readSample(s), byte(0)
	oneColumn := best.width == 1
	for _, s.separator = range []byte("\t;|") {
		switch other := readSample(s); {
		case other.fit == 0 || oneColumn && other.splitsOnlyProse():
		case other.fit > best.fit || other.fit == best.fit && other.values > best.values:
			best, tied = other, 0
		case other.fit == best.fit && other.values == best.values:
			tied = other.separator
		}
	}
	if tied != 0 {
		return best, errorAt(best.records[0].line, "both %q and %q split the lines evenly", best.separator, tied).
			or("the first is the separator", "Separator(%q)", best.separator).or("the second is", "Separator(%q)", tied)
	}
	return best, nil
}

// splitsOnlyProse reports whether the records are one column of text, some of which
// holds the separator, rather than a table under a title.
func (s sample) splitsOnlyProse() bool {
	isWhole := func(r record) bool { return len(r.cells) == 1 }
	header, err := s.findHeader()
	return isWhole(s.records[0]) && (err != nil || slices.ContainsFunc(s.records[header:], isWhole))
}

// findHeader returns the index of the record that names the columns. It is the
// first, unless that is too short to be, and a later one is plainly a header.
func (s sample) findHeader() (int, error) {
	var used []int // the columns in which any record of the usual width has something
	for c := range s.width {
		if slices.ContainsFunc(s.records, func(r record) bool { return len(r.cells) == s.width && r.cells[c] != "" }) {
			used = append(used, c)
		}
	}
	// A title is a comment, one cell, or a label and its value, at the left edge of a wider table.
	next := slices.IndexFunc(s.records, func(r record) bool {
		at := slices.IndexFunc(r.cells, isFilled)
		return len(used) == 0 || !strings.HasPrefix(r.cells[0], "# ") &&
			(r.filled > 2 || r.filled >= len(used) || at < 0 || at > used[0] || isValueKind(r.kinds[at]))
	})
	first := s.records[0]
	if next > 0 && next < len(s.records)-1 {
		mayBeRow := func(r record) bool { return r.filled > 1 && len(r.cells) == s.width }
		names, values := s.compare(next)
		if s.mayBeHeader(next) && (s.records[next].afterEmpty || names > 0 && !slices.ContainsFunc(s.records[:next], mayBeRow)) {
			return next, nil
		}
		if len(first.cells) == s.width && values == 0 && (first.filled == 1 || names > 0) {
			return 0, s.eitherHeader(next)
		}
	}
	if !s.mayBeHeader(0) {
		return 0, errorAt(first.line, "this line looks like a row of values, not like the names of the columns").
			or("the file has no header", "NoHeader()").or("these are the names", "Header(%d)", first.line)
	}
	// Units, a second line of names, and a header under details all have only words, above values.
	for i := 1; i < min(len(s.records)-1, 20) && (i == 1 || s.width > 1); i++ {
		r := s.records[i]
		if !slices.ContainsFunc(r.kinds, isValueKind) && !slices.Equal(r.cells, first.cells) && len(r.cells) == s.width {
			if names, _ := s.compare(i); names > 1 && i == 1 && len(s.records) > 3 || names > 0 && (r.afterEmpty || len(first.cells) < s.width) {
				return 0, s.eitherHeader(i)
			}
		}
	}
	return 0, nil
}

func (s sample) eitherHeader(i int) error {
	first, other := s.records[0].line, s.records[i].line
	err := errorAt(other, "this line may be the header, a line of units, or a row under the header on line %d", first).
		or("it is the header", "Header(%d)", other)
	if len(s.records[0].cells) < len(s.records[i].cells) {
		return err
	}
	return err.or("it is a row", "Header(%d)", first)
}

// compare counts the cells of a record that must be names, since all the values
// beneath are of another kind, and those that are numbers or dates above their like.
func (s sample) compare(i int) (names, values int) {
	for c, kind := range s.records[i].kinds {
		var beneath [column.Text + 1]int
		for _, r := range s.records[i+1:] {
			if c < len(r.kinds) && (kind != column.Text || !slices.Equal(r.cells, s.records[i].cells)) { // not the header again
				beneath[r.kinds[c]]++
			}
		}
		switch {
		case isValueKind(kind) && beneath[kind] > 0:
			values++
		case kind != column.Gap && beneath[column.Text] == 0 && beneath[column.Number]+beneath[column.Date] > 0:
			names++
		}
	}
	return names, values
}

// mayBeHeader reports false for a record that may be a row of values.
func (s sample) mayBeHeader(i int) bool {
	r, rows := s.records[i], s.records[i+1:]
	names, values := s.compare(i)
	if r.overquoted && !slices.ContainsFunc(rows, func(r record) bool { return r.overquoted && r.filled > 0 }) {
		return true // as Save writes names that look like values
	}
	if isValueKind(r.kinds[0]) && strings.ContainsAny(r.cells[0], "0123456789") {
		return false
	}
	return values == 0 || names > values || isValueKind(rows[0].kinds[0]) && r.kinds[0] == column.Text || isSeries(r, rows)
}

// isSeries reports whether the numbers or dates in a record head the columns of a
// grid, as in region,2023,2024. That takes two of three signs: they rise; they are
// periods, or 0 and its even steps; they are far longer or shorter than all beneath.
func isSeries(r record, rows []record) bool {
	var sizes []float64
	periods, steps, unlike := !slices.Contains(rows[0].kinds, column.Date), true, true
	for c, cell := range r.cells {
		if !isValueKind(r.kinds[c]) {
			continue
		}
		size, _ := strconv.ParseFloat(cell, 64)
		date, isDate := column.ParseDate(cell, column.Digits)
		sizes = append(sizes, size)
		periods = periods && isDate && 1900 <= date.At.Year() && date.At.Year() <= 2100
		steps = steps && size == float64(len(sizes)-1)*sizes[min(1, len(sizes)-1)]
		unlike = unlike && !slices.ContainsFunc(rows, func(row record) bool {
			return c < len(row.cells) && row.cells[c] != "" && max(len(row.cells[c])-len(cell), len(cell)-len(row.cells[c])) < 2
		})
	}
	rising := len(sizes) > 1 && slices.IsSorted(sizes) && len(slices.Compact(slices.Clone(sizes))) == len(sizes)
	ordered := periods || steps && len(sizes) > 2
	return rising && (ordered || unlike) || ordered && unlike
}

// kindOf returns what a cell would be among its like. A boolean, which is neither a
// word nor a number, counts as a date.
func kindOf(cell string) column.Kind {
	switch cell = strings.TrimSpace(cell); {
	case isGap(cell):
		return column.Gap
	case decimalPoint.reads(cell) || decimalComma.reads(cell) || strings.Trim(cell, "0123456789") == "":
		return column.Number
	}
	_, isBool := parseBool(cell)
	_, dayFirst := column.ParseDate(cell, column.DayFirst)
	if _, monthFirst := column.ParseDate(cell, column.MonthFirst); dayFirst || monthFirst || isBool {
		return column.Date
	}
	return column.Text
}

func isValueKind(kind column.Kind) bool { return kind == column.Number || kind == column.Date }

// IsValue reports whether a cell is a number, a date or a boolean.
func IsValue(cell string) bool { return isValueKind(kindOf(cell)) }

func count[T any](list []T, test func(T) bool) (n int) {
	for _, element := range list {
		if test(element) {
			n++
		}
	}
	return n
}
