package tablefile

// This file reads the columns that are more than plain numbers. It looks at each
// distinct cell, or word, once, and gives a column a type only if all its words have it.

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/totals"
)

// readWords replaces each column of words by their values.
func (f *csvFile) readWords() error {
	readings := make([]reading, len(f.Columns))
	parallel.Each(len(readings), len(f.body.text), func(i int) {
		if _, isDates := f.options.Dates[f.Names[i]]; !isDates && !slices.Contains(f.options.Text, f.Names[i]) {
			readings[i] = readNumbers(f.Columns[i], f.body.separator == ',' && f.options.DecimalMark != ',')
		}
	})
	hasPoint := slices.ContainsFunc(readings, func(r reading) bool { return r.onlyPoint })
	hasComma := slices.ContainsFunc(readings, func(r reading) bool { return r.onlyComma })
	faults := make([]error, len(readings))
	parallel.Each(len(readings), len(f.body.text), func(i int) {
		r := readings[i]
		w := words{f.Columns[i], f.Names[i], f.body.keepsSpaces, func(word string) int { return f.lineOf(i, word) }}
		n, doubt := r.choose(w, f.options.DecimalMark, f.body.separator, hasPoint, hasComma)
		switch {
		case doubt != nil && f.body.separator != ',':
			faults[i] = doubt
		case doubt != nil: // Save writes such text, so the file must load.
			f.Columns[i] = w.asText()
			f.Columns[i].Doubt = &column.Doubt{Err: doubt}
		case n == notation{}:
			f.Columns[i], faults[i] = w.asOther(f.options)
		case n == decimalComma || w.Words() != nil:
			w.Column = r.words
			f.Columns[i] = w.asNumbers(n, r)
		}
	})
	return cmp.Or(faults...)
}

// words is a column of text from a file, whose type is still to be found.
type words struct {
	*column.Column
	name        string
	keepsSpaces bool // see scanner
	lineOf      func(word string) int
}

// asNumbers returns the column with a number for each word.
func (w words) asNumbers(n notation, r reading) *column.Column {
	numbers := r.point
	if n == decimalComma {
		numbers = r.comma
	}
	return w.as(numbers, r.hasUnit, func(word string) string {
		if word = unguard(word); !w.keepsSpaces {
			word = strings.TrimSpace(word)
		}
		return n.withPoint(word)
	})
}

// as returns the column with a value for each word. spell, if not nil, gives a number's
// text. With keepGapMarks, a gap has its mark as its text.
func (w words) as(values []any, keepGapMarks bool, spell func(word string) string) *column.Column {
	b := column.Builder{Capacity: len(values), Unify: true}
	for i, word := range w.Words() {
		switch b.Append(values[i]); {
		case values[i] == nil && keepGapMarks && word != "":
			b.Spell(word)
		case values[i] != nil && spell != nil && spell(word) != column.Format(values[i]):
			b.Spell(spell(word))
		}
	}
	return w.Recode(b.Column())
}

// asOther returns a column that is not numbers as what the user said that it is, or
// else as booleans, durations, dates or text.
func (w words) asOther(options Options) (*column.Column, error) {
	if order, ok := options.Dates[w.name]; ok {
		return w.asDatesInOrder(order)
	}
	if slices.Contains(options.Text, w.name) {
		return w.asText(), nil
	}
	for _, parse := range []func(string) (any, bool){parseBool, parseDuration} {
		if values := parseAll(w.Words(), parse); values != nil {
			return w.as(values, false, nil), nil
		}
	}
	return cmp.Or(w.asDates(), w.asText()), nil
}

func (w words) asText() *column.Column {
	if !slices.ContainsFunc(w.Words(), func(word string) bool { return unguard(word) != word }) {
		return w.Column
	}
	var b column.Builder
	for _, word := range w.Words() {
		b.Append(unguard(word))
	}
	return w.Recode(b.Column())
}

// yearLast matches the start of a date such as 31.01.2024 or 1/31/24, but not of 1.2.10,
// which is more often a version.
var yearLast = regexp.MustCompile(`^\s*(?:\d\d?[-/.] ?\d\d?[-/.] ?(\d{4})|\d\d?/\d\d?/\d\d)`)

// asDates returns the column as dates if it can be only one list of them, as text
// with a doubt if it could be several, and otherwise nil.
func (w words) asDates() *column.Column {
	first := slices.IndexFunc(w.Words(), func(word string) bool { return !isGap(word) && !totals.IsLabel(word) })
	if first < 0 {
		return nil
	}
	dates := parseAll(w.Words(), dateParser(column.Evident))
	if dates != nil {
		return w.as(dates, true, nil)
	} else if !yearLast.MatchString(w.Words()[first]) {
		return nil
	}
	word := w.Words()[first]
	err := errorAt(w.lineOf(word), "column %s has dates such as %s, which do not show the order of day, month and year", quote(w.name), quote(word))
	isSure := yearLast.FindStringSubmatch(word)[1] != "" // of the century
	for _, order := range slices.Sorted(maps.Keys(DateOrders)) {
		if read := parseAll(w.Words(), dateParser(DateOrders[order])); read != nil {
			date, _ := read[first].(column.Time)
			err = err.or("that is "+date.At.Format("2 January 2006"), "AsDates(%q, %q)", order, w.name)
			dates, isSure = read, isSure && (dates == nil || slices.Equal(dates, read))
		}
	}
	if dates == nil {
		return nil
	} else if isSure {
		return w.as(dates, true, nil)
	}
	w.Doubt = &column.Doubt{Err: err.or("it is text", "AsText(%q)", w.name), Dates: true}
	return w.Column
}

func (w words) asDatesInOrder(order column.DateOrder) (*column.Column, error) {
	dates := make([]any, len(w.Words()))
	for i, word := range w.Words() {
		if date, ok := dateParser(order)(word); ok {
			dates[i] = date
		} else if !isGap(word) {
			return nil, errorAt(w.lineOf(word), "%s in column %s is not a date in the order that was given", quote(word), quote(w.name))
		}
	}
	return w.as(dates, true, nil), nil
}

// dateParser also takes the label of a total, which stays text among the dates.
func dateParser(order column.DateOrder) func(string) (any, bool) {
	return func(word string) (any, bool) {
		if date, ok := column.ParseDate(word, order); ok {
			return date, true
		}
		return unguard(word), totals.IsLabel(word)
	}
}

// parseAll returns what parse makes of each word, and nil for a word that marks a
// gap. It returns no slice if parse refuses any word, or if all mark gaps.
func parseAll(words []string, parse func(string) (any, bool)) []any {
	var values []any
	for i, word := range words {
		if isGap(word) {
			continue
		}
		v, ok := parse(word)
		if !ok {
			return nil
		}
		if values == nil {
			values = make([]any, len(words))
		}
		values[i] = v
	}
	return values
}

func parseBool(s string) (any, bool) {
	isTrue := strings.EqualFold(s, "true")
	return isTrue, isTrue || strings.EqualFold(s, "false")
}

// parseDuration takes only what a time.Duration prints, so the text stays the same.
func parseDuration(s string) (any, bool) {
	s = unguard(s)
	d, err := time.ParseDuration(s)
	return column.Duration(d), err == nil && d.String() == s
}

// gapMarks are how people, R, Python, databases and spreadsheets write a gap. One
// counts as a gap only in a column that has no other text.
var gapMarks = []string{"", "-", "–", "—", "NA", "N/A", "#N/A", "<NA>", "null", "None", `\N`}

func isGap(word string) bool {
	word = strings.TrimSpace(word)
	return len(word) <= 4 && slices.ContainsFunc(gapMarks, func(mark string) bool { return strings.EqualFold(word, mark) })
}
