package web

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Listing is code, with one of its lines lit in each frame of a film, and the calls in progress there.
type Listing struct {
	Lines []string
	Lit   []int    // by frame; -1 for none
	Calls []string // by frame, or nil
}

func (l Listing) width() float64 {
	if l.Lines == nil {
		return 0
	}
	return Wide
}

// window returns the lines around that of the first frame.
func (l Listing) window() Listing {
	if l.Lines == nil {
		return l
	}
	first, end := board.ListingWindow(len(l.Lines), l.Lit[0])
	return Listing{l.Lines[first:end], []int{l.Lit[0] - first}, l.Calls}
}

// element returns the listing as HTML. The code and the calls are apart from the picture, and each
// says how much of the bottom of the GIF it takes, so that package export can remove them.
func (l Listing) element() string {
	if l.Lines == nil {
		return ""
	}
	code := "<style>" + asset("listing.css") + "</style>" + litList("sharkbook-listing", board.ListingHeight(len(l.Lines)), l.Lines, l.Lit)
	if l.Calls == nil {
		return code
	}
	calls := slices.Compact(slices.Sorted(slices.Values(l.Calls)))
	return code + litList("sharkbook-calls", board.CallsHeight, calls, lists.Map(l.Calls, func(text string) int { return slices.Index(calls, text) }))
}

// litList returns a list of which the player lights one line in each frame.
func litList(class string, gifHeight int, lines []string, lit []int) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<ol class="%s" data-gif-height="%d" data-lit="%s">`, class, gifHeight, lists.Join(lit, " ", strconv.Itoa))
	for i, line := range lines {
		current := ""
		if i == lit[0] {
			current = ` aria-current="step"`
		}
		fmt.Fprintf(&b, "<li%s>%s</li>", current, html.EscapeString(line))
	}
	return b.String() + "</ol>"
}
