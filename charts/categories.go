package charts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

// categories are the different values of a column, as places on an axis.
type categories struct {
	labels []string
	notes  []string
	places map[string]int // by categoryKey

	calendar *calendar // nil unless they are dates
	dates    []float64 // their coordinates, rising
}

// categoriesOf keeps the order of the rows, so that a sorted table gives sorted
// bars. Numbers that repeat go in rising order instead, as dates always do.
func (q query) categoriesOf(rows *sim.Table, column string) categories {
	if calendar := calendarOf(rows, column); calendar != nil {
		return calendar.categories(rows, column)
	}
	if !q.holdsText(column) && rows.GroupBy(column).Len() < rows.Len() {
		rows = rows.Select(column).SortBy(column)
	}
	c := categories{places: map[string]int{}}
	var items []any
	for row := range rows.Len() {
		key := categoryKey(rows.Row(row), column)
		if _, seen := c.places[key]; !seen {
			c.places[key], items = len(items), append(items, labelOf(rows.Row(row), column))
		}
	}
	c.labels = labelsFor(items)
	return c
}

// digitMarks removes what is written between the digits of a number.
var digitMarks = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")

// categoryKey tells values apart as GroupBy does: 1,395 is 1395, but 1.10 is not 1.1.
func categoryKey(r sim.Row, column string) string {
	if text, isText := r.Value(column).(string); isText {
		return text
	}
	return fmt.Sprint(r.Value(column), " ", digitMarks.Replace(r.Text(column)))
}

// of returns the place of each row of a table, by one of its columns.
func (c categories) of(t *sim.Table, column string) []value {
	places := make([]value, t.Len())
	for row := range places {
		var place int
		if c.calendar != nil {
			place, _ = slices.BinarySearch(c.dates, c.calendar.place(t.Row(row).Time(column)).float)
		} else {
			place = c.places[categoryKey(t.Row(row), column)]
		}
		places[row] = floatValue(float64(place))
	}
	return places
}

// labelOf returns a value for labelsFor: its text, as it was written, unless it is a plain float.
func labelOf(r sim.Row, column string) any {
	if f, ok := r.Value(column).(float64); ok && r.Text(column) == strconv.FormatFloat(f, 'f', -1, 64) {
		return f
	}
	return r.Text(column)
}

// labelsFor writes the names of categories. A float loses the noise of
// arithmetic, as in 0.30000000000000004, unless only that tells it from another.
func labelsFor(items []any) []string {
	labels, floats := make([]string, len(items)), map[string]map[float64]bool{}
	for i, item := range items {
		labels[i] = fmt.Sprint(item)
		if f, ok := item.(float64); ok {
			if labels[i], _ = number.Denoise(number.Full(f)); floats[labels[i]] == nil {
				floats[labels[i]] = map[float64]bool{}
			}
			floats[labels[i]][f] = true
		}
	}
	for i, item := range items {
		if f, ok := item.(float64); ok && len(floats[labels[i]]) > 1 {
			labels[i] = number.Full(f)
		}
	}
	return labels
}

func countFrom(first, n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = strconv.Itoa(first + i)
	}
	return labels
}
