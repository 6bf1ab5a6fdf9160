// Package text lays out counts, lists and grids as plain text, and has the patterns
// that are compiled only when text is first matched.
package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Width returns the number of terminal columns that s takes.
func Width(s string) int { return uniseg.StringWidth(s) }

// Grid returns the rows as lines, with gap between the columns. A column is
// aligned to the left unless right reports true for it.
func Grid(rows [][]string, gap string, right func(column int) bool) string {
	var widths []int
	for _, row := range rows {
		for c, cell := range row {
			if c == len(widths) {
				widths = append(widths, 0)
			}
			widths[c] = max(widths[c], Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for c, cell := range row {
			padding := strings.Repeat(" ", widths[c]-Width(cell))
			if right(c) {
				cells[c] = padding + cell
			} else {
				cells[c] = cell + padding
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, gap), " ")
	}
	return strings.Join(lines, "\n")
}

// Printable quotes a text that would act on a terminal, or break a line.
func Printable(s string) string {
	if strings.ContainsFunc(s, unicode.IsControl) {
		return strconv.Quote(s)
	}
	return s
}

// Count returns n and a noun, which gains an s unless n is 1.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List spells out items with spaces between, the first dozen if there are more.
func List[T fmt.Stringer](items []T) i18n.Phrase {
	const maxListed = 12
	listed := lists.Join(items[:min(len(items), maxListed)], " ", T.String)
	if len(items) <= maxListed {
		return i18n.Verbatim(listed)
	}
	return func(lang i18n.Lang) string { return listed + " " + lang.Sprintf("and %d more", len(items)-maxListed) }
}

// LazyRegexp returns a function that gives the result of [regexp.MustCompile].
// Compiling every pattern as packages are initialised would slow the start of
// every command, and of every worker.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Capitalize returns s with its first letter in upper case.
func Capitalize(s string) string {
	for _, first := range s {
		return strings.ToUpper(string(first)) + s[len(string(first)):]
	}
	return s
}
