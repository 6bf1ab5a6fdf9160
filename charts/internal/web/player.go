package web

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Player is the frames of an animation. Frames share most of their shapes,
// so each line of SVG is kept once, and a frame is a list of lines. The line of a
// cell is kept only up to its label, so that cells of one colour share it.
type Player struct {
	Delay time.Duration
	Lang  i18n.Lang
	// Bookmark, if not nil, is the index of a frame that is marked on the slider, and shown first.
	Bookmark *int
	// Listing is code that is shown under the picture.
	Listing Listing

	lines        []string
	index        map[string]int
	captions     []string
	wide, narrow track
	buffer       []byte // for the SVG of a frame
}

// A track is the frames in one layout.
type track struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Frames []frame `json:"frames"`
	// Labels holds, by a line's index, its label for each time that a frame lists it.
	Labels   map[int]labels `json:"labels"`
	previous []line         // of the last frame
}

// A line is a line of a frame's SVG.
type line struct {
	index int    // in Player.lines
	label string // goes between that and scene.LabelEnd; empty if the index stands for the whole line
}

// labels are the texts of the cells that have one colour.
type labels []string

// MarshalJSON writes the first letters of all the labels as one string, then the
// second letters, and so on: numbers of one shade start alike, so that compresses
// best. A short label is padded with apostrophes, which our SVG escapes.
func (all labels) MarshalJSON() ([]byte, error) {
	var columns [][]rune
	for row, label := range all {
		for i, letter := range []rune(label) {
			if i == len(columns) {
				columns = append(columns, slices.Repeat([]rune{'\''}, len(all)))
			}
			columns[i][row] = letter
		}
	}
	return json.Marshal(lists.Map(columns, func(column []rune) string { return string(column) }))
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
	p.wide.add(wide, p.split(wide, p.wide.previous))
	if narrow != nil {
		p.narrow.add(narrow, p.split(narrow, p.narrow.previous))
	}
}

// split returns the lines of a picture, given those of the frame before.
func (p *Player) split(picture *scene.Scene, previous []line) []line {
	if p.index == nil {
		p.index = map[string]int{}
	}
	p.buffer = picture.AppendSharedSVG(p.buffer[:0])
	lines := make([]line, 0, len(previous))
	for text := range bytes.Lines(p.buffer) {
		var l line
		var ok bool
		if rest, labelled := bytes.CutSuffix(text, []byte(scene.LabelEnd)); labelled {
			if start := bytes.LastIndexByte(rest, '>') + 1; start < len(rest) {
				text, l.label = rest[:start], string(rest[start:])
			}
		}
		if at := len(lines); at < len(previous) && p.lines[previous[at].index] == string(text) {
			l.index = previous[at].index // which is quicker than the map
		} else if l.index, ok = p.index[string(text)]; !ok {
			l.index, p.lines = len(p.lines), append(p.lines, string(text))
			p.index[p.lines[l.index]] = l.index
		}
		lines = append(lines, l)
	}
	return lines
}

func (t *track) add(picture *scene.Scene, lines []line) {
	changes, steps, same, last := make([]int, len(lines)), make([]int, len(lines)), 0, 0
	for at, l := range lines {
		if at < len(t.previous) && t.previous[at] == l {
			same++
		} else {
			changes[at] = l.index + 1
		}
		steps[at], last = l.index-last, l.index
	}
	f := frame{Steps: steps}
	if 3*same > len(lines) {
		f = frame{Changes: changes}
	}
	if t.Labels == nil {
		t.Labels = map[int]labels{}
	}
	for at, l := range lines {
		if l.label != "" && (f.Changes == nil || changes[at] != 0) {
			t.Labels[l.index] = append(t.Labels[l.index], l.label)
		}
	}
	t.Width, t.Height, t.Frames, t.previous = picture.Width, picture.Height, append(t.Frames, f), lines
}

// controlNames returns the words of a player, by the names that its script uses.
func (p *Player) controlNames() map[string]string {
	return map[string]string{
		"player": p.Lang.Text("Replay"), "slider": p.Lang.Text("Frame"),
		"previous": p.Lang.Text("Previous"), "play": p.Lang.Text("Play"), "pause": p.Lang.Text("Pause"), "next": p.Lang.Text("Next"),
	}
}

// HTML returns a picture that becomes the player. With one frame there is nothing to play.
func (p *Player) HTML(still Still) (string, error) {
	if len(p.captions) == 1 {
		return Figure(still) + p.Listing.window().element(), nil
	}
	if still.Narrow != nil && still.Narrow.HasCopy() {
		still.Narrow = nil // It would hold the whole grid again, only until the script runs.
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(zipper)
	encoder.SetEscapeHTML(false)
	data := map[string]any{
		"delay": p.Delay.Milliseconds(), "words": p.controlNames(), "captions": p.captions,
		"lines": p.lines, "labelEnd": scene.LabelEnd, "wide": p.wide, "narrow": p.narrow,
	}
	if p.Bookmark != nil {
		data["bookmark"] = *p.Bookmark
	}
	if err := encoder.Encode(data); err != nil {
		return "", err
	}
	if err := zipper.Close(); err != nil {
		return "", err
	}
	return fmt.Sprintf(`<div class="sharkbook-picture sharkbook-replay" style="max-width:%.0fpx"><style>%s%s</style>%s%s`+
		`<script type="text/plain">%s</script><script>%s</script></div>`,
		max(still.Wide.Width, p.wide.Width, p.Listing.width()), asset("picture.css"), asset("player.css"), still.element(), p.Listing.element(),
		base64.StdEncoding.EncodeToString(packed.Bytes()), asset("player.js")), nil
}
