package plot

import (
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// mostGroups is the number of series into which By can split a chart.
const mostGroups = 40

// A query says what to chart of a table. A chart keeps its query, so that By and
// ErrorBars can change it and build the plot again.
type query struct {
	function string // that made it, for messages
	table    *sim.Table
	x        string // empty for none
	ys       []string
	by       string
	counting bool // it counts the rows with each x, and reads no y
	// errorBars is nil for none. It is empty for the interval of the mean, and
	// otherwise names one column of distances, or two of ends.
	errorBars []string
	build     func(query) *plot
}

// readQuery reads a table and the names of its columns, the first of several
// being x. It returns false if args start with anything but a table.
func readQuery(function string, args []any) (query, bool) {
	q := query{function: function}
	if len(args) == 0 {
		return q, false
	}
	switch first := args[0].(type) {
	case *sim.Table:
		q.table = first
	case interface{ Table() *sim.Table }: // such as a run, or the results of a sweep
		if !cellvalue.IsNil(first) {
			q.table = first.Table()
		}
	default:
		return q, false
	}
	q.checkTable()
	q.ys = columnNames(function, args[1:], 2)
	if len(q.ys) == 0 {
		Refuse(function, "got a table, and want the names of columns after it, from %q", q.table.Columns())
	}
	if len(q.ys) > 1 {
		q.x, q.ys = q.ys[0], q.ys[1:]
	}
	return q, true
}

// columnNames returns arguments that must be strings. first is the number of the first.
func columnNames(function string, args []any, first int) []string {
	names := make([]string, len(args))
	for i, arg := range args {
		var ok bool
		if names[i], ok = arg.(string); !ok {
			Refuse(function, "argument %d is %T, want the name of a column", first+i, arg)
		}
	}
	return names
}

func (q query) checkTable() {
	if q.table == nil {
		Refuse(q.function, "the table is nil")
	}
}

func newTableChart(q query) *Chart {
	q.checkTable()
	if err := q.table.CheckTotals(q.ys...); err != nil {
		Refuse(q.function, "%v", err)
	}
	return newChart(q.plot())
}

func (q query) plot() *plot {
	p := q.build(q)
	p.query = &q
	return p
}

// By splits a chart of a table by the values in a column.
func (c *Chart) By(column string) {
	if c.plot == nil || c.plot.query == nil {
		Refuse("Chart.By", `the chart has no table to take column %q from; make it with one, as in charts.Scatter(table, "x", "y")`, column)
	}
	q := *c.plot.query
	if n := q.table.GroupBy(column).Len(); n > mostGroups {
		Refuse("Chart.By", "column %q has %d different values, and the limit is %d; WithColumn can put them in fewer groups", column, n, mostGroups)
	}
	q.by = column
	p := q.plot()
	p.fit, p.stacked = c.plot.fit, c.plot.stacked
	c.show(p)
}

// A part is the rows of one group of By.
type part struct {
	name  i18n.Phrase // for a legend; nil without By
	group string      // the value that its rows share
	rows  *sim.Table
}

// parts splits rows of the query's table. Without By, they are one part with no name.
func (q query) parts(rows *sim.Table) []part {
	if q.by == "" || rows.Len() == 0 {
		return []part{{rows: rows}}
	}
	groups := rows.GroupBy(q.by)
	parts := make([]part, groups.Len())
	for i := range parts {
		parts[i].rows = groups.Group(i)
		label := parts[i].rows.Row(0).Text(q.by)
		parts[i].group = label
		_, isText := parts[i].rows.Value(0, q.by).(string)
		_, isDate := parts[i].rows.Value(0, q.by).(time.Time)
		switch {
		case parts[i].rows.Row(0).IsGap(q.by) || label == "":
			parts[i].name = i18n.Phrasef("no %s", q.by)
		case isText || isDate:
			parts[i].name = i18n.Verbatim(label)
		default:
			parts[i].name = i18n.Verbatim(q.by + "=" + label)
		}
	}
	return parts
}

// seriesName names the series of one y column in one part.
func (q query) seriesName(y string, p part) i18n.Phrase {
	switch {
	case len(q.ys) == 1:
		return p.name
	case p.name == nil:
		return i18n.Verbatim(y)
	}
	return func(lang i18n.Lang) string { return y + ", " + p.name(lang) }
}

// numbers returns a column of numbers exactly, however large they are.
func (q query) numbers(t *sim.Table, column string) []value {
	t.Select(column) // refuses a wrong name, even with no rows
	values := make([]value, t.Len())
	for i := range values {
		cell := t.Value(i, column)
		switch cell.(type) {
		case string, bool: // a duration is a number; for anything else Float says what is wrong
			cell = t.Row(i).Float(column)
		case time.Time:
			Refuse(q.function, "column %q holds dates, which go on the x axis; WithColumn and Row.Float make days of them", column)
		}
		var ok bool
		if values[i], ok = readValue(reflect.ValueOf(cell)); !ok {
			Refuse(q.function, "column %q holds %v, which has no place on an axis; Filter can leave such rows out", column, cell)
		}
		if _, isDecimal := cell.(*big.Float); isDecimal && json.Valid([]byte(t.Row(i).Text(column))) {
			values[i].full, values[i].rounded = strings.ToLower(t.Row(i).Text(column)), false
		}
	}
	return values
}

// holdsText reports whether a column of the query's table holds anything but numbers and gaps.
func (q query) holdsText(column string) bool {
	for row := range q.table.Len() {
		switch q.table.Value(row, column).(type) {
		case string, bool: // or a duration, which reads as text
			return q.table.Select(column).Describe().Value(0, "type") != "number"
		}
	}
	return false
}

// axisName returns the name of the axis for a column of numbers, with the unit of durations.
func (q query) axisName(column string) i18n.Phrase {
	for row := range q.table.Len() {
		cell := q.table.Value(row, column)
		if text, ok := cell.(string); ok {
			if _, err := time.ParseDuration(text); err == nil {
				return i18n.Phrasef("%s (seconds)", column)
			}
		}
		if cell != nil {
			break
		}
	}
	return i18n.Verbatim(column)
}

// withoutGaps returns the rows of the query's table that have a value in each of some columns.
func (q query) withoutGaps(columns ...string) *sim.Table {
	columns = slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return name == "" })
	q.table.Select(columns...) // refuses a wrong name, even with no rows
	return q.table.Filter(func(r sim.Row) bool { return !slices.ContainsFunc(columns, r.IsGap) })
}

// gapNotes says how many rows have a gap in any of some columns, if any has.
func (q query) gapNotes(columns ...string) []i18n.Phrase {
	if gaps := q.table.Len() - q.withoutGaps(columns...).Len(); gaps > 0 {
		return []i18n.Phrase{i18n.Phrasef("Rows with a gap, which is not drawn: %d of %d.", gaps, q.table.Len())}
	}
	return nil
}
