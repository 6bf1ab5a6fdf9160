package scene

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A Color has one value for light pages and one for dark, each as 0xRRGGBBAA.
// The zero Color is no colour.
type Color uint64

// The colours that all pictures share.
const (
	Paper Color = 0xffffffff_161b22ff
	Ink   Color = 0x1f2733ff_e6eaf0ff
	Muted Color = 0x5b6675ff_9ea9b8ff
	Rule  Color = 0xa9b2bfff_586374ff // axes
	Grid  Color = 0xe6eaf0ff_29313dff
	White Color = 0xffffffff_ffffffff
	Black Color = 0x1f2733ff_1f2733ff
)

// The hues of Okabe and Ito's palette, which stay apart under the common
// kinds of colour blindness. The dark values are lightened for contrast.
const (
	Blue       Color = 0x0072b2ff_56b4e9ff
	Vermillion Color = 0xd55e00ff_ff8a47ff
	Green      Color = 0x009e73ff_2ec99cff
	Purple     Color = 0xcc79a7ff_e296c0ff
	Orange     Color = 0xe69f00ff_f0d442ff
	Sky        Color = 0x56b4e9ff_3d7fd6ff
)

// Palette returns the colours that the series of a chart take in turn.
func Palette() []Color { return []Color{Blue, Vermillion, Green, Purple, Orange, Sky, Muted} }

// Ramp returns the colours of a scale from low to high. They darken steadily,
// so the order survives grey print.
func Ramp() []Color {
	return []Color{fixed(0xf1f8d5ff), fixed(0xa6dcb8ff), fixed(0x43b3c2ff), fixed(0x2674b3ff), fixed(0x1d3482ff)}
}

// Spectrum returns the colours along which many series in order are spread.
// Each shows on a light page and on a dark one.
func Spectrum() []Color {
	return []Color{fixed(0x6f5bd6ff), fixed(0x1f86d6ff), fixed(0x14a89aff), fixed(0x72b234ff), fixed(0xe6a700ff), fixed(0xe2552dff), fixed(0xc2338fff)}
}

func fixed(rgba uint32) Color { return Color(rgba)<<32 | Color(rgba) }

func (c Color) light() uint32 { return uint32(c >> 32) }
func (c Color) dark() uint32  { return uint32(c) }

// NRGBA returns the colour for a light page.
func (c Color) NRGBA() color.NRGBA {
	v := c.light()
	return color.NRGBA{uint8(v >> 24), uint8(v >> 16), uint8(v >> 8), uint8(v)}
}

// CSS returns the colour as CSS writes it, for a light page and for a dark one.
func (c Color) CSS() (light, dark string) { return "#" + hex(c.light()), "#" + hex(c.dark()) }

func hex(rgba uint32) string {
	if uint8(rgba) == 0xff {
		return fmt.Sprintf("%06x", rgba>>8)
	}
	return fmt.Sprintf("%08x", rgba)
}

// Fade returns c with its opacity multiplied by a factor from 0 to 1.
func (c Color) Fade(factor float64) Color { return Mix(c&^0xff_000000ff, c, factor) }

// Mix returns the colour a fraction t of the way from a to b.
func Mix(a, b Color, t float64) Color {
	t = min(max(t, 0), 1)
	var c Color
	for shift := 0; shift < 64; shift += 8 {
		from, to := float64(uint8(a>>shift)), float64(uint8(b>>shift))
		c |= Color(math.Round(from+(to-from)*t)) << shift
	}
	return c
}

// Along returns the colour a fraction t of the way along a ramp.
func Along(ramp []Color, t float64) Color {
	at := min(max(t, 0), 1) * float64(len(ramp)-1)
	i := int(at)
	return Mix(ramp[i], ramp[min(i+1, len(ramp)-1)], at-float64(i))
}

// Contrast returns black or white, whichever reads better on c.
func (c Color) Contrast() Color {
	pick := func(v uint32) Color {
		if 299*(v>>24)+587*(v>>16&0xff)+114*(v>>8&0xff) > 135_000 {
			return Color(Black.light())
		}
		return Color(White.light())
	}
	return pick(c.light())<<32 | pick(c.dark())
}

// ParseColor reads a CSS colour: a name, #hex, rgb(), rgba(), hsl() or hsla().
func ParseColor(css string) (Color, bool) {
	css = strings.ToLower(strings.ReplaceAll(css, " ", ""))
	if css == "transparent" {
		return 0, true
	}
	if c, ok := colornames.Map[css]; ok {
		css = fmt.Sprintf("rgb(%d,%d,%d)", c.R, c.G, c.B)
	}
	if digits, ok := strings.CutPrefix(css, "#"); ok {
		return parseHex(digits)
	}
	_, arguments, _ := strings.Cut(css, "(")
	if strings.HasPrefix(css, "hsl") {
		return parseHSL(arguments)
	}
	var r, g, b uint8
	opacity := 1.0
	if n, _ := fmt.Sscanf(arguments, "%d,%d,%d,%f", &r, &g, &b, &opacity); n < 3 || !strings.HasPrefix(css, "rgb") {
		return 0, false
	}
	return fixed(uint32(r)<<24 | uint32(g)<<16 | uint32(b)<<8 | 0xff).Fade(opacity), true
}

func parseHex(digits string) (Color, bool) {
	if len(digits) <= 4 {
		var doubled []rune
		for _, d := range digits {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	return fixed(uint32(v)), err == nil && len(digits) == 8
}

// parseHSL reads arguments such as "120,100%,40%", by the formula of CSS Color 4.
func parseHSL(arguments string) (Color, bool) {
	var hue, saturation, lightness float64
	opacity := 1.0
	if n, _ := fmt.Sscanf(arguments, "%f,%f%%,%f%%,%f", &hue, &saturation, &lightness, &opacity); n < 3 {
		return 0, false
	}
	saturation, lightness = min(max(saturation/100, 0), 1), min(max(lightness/100, 0), 1)
	channel := func(offset float64) uint32 {
		k := math.Mod(offset+12+math.Mod(hue, 360)/30, 12)
		return uint32(math.Round(255 * (lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1)))))
	}
	return fixed(channel(0)<<24 | channel(8)<<16 | channel(4)<<8 | 0xff).Fade(opacity), true
}
