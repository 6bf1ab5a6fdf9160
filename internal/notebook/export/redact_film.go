package export

// The film of a watched cell lists the code that ran, and under it the calls in progress. This
// file takes out both if the reader may not see a line of the code. It takes out the calls, which
// have their arguments, wherever a panic would show no variables.

import (
	"bytes"
	"html"
	"image/gif"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	// These match the lists under a player, and how much of the bottom of its GIF each takes.
	listing    = text.LazyRegexp(`<ol class="sharkbook-listing" data-gif-height="(\d+)"[^>]*>(.*?)</ol>`)
	calls      = text.LazyRegexp(`<ol class="sharkbook-calls" data-gif-height="(\d+)"[^>]*>.*?</ol>`)
	listedLine = text.LazyRegexp(`<li[^>]*>([^<]*)</li>`)
)

func (r redactor) data(d document.Data) document.Data {
	found := listing().FindSubmatch(d.Forms[display.MIMEHTML])
	switch {
	case found == nil:
		return d
	case slices.ContainsFunc(listedLine().FindAllSubmatch(found[2], -1), func(line [][]byte) bool {
		code := strings.TrimSpace(html.UnescapeString(string(line[1])))
		return code != "" && !r.shown.lines[code]
	}):
		return without(listing(), without(calls(), d))
	case !r.keepsValues:
		return without(calls(), d)
	}
	return d
}

// without returns a film without the list at its bottom, if a pattern matches that.
func without(list *regexp.Regexp, d document.Data) document.Data {
	found := list.FindSubmatch(d.Forms[display.MIMEHTML])
	if found == nil {
		return d
	}
	d.Forms = maps.Clone(d.Forms)
	d.Forms[display.MIMEHTML] = list.ReplaceAll(d.Forms[display.MIMEHTML], nil)
	d.Forms[display.MIMEText] = []byte(d.Alt) // The text quotes both lists.
	if animation := d.Forms[display.MIMEGIF]; animation != nil {
		height, _ := strconv.Atoi(string(found[1]))
		if d.Forms[display.MIMEGIF] = withoutBottom(animation, height); d.Forms[display.MIMEGIF] == nil {
			delete(d.Forms, display.MIMEGIF)
		}
	}
	return d
}

// withoutBottom returns a GIF that is shorter by some pixels, or nil if it cannot.
func withoutBottom(file []byte, pixels int) []byte {
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || pixels >= animation.Config.Height {
		return nil
	}
	animation.Config.Height -= pixels
	for _, frame := range animation.Image {
		if frame.Rect.Max.Y = min(frame.Rect.Max.Y, animation.Config.Height); frame.Rect.Empty() {
			return nil
		}
		frame.Pix = frame.Pix[:frame.Stride*frame.Rect.Dy()]
	}
	var shorter bytes.Buffer
	if gif.EncodeAll(&shorter, animation) != nil {
		return nil
	}
	return shorter.Bytes()
}
