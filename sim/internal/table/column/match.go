package column

// This file finds the rows that have a program's value, or another column's.

import (
	"fmt"
	"strings"
)

// Matcher returns a test for the rows that have a value, in the sense of
// [Column.Key]. Text also finds the number that is written so, and the dates in the
// day, month, quarter or year that it spells. The error says why no row could
// match, in words that follow the column's name.
func (c *Column) Matcher(want any) (func(row int) bool, error) {
	if isDates, timesOfDay := c.HoldsDates(); isDates && KindOf(want) != Gap {
		return c.dateMatcher(want, timesOfDay)
	}
	onlyNumbers, onlyText := c.Holds(Number) && !c.Holds(Text), c.Holds(Text) && !c.Holds(Number)
	switch kind := KindOf(want); {
	case kind == Text:
		text := Format(want)
		matches := func(row int) bool { return c.Kind(row) != Gap && c.Text(row) == text }
		if onlyNumbers {
			return c.spelledMatcher(text, matches)
		}
		return matches, nil
	case kind == Date && !c.Holds(Date) && (c.Holds(Number) || c.Holds(Text)):
		return nil, fmt.Errorf("holds no dates such as %s", Format(want))
	case kind == Number && onlyText:
		return nil, fmt.Errorf("holds text, not numbers such as %s", Format(want))
	case kind == Number && c.spellings.texts != nil:
		spelling, ok := c.commonSpelling(want)
		if !ok {
			return nil, fmt.Errorf("has %s written in several ways; give one of them as text, in quotes", Format(want))
		}
		return func(row int) bool { return Compare(c.At(row), want) == 0 && c.keySpelling(row) == spelling }, nil
	}
	return func(row int) bool { return Compare(c.At(row), want) == 0 }, nil
}

// spelledMatcher finds the numbers that have the key of one that is written as text.
func (c *Column) spelledMatcher(text string, isWrittenSo func(row int) bool) (func(row int) bool, error) {
	plain, isPlain := ParseNumber(text)
	for row := range c.len {
		if isWrittenSo(row) || isPlain && Compare(c.At(row), plain) == 0 && withoutMarks(c.Text(row)) == withoutMarks(text) {
			value, spelling := c.At(row), c.keySpelling(row)
			return func(row int) bool { return Compare(c.At(row), value) == 0 && c.keySpelling(row) == spelling }, nil
		}
	}
	if !strings.ContainsAny(text, "0123456789") || !isPlain && c.spellings.texts == nil {
		return nil, fmt.Errorf("holds numbers, not text such as %q", text)
	}
	return isWrittenSo, nil
}

func (c *Column) dateMatcher(want any, timesOfDay bool) (func(row int) bool, error) {
	date, ok := want.(Time)
	if !ok {
		text := Format(want)
		date, ok = ParseDate(text, Digits)
		for row := 0; row < c.len && !ok; row++ { // 01/02/03 is a date only if a row has it.
			date, ok = c.Time(row)
			ok = ok && date.Text == text
		}
		if !ok {
			return nil, fmt.Errorf(`holds dates, and %q is none; write the year first, as in "2024-01-31"`, text)
		}
	}
	if timesOfDay && date.Unit != TimeOfDay && date.Text != "" {
		return nil, fmt.Errorf("holds times of day, not dates such as %s", date)
	}
	return func(row int) bool {
		t, ok := c.Time(row)
		if timesOfDay || date.Unit == TimeOfDay {
			const clock = "15:04:05.999999999"
			return ok && t.At.Format(clock) == date.At.Format(clock)
		}
		return ok && date.covers(t)
	}, nil
}

// JoinKeys is [Concat] for two columns whose rows are to be matched. If only one
// has zones, the other's dates are taken to be in those zones. If one writes its
// whole numbers as 7.0, as Python does, and the other as 7, those match.
func JoinKeys(left, right *Column) *Column {
	isZoned := func(t Time) bool { return t.Zoned }
	dropZones := left.holdsTime(isZoned) != right.holdsTime(isZoned)
	b := Builder{Capacity: left.len + right.len}
	for _, c := range []*Column{left, right} {
		dropSpellings := c.endsInPointZero() && (left.spellings.texts == nil || right.spellings.texts == nil)
		for row := range c.len {
			if t, ok := c.Time(row); ok && dropZones {
				t.Text = t.String()
				b.Append(t.withoutZone())
			} else if dropSpellings {
				b.Append(c.At(row))
			} else {
				b.AppendFrom(c, row)
			}
		}
	}
	return b.Column()
}

// endsInPointZero reports whether every spelling is a plain number with ".0" added.
func (c *Column) endsInPointZero() bool {
	for row := range c.len {
		if s := c.Spelling(row); s != "" && s != Format(c.At(row))+".0" {
			return false
		}
	}
	return true
}
