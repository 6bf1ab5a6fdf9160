package board

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Draw returns the pictures of sheets, which may be the frames of an animation: all are of one
// size, at most maxWidth wide, and have their panels at one height.
func Draw(sheets []Sheet, maxWidth float64) []*scene.Scene {
	return scenesOf(drawAll(sheets, maxWidth, nil))
}

// DrawBoth is like [Draw] for two widths. The narrow pictures are nil if the wide ones can
// shrink that far and still be read.
func DrawBoth(sheets []Sheet, wideWidth, narrowWidth float64) (wide, narrow []*scene.Scene) {
	const mostShrinking = 1.1
	drawn := drawAll(sheets, wideWidth, nil)
	wide = scenesOf(drawn)
	if wide[0].Width <= mostShrinking*narrowWidth && !slices.ContainsFunc(sheets, Sheet.reflows) {
		return wide, make([]*scene.Scene, len(sheets))
	}
	return wide, scenesOf(drawAll(sheets, narrowWidth, drawn))
}

// drawAll draws sheets. wider is nil, or the same sheets at a greater width.
func drawAll(sheets []Sheet, maxWidth float64, wider []drawnSheet) []drawnSheet {
	if sheets[0].Packed {
		return drawPacked(sheets, maxWidth, wider)
	}
	top := slices.Max(lists.Map(sheets, func(s Sheet) float64 { return s.top(maxWidth) }))
	return lists.Of(len(sheets), func(i int) drawnSheet {
		if wider == nil || sheets[i].reflows() {
			return sheets[i].draw(maxWidth, top, nil)
		}
		return sheets[i].draw(maxWidth, top, &wider[i])
	})
}

func scenesOf(sheets []drawnSheet) []*scene.Scene {
	scenes := lists.Map(sheets, func(s drawnSheet) *scene.Scene { return s.Scene })
	scene.Equalize(scenes)
	return scenes
}
