package board

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
)

const (
	water      scene.Color = 0xe9f3faff_1d2a39ff // an empty cell
	rock       scene.Color = 0xcfd6dfff_39424fff // a wall under an icon
	solidRock  scene.Color = 0x8b97a8ff_6b7789ff // a wall by itself
	sharkColor scene.Color = 0x22324aff_dfe7f2ff
	waveTint   scene.Color = 0xf5dcebff_47304aff
	waveInk    scene.Color = 0xa8477dff_e9a6cbff
	shadow     scene.Color = 0x0072b24d_56b4e959 // of an arrow
)

// hue returns a tile's colour at full strength, dark enough to write on.
func hue(c sim.Color) scene.Color {
	switch c {
	case sim.Red:
		return 0xc85500ff_ff8a47ff
	case sim.Green:
		return 0x00875fff_2ec99cff
	case sim.Purple:
		return 0x8a56acff_c39be0ff
	case sim.Yellow:
		return 0xc99700ff_f0d442ff
	case sim.Gray:
		return 0x67778cff_9ea9b8ff
	}
	return scene.Blue
}

// strength returns how much of its hue a cell takes, from 0 to 1. It comes in
// a few steps, so that the frames of a film share their shapes and colours.
func strength(t *sim.Tile) float64 {
	const steps, unshaded = 24, 0.55
	switch {
	case t.Shade > 0:
		return math.Ceil(min(t.Shade, 1)*steps) / steps
	case t.Color != 0 && !takesColor(t.Icon):
		return unshaded
	}
	return 0
}

// background returns the colour of a cell, or zero for that of an empty one.
// None is too strong for scene.Ink to be read on it.
func background(t *sim.Tile) scene.Color {
	switch s := strength(t); {
	case t.Wall && t.Icon != 0:
		return rock
	case t.Wall:
		return solidRock
	case s > 0 && takesColor(t.Icon):
		return scene.Mix(water, scene.Blue, 0.08+0.57*s)
	case s > 0:
		return scene.Mix(water, hue(t.Color), 0.08+0.57*s)
	case t.Waves > 0:
		return waveTint
	}
	return 0
}

// patch returns the one colour that stands for a cell too small to draw in. A
// bitmap has no dark form, so a shade is made by letting the water through.
func patch(t *sim.Tile) scene.Color {
	switch s := strength(t); {
	case takesColor(t.Icon):
		return iconColor(t)
	case t.Wall:
		return solidRock
	case s > 0:
		return hue(t.Color).Fade(0.1 + 0.9*s)
	case t.Waves > 0:
		return waveInk
	case t.Icon == 0 && len(t.Arrows) > 0:
		return scene.Blue
	}
	return 0
}
