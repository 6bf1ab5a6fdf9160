package sim

import (
	"fmt"
	"html"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// How much of a table is shown. Files always get all of it.
const (
	maxShownRows   = 30
	shownAtEachEnd = 10
	maxShownDigits = 40
	shownPrecision = 6 // significant digits of a fraction
)

// String returns the table as aligned text, shortened in the middle if long.
func (t *Table) String() string {
	rows, note := t.shown()
	rows = slices.Insert(rows, 0, t.Columns())
	for _, row := range rows {
		for c, cell := range row {
			if strings.ContainsFunc(cell, unicode.IsControl) {
				row[c] = strconv.Quote(cell)
			}
		}
	}
	numeric := t.numericColumns()
	grid := text.Grid(rows, "  ", func(c int) bool { return numeric[c] })
	if note != "" {
		grid += "\n" + note
	}
	return grid
}

// HTML returns the table as an HTML element, shortened in the middle if long.
func (t *Table) HTML() string {
	var b strings.Builder
	numeric := t.numericColumns()
	writeRow := func(tag string, row []string) {
		b.WriteString("<tr>")
		for c, cell := range row {
			align := "left"
			if numeric[c] {
				align = "right"
			}
			// MathJax would take text between dollar signs for a formula.
			cell = strings.ReplaceAll(html.EscapeString(cell), "$", "<span>$</span>")
			fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, strings.ReplaceAll(cell, "\n", "<br>"))
		}
		b.WriteString("</tr>\n")
	}
	rows, note := t.shown()
	b.WriteString("<table>\n")
	if note != "" {
		fmt.Fprintf(&b, "<caption style=\"caption-side:bottom\">%s</caption>\n", note)
	}
	b.WriteString("<thead>\n")
	writeRow("th", t.columns)
	b.WriteString("</thead>\n<tbody>\n")
	for _, row := range rows {
		writeRow("td", row)
	}
	b.WriteString("</tbody>\n</table>")
	return b.String()
}

// Strings returns the names of the columns and then the rows, as they are shown:
// with long numbers shortened, and with a row of "…" for the middle of a long table.
func (t *Table) Strings() [][]string {
	rows, _ := t.shown()
	return slices.Insert(rows, 0, t.Columns())
}

// shown returns the text of the rows to show, and a note if some are left out.
func (t *Table) shown() (rows [][]string, note string) {
	show := func(part [][]any) {
		for _, values := range part {
			row := make([]string, len(values))
			for c, v := range values {
				row[c] = showValue(v)
			}
			rows = append(rows, row)
		}
	}
	if len(t.rows) <= maxShownRows {
		show(t.rows)
		return rows, ""
	}
	show(t.rows[:shownAtEachEnd])
	rows = append(rows, slices.Repeat([]string{"…"}, len(t.columns)))
	show(t.rows[len(t.rows)-shownAtEachEnd:])
	return rows, fmt.Sprintf("%d rows, %d not shown", len(t.rows), len(t.rows)-2*shownAtEachEnd)
}

func (t *Table) numericColumns() []bool {
	numeric := make([]bool, len(t.columns))
	for c := range numeric {
		numeric[c] = !slices.ContainsFunc(t.rows, func(row []any) bool { return rank(row[c]) == rankText })
	}
	return numeric
}

// showValue is formatValue with long numbers shortened.
func showValue(v any) string {
	switch n := v.(type) {
	case *big.Int:
		return text.Shorten(n.String(), maxShownDigits)
	case float64:
		if size := math.Abs(n); size >= 1e5 && size < 1e15 {
			return formatValue(math.Round(n*10) / 10)
		}
		return strconv.FormatFloat(n, 'g', shownPrecision, 64)
	}
	return formatValue(v)
}

// formatValue returns the whole text of a value.
func formatValue(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case *big.Int:
		if v.IsInt64() {
			return strconv.FormatInt(v.Int64(), 10)
		}
	case float64:
		if size := math.Abs(v); size >= 1e-6 && size < 1e21 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	return fmt.Sprint(v)
}
