package table

// This file puts the columns of several tables together, for a stack or a join.

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Stack returns the named column of the tables, end to end, with gaps for a table that lacks it.
func Stack(tables []Data, name string) *column.Column {
	parts := make([]*column.Column, len(tables))
	var rules []*column.Rule
	for i, d := range tables {
		if c := slices.Index(d.Names, name); c >= 0 {
			parts[i] = d.Columns[c]
			rules = append(rules, parts[i].Rule)
		} else {
			parts[i] = column.Nils(d.Len)
		}
	}
	if slices.ContainsFunc(parts, func(c *column.Column) bool { return c.Holds(column.Date) }) {
		for i, part := range parts {
			parts[i], _ = besideDates(part)
		}
	}
	c := column.Concat(parts...)
	if differInUnit(parts) {
		c = c.AsText()
	}
	sameRule := func(a, b *column.Rule) bool { return a != nil && b != nil && a.Name == b.Name }
	if len(slices.CompactFunc(rules, sameRule)) == 1 {
		c.Rule = rules[0]
	}
	return c
}

// besideDates returns a column that is to be stacked or joined with one of dates:
// as dates if its text or its years spell them, and otherwise as it is, with false.
func besideDates(c *column.Column) (*column.Column, bool) {
	if !c.Holds(column.Text) && !c.Holds(column.Number) {
		return c, true
	}
	if dates, ok := AsDates(c, column.Digits); ok {
		return dates, true
	}
	return c, false
}

// Matches returns, for each of the left rows, the right rows that equal it. Each of
// keys is what [JoinKeys] returned.
func Matches(keys []*column.Column, left, right int) [][]int {
	matches := make([][]int, left)
	for _, rows := range column.Group(left+right, keys) {
		if slices.ContainsFunc(keys, func(c *column.Column) bool { return c.Kind(rows[0]) == column.Gap }) {
			continue
		}
		split, _ := slices.BinarySearch(rows, left)
		for i := split; i < len(rows); i++ {
			rows[i] -= left
		}
		for _, row := range rows[:split] {
			matches[row] = rows[split:]
		}
	}
	return matches
}

// JoinKeys returns the values of two columns in one, or an error if they are of
// kinds that would match in no row, or only by accident.
func JoinKeys(name string, left, right *column.Column) (*column.Column, error) {
	if left.Holds(column.Date) || right.Holds(column.Date) {
		var leftOK, rightOK bool
		left, leftOK = besideDates(left)
		if right, rightOK = besideDates(right); !leftOK || !rightOK {
			return nil, fmt.Errorf("column %q holds dates in one table and other values in the other; Filter can leave those out, or WithColumn convert them", name)
		}
		if err := cmp.Or(checkWholePeriods(name, left, right), checkWholePeriods(name, right, left)); err != nil {
			return nil, err
		}
	} else if onlyHolds(left, column.Number) && onlyHolds(right, column.Text) || onlyHolds(left, column.Text) && onlyHolds(right, column.Number) {
		return nil, fmt.Errorf("column %q holds numbers in one table and text in the other, so no rows match; WithColumn can convert it", name)
	}
	return column.JoinKeys(left, right), nil
}

// checkWholePeriods fails if one column holds periods, such as months, and the
// other dates within them, of which only those on the first day would match.
func checkWholePeriods(name string, coarse, fine *column.Column) error {
	var period column.Time // the shortest of coarse
	for row := range coarse.Len() {
		if date, ok := coarse.Time(row); ok && (period.Unit == 0 || date.Unit < period.Unit) {
			period = date
		}
	}
	for word, unit := range Periods {
		for row := 0; unit == period.Unit && row < fine.Len(); row++ {
			date, ok := fine.Time(row)
			if ok && date.Unit < unit && date.At.Format(time.DateTime) != date.Period(unit).At.Format(time.DateTime) {
				return fmt.Errorf("column %q holds %ss such as %s in one table, and %s in the other; call Period(%[1]q, %[2]q) on that one first", name, word, period, date)
			}
		}
	}
	return nil
}

// onlyHolds reports whether a column has numbers and no text, or the reverse.
func onlyHolds(c *column.Column, kind column.Kind) bool {
	return c.Holds(kind) && c.Holds(column.Number) != c.Holds(column.Text)
}

// UnusedName adds "_2" to a name, or a higher number if that is taken too.
func UnusedName(name string, taken []string) string {
	for n := 2; ; n++ {
		if numbered := name + "_" + column.Format(n); !slices.Contains(taken, numbered) {
			return numbered
		}
	}
}

// Periods are the units to which dates can be cut, by name.
var Periods = map[string]column.Unit{
	"day": column.Day, "week": column.Week, "month": column.Month, "quarter": column.Quarter, "year": column.Year,
}
