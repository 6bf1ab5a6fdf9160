package web

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A Player is the frames of an animation. Frames share most of their shapes,
// so each line of SVG is kept once, and a frame is a list of lines.
type Player struct {
	Delay time.Duration

	lines  []string
	index  map[string]int
	frames []frame
	height float64
}

type frame struct {
	Caption string `json:"caption"`
	// Lines holds the differences between the indexes of successive lines,
	// which compress far better than the indexes.
	Lines []int `json:"lines"`
}

// Add appends a frame. All must be of one size.
func (p *Player) Add(picture *scene.Scene, caption string) {
	if p.index == nil {
		p.index = map[string]int{}
	}
	f, previous := frame{Caption: caption}, 0
	for line := range strings.Lines(string(picture.SVG(""))) {
		i, ok := p.index[line]
		if !ok {
			line = strings.Clone(line)
			i, p.index[line], p.lines = len(p.lines), len(p.lines), append(p.lines, line)
		}
		f.Lines, previous = append(f.Lines, i-previous), i
	}
	p.frames, p.height = append(p.frames, f), picture.Height
}

// HTML returns a picture that becomes the player.
func (p *Player) HTML(still Still) (string, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(zipper)
	encoder.SetEscapeHTML(false)
	data := map[string]any{"delay": p.Delay.Milliseconds(), "height": p.height, "lines": p.lines, "frames": p.frames}
	if err := encoder.Encode(data); err != nil {
		return "", err
	}
	if err := zipper.Close(); err != nil {
		return "", err
	}
	return fmt.Sprintf(`<div class="sharkbook-picture sharkbook-replay" style="max-width:%.0fpx"><style>%s%s</style>%s`+
		`<script type="text/plain">%s</script><script>%s</script></div>`,
		still.Wide.Width, asset("picture.css"), asset("player.css"), still.element(),
		base64.StdEncoding.EncodeToString(packed.Bytes()), asset("player.js")), nil
}
