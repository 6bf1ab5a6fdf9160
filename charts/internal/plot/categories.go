package plot

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// categories are the different values of a column, as places on an axis.
type categories struct {
	labels []string
	notes  []i18n.Phrase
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
	c := categories{labels: []string{}, places: map[string]int{}}
	for row := range rows.Len() {
		key := categoryKey(rows.Row(row), column)
		if _, seen := c.places[key]; !seen {
			c.places[key], c.labels = len(c.labels), append(c.labels, rows.Row(row).Text(column))
		}
	}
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

// labelOf writes a value as the name of a category, with every digit.
func labelOf(item any) string {
	if v := reflect.ValueOf(item); v.CanFloat() && v.NumMethod() == 0 {
		return number.Full(number.Widen(v.Float(), v.Type().Bits()))
	}
	return fmt.Sprint(item)
}

// longFraction matches a number that may end in the noise of arithmetic.
var longFraction = text.LazyRegexp(`-?\d+\.\d{4,}`)

// denoise drops the noise of arithmetic from the numbers in a label, and marks them.
func denoise(label string) string {
	return longFraction().ReplaceAllStringFunc(label, func(full string) string {
		if tidy, noisy := number.Denoise(full); noisy {
			return number.Approx + tidy
		}
		return full
	})
}

// shown returns labels as a reader sees them: 0.30000000000000004 is ≈0.3, unless only
// its last digits tell it from another. The plot keeps those for its CSV.
func (p *plot) shown(labels []string) []string {
	shown, uses := slices.Clone(labels), map[string]int{}
	for i, label := range labels {
		shown[i] = strings.Replace(denoise(label), "="+number.Approx, number.Approx, 1)
		uses[shown[i]]++
	}
	for i, label := range labels {
		if uses[shown[i]] > 1 {
			shown[i] = label
		} else if shown[i] != label {
			p.inFull[shown[i]] = label
		}
	}
	return shown
}

// categoryAt returns the label of the category at which a mark goes: the one that it
// names, the number that it nearly is, or the bin that holds it. ECharts would take
// any other number for a category's index, which suits only those that are no numbers.
func (p *plot) categoryAt(mark any) any {
	text := labelOf(mark)
	for _, label := range p.labels {
		if label == text || label == number.Approx+text || p.inFull[label] == text && text != "" {
			return label
		}
	}
	v, isNumber := readValue(reflect.ValueOf(mark))
	if !isNumber || len(p.labels) == 0 {
		return mark
	}
	if b := p.tallied.binning; b != nil {
		bin, ok := b.holding(v)
		if !ok {
			Refuse("Chart.MarkX", "no bin holds %s; they run from %s to %s", text, p.labels[0], p.labels[len(p.labels)-1])
		}
		return p.labels[bin]
	}
	if _, err := strconv.ParseFloat(p.labels[0], 64); err == nil || !v.whole() {
		return text
	}
	return mark
}

func countFrom(first, n int) []string {
	return lists.Of(n, func(i int) string { return strconv.Itoa(first + i) })
}
