package tablefile

// This file reads the columns that are more than plain numbers. It looks at each
// distinct cell, or word, once, and gives a column a type only if all its words have it.

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// readWords replaces each column of words by their values.
func (f *csvFile) readWords() error {
	readings, faults := make([]reading, len(f.Columns)), make([]error, len(f.Columns))
	parallel.Each(len(readings), len(f.body.text), func(i int) {
		if readings[i].words = f.Columns[i]; !f.options.names(f.Names[i]) {
			readings[i] = readNumbers(f.Columns[i], f.body.separator == ',')
		}
	})
	hasPoint := slices.ContainsFunc(readings, func(r reading) bool { return r.onlyPoint })
	hasComma := slices.ContainsFunc(readings, func(r reading) bool { return r.onlyComma })
	fileMark := byte(column.UnknownMark)
	if !hasComma && (hasPoint || f.body.separator == ',') {
		fileMark = '.'
	} else if hasComma && !hasPoint && f.body.separator != ',' {
		fileMark = ','
	}
	parallel.Each(len(readings), len(f.body.text), func(i int) {
		if r := readings[i]; r.words != nil {
			w := words{r.words, f.Names[i], f.body.keepsSpaces, func(word string) int { return f.lineOf(i, word) }}
			w.DecimalMark = cmp.Or(f.options.DecimalMark, fileMark)
			f.Columns[i], faults[i] = f.readColumn(w, r)
		}
	})
	return cmp.Or(faults...)
}

func (f *csvFile) readColumn(w words, r reading) (*column.Column, error) {
	var doubt *Error
	mark := f.options.DecimalMark
	if mark == 0 && (r.point != nil || r.comma != nil) {
		mark, doubt = r.chooseMark(w, f.body.separator, w.DecimalMark)
	} else if mark == 0 && f.body.separator != ',' && !f.options.names(w.name) {
		doubt = w.checkOneNotation()
	}
	switch {
	case doubt != nil && f.body.separator != ',':
		return nil, doubt
	case doubt != nil: // Save writes such text, so the file must load.
		c := w.asText()
		c.Doubt = &column.Doubt{Err: doubt}
		return c, nil
	case mark == '.' && r.point != nil:
		return w.as(r.point, r.hasUnit, w.spelling), nil
	case mark == ',' && r.comma != nil: // Save needs decimal points.
		toPoint := strings.NewReplacer(".", "", ",", ".")
		return w.as(r.comma, r.hasUnit, func(word string) string { return toPoint.Replace(w.spelling(word)) }), nil
	}
	return w.asOther(f.options)
}

// words is a column of text from a file, whose type is still to be found.
type words struct {
	*column.Column
	name        string
	keepsSpaces bool // see scanner
	lineOf      func(word string) int
}

// spelling returns the text of the number that a word is.
func (w words) spelling(word string) string {
	if w.keepsSpaces {
		return unguard(word)
	}
	return strings.TrimSpace(unguard(word))
}

// as returns the column with a value for each word. spell, if not nil, gives a number's
// text. A gap keeps its mark as its text if that is a long dash, or with keepGapMarks.
func (w words) as(values []any, keepGapMarks bool, spell func(word string) string) *column.Column {
	b := column.Builder{Capacity: len(values), Unify: true}
	for i, word := range w.Words() {
		switch b.Append(values[i]); {
		case values[i] == nil && (keepGapMarks || strings.ContainsAny(word, "–—")):
			b.Spell(word)
		case values[i] != nil && spell != nil:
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

func (w words) asText() *column.Column { return w.MapWords(unguard) }

// yearLast matches the start of a date such as 31.01.2024 or 1/31/24, but not of 1.2.10,
// which is more often a version.
var yearLast = text.LazyRegexp(`^\s*(?:\d\d?[-/.] ?\d\d?[-/.] ?(\d{4})|\d\d?/\d\d?/\d\d)`)

// asDates returns the column as dates if it can be only one list of them, as text
// with a doubt if it could be several, and otherwise nil.
func (w words) asDates() *column.Column {
	dates := parseAll(w.Words(), dateParser(column.Evident))
	if slices.ContainsFunc(dates, func(v any) bool { return column.KindOf(v) == column.Date }) {
		return w.as(dates, true, nil)
	}
	first := slices.IndexFunc(w.Words(), yearLast().MatchString)
	if first < 0 {
		return nil
	}
	word := w.Words()[first]
	err := errorAt(w.lineOf(word), "column %s has dates such as %s, which do not show the order of day, month and year", quote(w.name), quote(word))
	isSure := yearLast().FindStringSubmatch(word)[1] != "" // of the century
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

// dateParser also takes the label of a total, which stays text among the dates. It drops
// the tab by which some exports keep a spreadsheet from changing a date.
func dateParser(order column.DateOrder) func(string) (any, bool) {
	return func(word string) (any, bool) {
		if date, ok := column.ParseDate(unguard(strings.TrimLeft(word, "\t")), order); ok {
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
	if word = strings.TrimSpace(word); strings.TrimSpace(strings.TrimFunc(word, IsUnit)) == "-" {
		return true // also as a spreadsheet's accounting format writes it: $ -
	}
	return len(word) <= 4 && slices.ContainsFunc(gapMarks, func(mark string) bool { return strings.EqualFold(word, mark) })
}
