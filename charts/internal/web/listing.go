package web

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Listing is code, with one of its lines lit in each frame of a film.
type Listing struct {
	Lines []string
	Lit   []int // by frame; -1 for none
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
	return Listing{l.Lines[first:end], []int{l.Lit[0] - first}}
}

// element returns the listing as HTML. It is apart from the picture, and says how much of the
// bottom of the GIF it takes, so that package export can remove it with a cell's input.
func (l Listing) element() string {
	if l.Lines == nil {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<style>%s</style><ol class="sharkbook-listing" data-gif-height="%d" data-lit="%s">`,
		asset("listing.css"), board.ListingHeight(len(l.Lines)), lists.Join(l.Lit, " ", strconv.Itoa))
	for i, line := range l.Lines {
		current := ""
		if i == l.Lit[0] {
			current = ` aria-current="step"`
		}
		fmt.Fprintf(&b, "<li%s>%s</li>", current, html.EscapeString(line))
	}
	return b.String() + "</ol>"
}
