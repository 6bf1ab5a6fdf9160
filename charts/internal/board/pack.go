package board

// This file lays out the frames of a watched run. Each variable gets one place for the whole
// film, as large as it ever needs, and small ones go beside large ones.

import (
	"cmp"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A place is where one panel of every sheet goes, under its caption.
type place struct {
	at            scene.Point
	width, height float64
	drawn         []*scene.Scene // by sheet
	// borrowed says that those were drawn for a wider layout, and are only to shrink.
	borrowed bool
}

const captionHeight, rowGap = 20, 10

func captionFont() scene.Font { return scene.Font{Size: 13, Bold: true} }

// packedWidth is the width that suits a panel among others. A grid leaves them some room.
func packedWidth(p Panel) float64 {
	const halfSheet, shrinking = 336, 0.72
	if p.Bounds.Cells() == 0 {
		return p.width
	}
	return math.Floor(min(p.width, max(halfSheet, shrinking*p.width)))
}

// drawPacked is [drawAll] for packed sheets.
func drawPacked(sheets []Sheet, maxWidth float64, wider []drawnSheet) []drawnSheet {
	const top = 12
	right, bottom := float64(minSheetWidth-margin), 0.0
	var places []place
	for i := range sheets[0].Panels {
		p := findPlace(sheets, i, places, top, maxWidth-margin)
		if p.borrowed = i == 0 && wider != nil && !slices.ContainsFunc(sheets, func(s Sheet) bool { return s.Panels[0].Bounds.Cells() == 0 && s.Panels[0].width > p.width }); p.borrowed {
			p.drawn = lists.Map(wider, func(s drawnSheet) *scene.Scene { return s.first })
		} else {
			p.drawn = lists.Map(sheets, func(s Sheet) *scene.Scene {
				return s.Panels[i].draw(min(p.width, packedWidth(s.Panels[i])), s.Panels[i].Paths)
			})
		}
		for _, d := range p.drawn {
			p.height = max(p.height, captionHeight+d.Height*min(p.width/d.Width, 1))
		}
		places, right, bottom = append(places, p), max(right, p.at.X+p.width), max(bottom, p.at.Y+p.height)
	}
	width := min(right+margin, maxWidth)
	return lists.Of(len(sheets), func(n int) drawnSheet {
		s := drawnSheet{Scene: &scene.Scene{Width: math.Ceil(width)}}
		for i, p := range places {
			at, part := p.at.Add(0, captionHeight), p.drawn[n]
			s.Add(scene.Text{At: p.at.Add(1, 8), Text: captionFont().Truncate(sheets[n].Panels[i].Caption, p.width), Font: captionFont(), Color: scene.Ink})
			if p.borrowed {
				s.Add(scene.Copy{Part: part, Original: wider[n].firstAt, At: at, Scale: min(p.width/part.Width, 1)})
			} else if s.Place(part, at, 1); i == 0 {
				s.first, s.firstAt = part, at
			}
		}
		sheets[n].finish(s.Scene, bottom+rowGap)
		return s
	})
}

// findPlace returns the highest place for panel i of the sheets, and then the one farthest left.
func findPlace(sheets []Sheet, i int, taken []place, top, right float64) place {
	var natural, least float64
	for _, s := range sheets {
		p, caption := s.Panels[i], math.Ceil(1.1*captionFont().Width(s.Panels[i].Caption))
		if natural, least = max(natural, packedWidth(p), caption), max(least, caption, min(p.minWidth, packedWidth(p))); p.Bounds.Cells() > 0 {
			least = max(least, packedWidth(p))
		}
	}
	least = min(least, right-margin)
	lefts := append([]float64{margin}, lists.Map(taken, func(p place) float64 { return p.at.X + p.width + gutter })...)
	var choices []place
	for _, x := range lefts {
		if x+least > right {
			continue
		}
		choice := place{at: scene.Pt(x, top), width: min(natural, right-x)}
		for _, p := range taken {
			if p.at.X < x+choice.width+gutter && x < p.at.X+p.width+gutter {
				choice.at.Y = max(choice.at.Y, p.at.Y+p.height+rowGap)
			}
		}
		choices = append(choices, choice)
	}
	return slices.MinFunc(choices, func(a, b place) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X, b.at.X)) })
}
