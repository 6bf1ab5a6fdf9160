package prose

// Velog keeps a short list of HTML's tags and attributes, and drops the rest without
// their meaning: 10<sup>6</sup> would read 106. This file finds stand-ins for them.

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// maxSpan is the most columns or rows that a cell of a table is taken to span.
const maxSpan = 100

var (
	tagName       = text.LazyRegexp(`^<(/?)([a-zA-Z][a-zA-Z0-9]*)`)
	spanAttribute = text.LazyRegexp(`(?i)\s(col|row)span\s*=\s*["']?\d+["']?`)
	// Velog embeds only pages from a few hosts. Anything else becomes a link.
	embedding     = text.LazyRegexp(`(?is)^<(video|audio|source|embed|object|iframe)\b.*\s(src|data)\s*=`)
	embeddable    = text.LazyRegexp(`(?is)^<iframe\b.*//(www\.youtube\.com|codesandbox\.io|codepen\.io)/`)
	scriptElement = text.LazyRegexp(`(?i)<(sup|sub)>([^<]+)</su[pb]>`)
)

// standIn returns what opens and closes the stand-in for an element, or false if it needs none.
func standIn(element string) (open, end string, ok bool) {
	styled := func(style string) (string, string, bool) { return `<span style="` + style + `">`, "</span>", true }
	switch element {
	case "sup":
		return styled("vertical-align:super")
	case "sub":
		return styled("vertical-align:sub")
	case "u", "ins":
		return styled("border-style:solid;border-width:0 0 1px")
	case "mark":
		return styled("background-color:#ffff00;color:#000000")
	case "s":
		return "<del>", "</del>", true
	case "kbd", "samp", "tt":
		return "<code>", "</code>", true
	case "var", "cite", "dfn":
		return "<em>", "</em>", true
	case "q":
		return "<span>“", "”</span>", true
	case "summary", "dt":
		return "<div><b>", "</b></div>", true
	case "tfoot":
		return "<tbody>", "</tbody>", true
	case "details", "dl", "dd", "center", "figure", "figcaption", "section", "article", "aside", "header", "footer", "nav", "address":
		return "<div>", "</div>", true
	}
	return "", "", false
}

// asScript returns a sup or sub element in raised or lowered characters, or false
// if Unicode lacks any of them.
func asScript(element string) (string, bool) {
	m := scriptElement().FindStringSubmatch(element)
	if m == nil || m[0] != element {
		return "", false
	}
	plain, moved := []rune("0123456789+-−=()ni"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ")
	if strings.EqualFold(m[1], "sub") {
		plain, moved = []rune("0123456789+-−=()aehijklmnoprstuvx"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
	}
	text := []rune(html.UnescapeString(m[2]))
	for i, r := range text {
		at := slices.Index(plain, r)
		if at < 0 {
			return "", false
		}
		text[i] = moved[at]
	}
	return string(text), true
}

// velogTags translates the HTML of one document, which may come in pieces.
type velogTags struct {
	tables []*tableGrid // that are open
}

// A tableGrid follows the cells of a table. Velog drops colspan and rowspan, so empty
// cells must take the places that those covered.
type tableGrid struct {
	column int
	// covered holds, for each column, how many rows from the present one on are taken.
	covered []int
}

func (t *velogTags) translate(markup string) string {
	markup = scriptElement().ReplaceAllStringFunc(markup, func(element string) string {
		script, _ := asScript(element)
		return cmp.Or(script, element)
	})
	return tagOrOpaque().ReplaceAllStringFunc(markup, func(tag string) string {
		m := tagName().FindStringSubmatch(tag)
		if m == nil {
			return tag
		}
		closes, name := m[1] != "", strings.ToLower(m[2])
		switch open, end, ok := standIn(name); {
		case ok && closes:
			return end
		case ok && attributeOf(tag, "id") != "":
			return strings.Replace(open, ">", ` id="`+html.EscapeString(attributeOf(tag, "id"))+`">`, 1)
		case ok:
			return open
		case !closes && embedding().MatchString(tag) && !embeddable().MatchString(tag):
			address := html.EscapeString(cmp.Or(attributeOf(tag, "src"), attributeOf(tag, "data")))
			return `<a href="` + address + `">` + address + "</a>"
		case name == "font" && closes:
			return "</span>"
		case name == "font":
			return `<span style="color:` + html.EscapeString(attributeOf(tag, "color")) + `">`
		}
		return t.fillBefore(tag, name, closes) + spanAttribute().ReplaceAllString(tag, "")
	})
}

// fillBefore returns the empty cells that belong before a tag.
func (t *velogTags) fillBefore(tag, name string, closes bool) string {
	if name == "table" && !closes {
		t.tables = append(t.tables, &tableGrid{})
	}
	if len(t.tables) == 0 {
		return ""
	}
	grid := t.tables[len(t.tables)-1]
	switch {
	case name == "table" && closes:
		t.tables = t.tables[:len(t.tables)-1]
	case name == "tr" && closes:
		return grid.fill()
	case name == "tr":
		grid.column = 0
		for i := range grid.covered {
			grid.covered[i]--
		}
	case (name == "td" || name == "th") && !closes:
		filler := grid.fill()
		for i := range spanOf(tag, "colspan") {
			if grid.column+i == len(grid.covered) {
				grid.covered = append(grid.covered, 0)
			}
			grid.covered[grid.column+i] = spanOf(tag, "rowspan")
		}
		grid.column++
		return filler
	}
	return ""
}

// fill returns cells for the covered places up to the next free one.
func (g *tableGrid) fill() string {
	from := g.column
	for g.column < len(g.covered) && g.covered[g.column] > 0 {
		g.column++
	}
	return strings.Repeat("<td></td>", g.column-from)
}

func spanOf(tag, name string) int {
	n, _ := strconv.Atoi(attributeOf(tag, name))
	return min(max(n, 1), maxSpan)
}

func attributeOf(tag, name string) string {
	for _, m := range attribute().FindAllStringSubmatch(tag, -1) {
		if strings.EqualFold(m[1], name) {
			return html.UnescapeString(strings.Trim(m[2], `"'`))
		}
	}
	return ""
}
