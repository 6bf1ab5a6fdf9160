package board

import (
	"math"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// The most lines of a listing that are drawn, and the height of each.
const listedLines, linePitch = 9, 18

// ListingWindow returns the range of the lines that are drawn around a lit one. It moves by
// several lines at a time, so that a loop's lines stay where they are.
func ListingWindow(lines, lit int) (first, end int) {
	const leap, above = 5, 2
	first = max(min(lit/leap*leap-above, lines-listedLines), 0)
	return first, min(first+listedLines, lines)
}

// ListingHeight returns how much a listing of so many lines adds to a picture.
func ListingHeight(lines int) int { return min(lines, listedLines)*linePitch + margin + 8 }

// AppendListing draws code under a picture, which it may widen, with one line lit unless that is -1.
func AppendListing(s *scene.Scene, lines []string, lit int, maxWidth float64) {
	const padding, spaceWidth, tabWidth = 10, 5, 20
	font := scene.Font{Size: 13}
	split := func(line string) (indent float64, code string) {
		code = strings.TrimLeft(line, " \t")
		blank := line[:len(line)-len(code)]
		tabs := strings.Count(blank, "\t")
		return min(float64(tabs*tabWidth+(len(blank)-tabs)*spaceWidth), maxWidth/3), strings.ReplaceAll(code, "\t", " ")
	}
	for _, line := range lines {
		indent, code := split(line)
		s.Width = max(s.Width, min(math.Ceil(indent+font.Width(code))+2*(margin+padding)+1, maxWidth))
	}
	top, width := math.Ceil(s.Height), s.Width-2*margin
	s.Height = top + float64(ListingHeight(len(lines)))
	s.Add(scene.Rect{X: margin, Y: top, W: width, H: s.Height - top - margin, Radius: 6, Style: scene.Fill(scene.Grid.Fade(0.5))})
	first, end := ListingWindow(len(lines), lit)
	for i := first; i < end; i++ {
		y := top + 4 + float64((i-first)*linePitch)
		if i == lit {
			s.Add(scene.Rect{X: margin, Y: y, W: width, H: linePitch, Style: scene.Fill(scene.Orange.Fade(0.25))},
				scene.Rect{X: margin, Y: y, W: 3, H: linePitch, Style: scene.Fill(scene.Orange)})
		}
		indent, code := split(lines[i])
		s.Add(scene.Text{At: scene.Pt(margin+padding+indent, y+linePitch/2), Text: font.Truncate(code, width-2*padding-indent), Font: font, Color: scene.Ink})
	}
}

// CallsHeight is how much the calls in progress add to a picture.
const CallsHeight = linePitch + 8

// AppendCalls writes the calls in progress, if any are given, under each picture. It widens all alike.
func AppendCalls(pictures []*scene.Scene, calls []string, maxWidth float64) {
	font, width := scene.Font{Size: 13}, pictures[0].Width
	for _, text := range calls {
		width = max(width, min(math.Ceil(1.1*font.Width(text))+2*margin, maxWidth))
	}
	for n, text := range calls {
		s := pictures[n]
		top := math.Ceil(s.Height)
		s.Width, s.Height = width, top+CallsHeight
		s.Add(scene.Text{At: scene.Pt(margin, top+linePitch/2), Text: endOf(text, font, width-2*margin), Font: font, Color: scene.Muted})
	}
}

// endOf returns as much of the end of a text as fits a width.
func endOf(text string, font scene.Font, width float64) string {
	for letters := []rune(text); len(letters) > 1 && 1.05*font.Width(text) > width; {
		letters = letters[max(len(letters)/20, 1):]
		text = "…" + string(letters)
	}
	return text
}
