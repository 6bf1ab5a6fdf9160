package scene

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

func TestWrap(t *testing.T) {
	font := Font{Size: 10}
	got := font.Wrap("상어 물고기냄새복제\nab", 41)
	if want := []string{"상어", "물고기냄", "새복제", "ab"}; !slices.Equal(got, want) {
		t.Errorf("lines = %q, want %q", got, want)
	}
	if got := font.Truncate("물고기냄새", 41); got != "물고기…" {
		t.Errorf("truncated to %q", got)
	}
}

func TestParseColor(t *testing.T) {
	for css, want := range map[string]string{
		"red": "#ff0000", "#0aF": "#00aaff", "#12345678": "#12345678", "rgba(1, 2, 3, 0.5)": "#01020380",
		"#12345": "", "hsl(1,2,3)": "", "": "",
	} {
		c, ok := ParseColor(css)
		if got, _ := c.CSS(); ok != (want != "") || ok && got != want {
			t.Errorf("ParseColor(%q) = %s, %v; want %q", css, got, ok, want)
		}
	}
}

// A GIF holds only what changes, so its frames must add up to the pictures.
func TestGIFFramesAddUp(t *testing.T) {
	var frames []*Scene
	for i := range 3 {
		s := &Scene{Width: 120, Height: 80}
		s.Add(Rect{X: 40 * float64(i), W: 40, H: 40, Style: Fill(Blue)})
		frames = append(frames, s)
	}
	var r Rasterizer
	defer r.Close()
	file, err := r.GIF(frames, time.Second)
	testenv.Must(t, err)
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	testenv.Must(t, err)
	screen := image.NewNRGBA(animation.Image[0].Rect)
	for i, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for square := range 3 {
			want := map[bool]color.NRGBA{true: Blue.NRGBA(), false: Paper.NRGBA()}[square == i]
			if got := screen.NRGBAAt(40*square+20, 20); got != want {
				t.Errorf("frame %d, square %d is %v, want %v", i, square, got, want)
			}
		}
	}
}
