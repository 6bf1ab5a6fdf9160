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

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/column"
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

// HTML returns the table as an HTML element, shortened in the middle if long. A
// table that leaves out rows, or digits of long numbers, has a link to download it whole.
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
	b.WriteString("<table class=\"sharkbook-table\">\n") // package nbpicture knows it by its class
	if note != "" || t.hasLongNumber() {
		fmt.Fprintf(&b, "<caption style=\"caption-side:bottom\">%s %s</caption>\n", note, t.downloadLink())
	}
	b.WriteString("<thead>\n")
	writeRow("th", t.names)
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
	show := func(from, to int) {
		for r := from; r < to; r++ {
			row := make([]string, len(t.columns))
			for i, c := range t.columns {
				row[i] = showValue(c.At(r))
			}
			rows = append(rows, row)
		}
	}
	if t.len <= maxShownRows {
		show(0, t.len)
		return rows, ""
	}
	show(0, shownAtEachEnd)
	rows = append(rows, slices.Repeat([]string{"…"}, len(t.columns)))
	show(t.len-shownAtEachEnd, t.len)
	return rows, i18n.Sprintf("%d rows, %d not shown", t.len, t.len-2*shownAtEachEnd)
}

// hasLongNumber reports whether any number has more digits than are shown of an integer.
func (t *Table) hasLongNumber() bool {
	for _, c := range t.columns {
		for row := range t.len {
			if !c.ReadsAsText(row) && len(c.Text(row)) > maxShownDigits {
				return true
			}
		}
	}
	return false
}

func (t *Table) numericColumns() []bool {
	numeric := make([]bool, len(t.columns))
	for i, c := range t.columns {
		numeric[i] = !c.Holds(column.Text)
	}
	return numeric
}

// showValue is [column.Format] with long numbers shortened.
func showValue(v any) string {
	switch n := v.(type) {
	case *big.Int:
		return text.Shorten(n.String(), maxShownDigits)
	case column.Decimal:
		if len(n.Text) > maxShownDigits || strings.Contains(n.Text, "e") {
			return n.Size.Text('g', shownPrecision)
		}
	case float64:
		if size := math.Abs(n); size >= 1e5 && size < column.ExactFloats {
			return column.Format(math.Round(n*10) / 10)
		}
		return strconv.FormatFloat(n, 'g', shownPrecision, 64)
	}
	return column.Format(v)
}
