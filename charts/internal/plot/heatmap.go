package plot

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Heatmap colours a tile for each number of a slice of rows.
func Heatmap(rows any) *Chart {
	grid := reflect.ValueOf(rows)
	if _, isTable := rows.(*sim.Table); isTable {
		Refuse("Heatmap", "got a table, want a slice of rows of numbers; HeatmapOf takes a table")
	} else if !isList(grid) {
		Refuse("Heatmap", "got %T, want a slice of rows of numbers", rows)
	}
	p, width := newTiles("Heatmap"), 0
	for y := range grid.Len() {
		row := readValues("Heatmap", grid.Index(y).Interface())
		width = max(width, len(row))
		checkMarks("Heatmap", width*grid.Len())
		for x, v := range row {
			p.addTile(x, y, v, nil)
		}
	}
	p.labels = countFrom(1, width)
	p.addRows(part{}, countFrom(1, grid.Len()))
	return newChart(p)
}

// HeatmapOf colours tiles by two or three columns of a table, or by all of a pivot.
func HeatmapOf(table *sim.Table, columns ...string) *Chart {
	q := query{function: "HeatmapOf", table: table, build: query.pivotTiles}
	switch len(columns) {
	case 0:
	case 2, 3:
		q.x, q.ys, q.build = columns[0], columns[1:], query.groupTiles
	default:
		Refuse(q.function, "got the columns %q, want x, y and the values; x and y, to count rows; or none, for a table from Pivot", columns)
	}
	return newTableChart(q)
}

func newTiles(function string) *plot {
	return &plot{function: function, shape: tiles, labels: []string{}, traces: []trace{{extra: make([][]value, 1)}}}
}

func (p *plot) addTile(x, y int, v value, remark i18n.Phrase) {
	if t := &p.traces[0]; !v.missing() {
		t.xs, t.ys = append(t.xs, floatValue(float64(x))), append(t.ys, floatValue(float64(y)))
		t.extra[0], t.remarks = append(t.extra[0], v), append(t.remarks, remark)
	}
}

// addRows adds a block of rows for a part, and returns the index of its first.
func (p *plot) addRows(of part, labels []string) (first int) {
	first = len(p.rows)
	for _, label := range labels {
		row := i18n.Verbatim(label)
		if of.name != nil {
			row = func(lang i18n.Lang) string { return of.name(lang) + " · " + label }
		}
		p.rows = append(p.rows, row)
	}
	checkMarks(p.function, len(p.labels)*len(p.rows))
	return first
}

// groupTiles builds a heatmap with a tile for each pair of x and ys[0].
func (q query) groupTiles() *plot {
	p, y := newTiles(q.function), q.ys[0]
	rows := q.withoutGaps(q.x, y)
	across, down := q.categoriesOf(rows, q.x), q.categoriesOf(rows, y)
	p.xName, p.yName, p.labels, p.calendar = i18n.Verbatim(q.x), i18n.Verbatim(y), across.labels, across.calendar
	parts, name := q.parts(rows), phrase("Count")
	means := len(q.ys) == 2 && slices.ContainsFunc(parts, func(p part) bool { return p.rows.GroupBy(q.x, y).Len() < p.rows.Len() })
	if len(q.ys) == 2 {
		if name = q.axisName(q.ys[1]); means {
			name = i18n.Phrasef("mean %s", name)
		}
	}
	for _, part := range parts {
		first := p.addRows(part, down.labels)
		// Each row of t is a tile, and columns name its x, its y and its value.
		t, columns, remarks := part.rows, slices.Concat([]string{q.x}, q.ys), make([]i18n.Phrase, part.rows.Len())
		if means {
			t = t.GroupBy(q.x, y).Summary(q.ys[1])
			columns, remarks = append(t.Columns()[:2], "mean"), sampleSizes(t)
		} else if len(q.ys) == 1 {
			t = t.GroupBy(q.x, y).Count()
			columns = t.Columns()
		}
		xs, ys := across.of(t, columns[0]), down.of(t, columns[1])
		for i, v := range q.numbers(t, columns[2]) {
			p.addTile(int(xs[i].float), first+int(ys[i].float), v, remarks[i])
		}
	}
	p.traces[0].label = name
	p.notes = slices.Concat([]i18n.Phrase{i18n.Phrasef("Colour: %s.", name)}, across.notes, down.notes, q.gapNotes(append([]string{q.x}, q.ys...)...))
	return p
}

// pivotTiles builds a heatmap with the rows and the columns of a table. Apart
// from that of By, the first column names the rows.
func (q query) pivotTiles() *plot {
	p := newTiles(q.function)
	columns := slices.DeleteFunc(q.table.Columns(), func(name string) bool { return name == q.by })
	if len(columns) < 2 {
		Refuse(q.function, "the table has the columns %q, and needs one to name the rows and one or more of numbers", columns)
	}
	p.yName, p.labels = i18n.Verbatim(columns[0]), columns[1:]
	if across, values := q.pivotOf(p.labels); across != "" {
		p.xName, p.traces[0].label, p.notes = i18n.Verbatim(across), i18n.Verbatim(values), []i18n.Phrase{i18n.Phrasef("Colour: %s.", values)}
	}
	for _, part := range q.parts(q.table) {
		first := p.addRows(part, part.rows.Texts(columns[0]))
		for x, column := range p.labels {
			for y, v := range q.numbers(part.rows, column) {
				p.addTile(x, first+y, v, nil)
			}
		}
	}
	return p
}

// pivotOf returns what Pivot made some columns from, if that is the same for all.
func (q query) pivotOf(columns []string) (across, values string) {
	across, values = q.table.PivotOf(columns[0])
	for _, column := range columns[1:] {
		if a, v := q.table.PivotOf(column); a != across || v != values {
			return "", ""
		}
	}
	return across, values
}
