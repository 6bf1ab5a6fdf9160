package web

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A Player is the frames of an animation. Frames share most of their shapes,
// so each line of SVG is kept once, and a frame is a list of lines.
type Player struct {
	Delay time.Duration

	lines        []string
	index        map[string]int
	captions     []string
	wide, narrow track
	buffer       []byte // for the SVG of a frame
}

// A track is the frames in one layout.
type track struct {
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Frames   []frame `json:"frames"`
	previous []int   // the indexes of the last frame's lines
}

// A frame lists its lines in one of two ways, which compress far better than
// their indexes.
type frame struct {
	// Changes is for a frame that is much like the one before. It has 0 for a line
	// that was in the same place there, and otherwise the index plus 1.
	Changes []int `json:"changes,omitempty"`
	// Steps holds the differences between the indexes of successive lines.
	Steps []int `json:"steps,omitempty"`
}

// Add appends a frame. It has a narrow layout for phones if every frame has. All
// the pictures of one layout must be of one size.
func (p *Player) Add(caption string, wide, narrow *scene.Scene) {
	p.captions = append(p.captions, caption)
	p.wide.add(wide, p.lineIndexes(wide))
	if narrow != nil {
		p.narrow.add(narrow, p.lineIndexes(narrow))
	}
}

func (p *Player) lineIndexes(picture *scene.Scene) (indexes []int) {
	if p.index == nil {
		p.index = map[string]int{}
	}
	p.buffer = picture.AppendSVG(p.buffer[:0], "")
	for line := range bytes.Lines(p.buffer) {
		i, ok := p.index[string(line)]
		if !ok {
			i, p.lines = len(p.lines), append(p.lines, string(line))
			p.index[p.lines[i]] = i
		}
		indexes = append(indexes, i)
	}
	return indexes
}

func (t *track) add(picture *scene.Scene, indexes []int) {
	changes, steps, same, last := make([]int, len(indexes)), make([]int, len(indexes)), 0, 0
	for at, i := range indexes {
		if at < len(t.previous) && t.previous[at] == i {
			same++
		} else {
			changes[at] = i + 1
		}
		steps[at], last = i-last, i
	}
	f := frame{Steps: steps}
	if 3*same > len(indexes) {
		f = frame{Changes: changes}
	}
	t.Width, t.Height, t.Frames, t.previous = picture.Width, picture.Height, append(t.Frames, f), indexes
}

// controlNames returns the words of a player, by the names that its script uses.
func controlNames() map[string]string {
	return map[string]string{
		"player": "Replay", "slider": "Frame", "previous": "Previous", "play": "Play", "pause": "Pause", "next": "Next",
	}
}

// HTML returns a picture that becomes the player.
func (p *Player) HTML(still Still) (string, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(zipper)
	encoder.SetEscapeHTML(false)
	data := map[string]any{
		"delay": p.Delay.Milliseconds(), "words": controlNames(), "lines": p.lines, "captions": p.captions, "wide": p.wide, "narrow": p.narrow,
	}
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
