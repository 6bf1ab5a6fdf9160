package tablefile

// This file finds a CSV file's separator and its header, where the user has not said.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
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
			r.kinds = lists.Map(r.cells, kindOf)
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
var separatorLine = text.LazyRegexp(`^"?sep=([,;\t|])"?\n`)

// findSeparator returns the sample by the separator that splits the lines most evenly.
func findSeparator(s scanner) (sample, error) {
	given := s.separator
	s.separator = cmp.Or(given, ',')
	best, tied := readSample(s), byte(0)
	if given != 0 || best.isQuotedHeader() {
		return best, nil
	}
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
// holds the separator, rather than a table under a title. One word is a name, if it is
// above bars or in small letters.
func (s sample) splitsOnlyProse() bool {
	isWhole := func(r record) bool { return len(r.cells) == 1 }
	header, err := s.findHeader()
	first := s.records[0].cells[0]
	return isWhole(s.records[0]) && (err != nil || slices.ContainsFunc(s.records[header:], isWhole) ||
		header == 1 && !strings.Contains(first, " ") && (s.separator == '|' || small(first)))
}

// findHeader returns the index of the record that names the columns. It is the
// first, unless that is too short to be, and a later one is plainly a header.
func (s sample) findHeader() (int, error) {
	used := slices.DeleteFunc(lists.Indexes(s.width), func(c int) bool { // the columns with something in a whole row
		return !slices.ContainsFunc(s.records, func(r record) bool { return len(r.cells) == s.width && r.cells[c] != "" })
	})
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
			mayBeUnits := i == 1 && len(s.records) > 3 && count(s.records[2].cells, isNumber) > 1
			if names, _ := s.compare(i); names > 1 && mayBeUnits || names > 0 && (r.afterEmpty || len(first.cells) < s.width) {
				return 0, s.eitherHeader(i)
			}
		}
	}
	return 0, nil
}

func (s sample) eitherHeader(i int) error {
	first, other := s.records[0], s.records[i]
	err := errorAt(other.line, "this line may be the header, a line of units, or a row under the header on line %d", first.line).
		or("it is the header", "Header(%d)", other.line)
	if len(first.cells) < len(other.cells) {
		return err
	}
	return err.or("it is a row", "Header(%d)", first.line)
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

// isQuotedHeader reports whether only the first record has quotes that it does not need,
// as Save writes names that could be taken for anything else.
func (s sample) isQuotedHeader() bool {
	return len(s.records) > 0 && s.records[0].overquoted && s.records[0].filled == s.width &&
		!slices.ContainsFunc(s.records[1:], func(r record) bool { return r.overquoted && r.filled > 0 })
}

// mayBeHeader reports false for a record that may be a row of values.
func (s sample) mayBeHeader(i int) bool {
	r, rows := s.records[i], s.records[i+1:]
	switch names, values := s.compare(i); {
	case isValueKind(r.kinds[0]) && strings.ContainsAny(r.cells[0], "0123456789"):
		return r.kinds[0] == column.Date && names > 0 && values == 0
	case values == 0:
		return names > 0 || !recurs(r, rows)
	default:
		return names > values || isValueKind(rows[0].kinds[0]) && r.kinds[0] == column.Text || headsGrid(r, rows)
	}
}

var codeParts = text.LazyRegexp(`\d+|.+@`)

// recurs reports whether a record has a gap's mark above a value, or a cell that comes
// again beneath, perhaps with other digits as codes do, or another name before an @.
func recurs(r record, rows []record) bool {
	form := func(cell string) string { return codeParts().ReplaceAllString(cell, "0") }
	for c, cell := range r.cells {
		isLike := func(below string) bool { return form(below) == form(cell) || isGap(cell) && IsValue(below) }
		if cell != "" && len(r.cells) > 1 && anyBeneath(rows, c, isLike) {
			return true
		}
	}
	return false
}

// headsGrid reports whether the numbers or dates in a record head the columns of a grid,
// as in region,2023,2024. They must rise or be periods, and another sign must agree.
func headsGrid(r record, rows []record) bool {
	var sizes []float64
	periods, unlike := !slices.Contains(rows[0].kinds, column.Date), true
	for c, cell := range r.cells {
		if isValueKind(r.kinds[c]) {
			size, _ := strconv.ParseFloat(cell, 64)
			sizes = append(sizes, size)
			periods = periods && isPeriod(cell) && (len(rows) < 2 || anyBeneath(rows, c, func(below string) bool { return !isPeriod(below) }))
			unlike = unlike && !anyBeneath(rows, c, func(below string) bool { return max(len(below)-len(cell), len(cell)-len(below)) < 2 })
		}
	}
	rising, even := len(sizes) > 1, len(sizes) > 2 || len(sizes) == 2 && sizes[1] == sizes[0]+1
	for i := 1; i < len(sizes); i++ {
		rising, even = rising && sizes[i] > sizes[i-1], even && sizes[i]-sizes[i-1] == sizes[1]-sizes[0]
	}
	// A pivot's labels are sorted, and the name above them is out of their order or in another case.
	name := r.cells[0]
	sorted := slices.IsSortedFunc(rows, func(a, b record) int { return strings.Compare(a.cells[0], b.cells[0]) })
	isAlike := func(s string) bool { return capital(s) == capital(name) && small(s) == small(name) }
	isPivot := sorted && (!anyBeneath(rows, 0, isAlike) || len(rows) > 1 && name > rows[0].cells[0] && (even || small(name)))
	return periods && (rising || unlike) || rising && (unlike || isPivot || even && sizes[0] == 0 && len(sizes) > 2)
}

// capital and small report whether text starts with such a letter. Korean starts with neither.
func capital(s string) bool { return strings.IndexFunc(s, unicode.IsUpper) == 0 }
func small(s string) bool   { return strings.IndexFunc(s, unicode.IsLower) == 0 }

func anyBeneath(rows []record, c int, test func(cell string) bool) bool {
	return slices.ContainsFunc(rows, func(r record) bool { return c < len(r.cells) && r.cells[c] != "" && test(r.cells[c]) })
}

func isPeriod(cell string) bool {
	date, ok := column.ParseDate(cell, column.Digits)
	return ok && 1900 <= date.At.Year() && date.At.Year() <= 2100
}

// kindOf returns what a cell would be among its like. A boolean, which is neither a
// word nor a number, counts as a date.
func kindOf(cell string) column.Kind {
	switch cell = strings.TrimSpace(cell); {
	case isGap(cell):
		return column.Gap
	case isNumber(cell) || strings.Trim(cell, "0123456789") == "":
		return column.Number
	}
	_, isBool := parseBool(cell)
	_, dayFirst := column.ParseDate(cell, column.DayFirst)
	if _, monthFirst := column.ParseDate(cell, column.MonthFirst); dayFirst || monthFirst || isBool {
		return column.Date
	}
	return column.Text
}

func isNumber(cell string) bool { return decimalPoint.reads(cell) || decimalComma.reads(cell) }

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
