package film

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Replay is a story, frame by frame.
type Replay struct {
	Settings
	Caption func(n, phase int) string // nil for the usual ones

	story       sim.Story
	unit        problem.Unit
	first, last int            // the steps to play
	marked      *int           // the step at which a player opens, or nil
	maxFrames   int            // as many as can be drawn in a moment, given their size
	painter     *board.Painter // see begin
	scale       *grid.Scale    // of the shades of a user's story
}

var errNoStory = errors.New("the animation is empty: make one with charts.Replay")

// NewReplay returns a replay of the whole of a story.
func NewReplay(story sim.Story) (Replay, error) {
	if story.Len() < 1 {
		return Replay{}, errors.New("the story has no frame")
	}
	start := story.FrameAt(0)
	if err := board.Check(start); err != nil {
		return Replay{}, err
	}
	r := Replay{story: story, first: 1, last: story.Len() - 1, maxFrames: affordableFrames(start)}
	if replay, ok := story.(problem.Replay); ok {
		r.unit = replay.Unit()
		return r, nil
	}
	r.unit, r.scale = problem.Unit{Noun: "step", One: "%d step", Many: "%d steps"}, grid.NewScale("")
	for _, n := range r.shownSteps(maxPlayerFrames) {
		frame := story.FrameAt(n)
		if err := board.Check(frame); err != nil {
			return Replay{}, err
		}
		r.scale.Include(frame)
		r.scale.IncludeCorner(frame)
	}
	return r, nil
}

// affordableFrames returns how many frames like f can be drawn in a moment.
func affordableFrames(f sim.Frame) int {
	const leastFrames = 12
	cells := 200_000
	if f.Crowded {
		cells = 33_000
	}
	return max(cells/board.BoundsOf(f).Cells(), leastFrames)
}

// begin returns a copy with which to draw, in the replay's language. It has a new
// painter, so that the styles of marks do not depend on what was drawn before.
func (r *Replay) begin() *Replay {
	drawing := *r
	drawing.painter = &board.Painter{Lang: r.Lang}
	if r.scale != nil {
		drawing.scale = new(*r.scale)
		drawing.scale.Lang = r.Lang
	}
	return &drawing
}

// Between keeps the steps from first to last, which count from 1.
func (r *Replay) Between(first, last int) error {
	if r.story == nil {
		return errNoStory
	}
	if steps := r.story.Len() - 1; first < 1 || last < first || last > steps {
		return fmt.Errorf("got %d to %d, but the run has %s, which count from 1", first, last, text.Count(steps, r.unit.Noun))
	}
	r.first, r.last = first, last
	return nil
}

// Bookmark marks a step, or the start for 0.
func (r *Replay) Bookmark(step int) error {
	if r.story == nil {
		return errNoStory
	}
	if steps := r.story.Len() - 1; step < 0 || step > steps {
		return fmt.Errorf("got %d, but the run has %s", step, text.Count(steps, r.unit.Noun))
	}
	r.marked = &step
	return nil
}

// bookmark returns the marked step, if it is among those to play.
func (r *Replay) bookmark() (step int, ok bool) {
	if r.marked == nil || *r.marked < r.first-1 || *r.marked > r.last {
		return r.first - 1, false
	}
	return *r.marked, true
}

// indexOf returns the place, among so many frames of a player, of the one after a step.
func (r *Replay) indexOf(step, frames int) int {
	if steps := r.last - r.first + 1; frames > steps+1 { // each has several phases
		return (step - r.first + 1) * (frames - 1) / steps
	}
	return slices.Index(r.shownSteps(maxPlayerFrames), step)
}

// Key returns the key of the whole story, with its usual labels.
func (r *Replay) Key() []board.KeyEntry { return r.begin().key() }

func (r *Replay) key() []board.KeyEntry {
	switch story := r.story.(type) {
	case nil:
		return nil
	case problem.Replay:
		return append(lists.Map(story.Key(), board.TileKey), board.PathKey(r.Lang, 0, 1))
	}
	whole := *r
	whole.first, whole.last, whole.Caption = 1, r.story.Len()-1, nil
	return board.Key(r.Lang, whole.frames(maxPlayerFrames))
}

// String returns the first frame and the last, as text.
func (r *Replay) String() string {
	if r.story == nil {
		return ""
	}
	r = r.begin()
	ends := []board.Panel{r.after(r.first - 1)}
	if r.last >= r.first {
		ends = append(ends, r.after(r.last))
	}
	return panelsText(cmp.Or(r.title(), r.summary()), ends)
}

func (r *Replay) summary() string {
	return r.Lang.Sprintf("Replay of %s", r.Lang.Count(r.last-r.first+1, r.unit.One, r.unit.Many))
}

// describeEnds returns the alternative text of a moving picture.
func describeEnds(lang i18n.Lang, title, first, last string) string {
	return lang.Sprintf("%s. First: %s Last: %s", title, first, last)
}

// Render makes the replay ready to show.
func (r *Replay) Render() (web.Rendering, error) {
	if r.story == nil {
		return web.Rendering{}, errNoStory
	}
	r = r.begin()
	key := r.key()
	marked, isMarked := r.bookmark()
	opening, closing := r.after(r.first-1), r.after(r.last)
	alt := cmp.Or(r.Alt, describeEnds(r.Lang, cmp.Or(r.title(), r.summary()), opening.Alt, closing.Alt))
	// A player is as large as its last and fullest frame needs. A GIF, which
	// pays for every pixel, keeps the size of the first.
	layOut := func(panels []board.Panel, model board.Panel, captionLines int, note string) []board.Sheet {
		sheets := make([]board.Sheet, len(panels))
		for i, p := range panels {
			if captionLines == 0 {
				p.Caption = ""
			}
			sheet := board.Sheet{Title: r.title(), Panels: []board.Panel{p.SizedAs(model)}, Key: r.relabelled(key), CaptionLines: captionLines, Note: note}
			if len(sheet.Key) > maxSharedKey {
				sheet.Key = board.Key(r.Lang, sheet.Panels)
			}
			sheets[i] = sheet
		}
		return sheets
	}
	return web.Rendering{
		Title: r.title(), Text: r.String(), Alt: alt,
		Still: func() web.Still { return stillOf(layOut([]board.Panel{r.after(marked)}, closing, 1, "")[0], alt) },
		HTML: func(s web.Still) (string, error) {
			player, panels := web.Player{Delay: frameDelay, Lang: r.Lang}, r.frames(maxPlayerFrames)
			wides, narrows := board.DrawBoth(layOut(panels, closing, 0, r.note(len(panels))), web.Wide, web.Narrow)
			for i, panel := range panels {
				player.Add(panel.Caption, wides[i], narrows[i])
			}
			if isMarked {
				player.Bookmark = new(r.indexOf(marked, len(panels)))
			}
			return player.HTML(s)
		},
		GIF: func(raster *scene.Rasterizer) ([]byte, error) {
			panels := r.frames(maxGIFFrames)
			return raster.GIF(board.Draw(layOut(panels, opening, 2, r.note(len(panels))), web.Wide), frameDelay)
		},
	}, nil
}

// frames returns at most limit frames, and fewer of a large board: every phase
// if that fits, else evenly spaced steps, with the last.
func (r *Replay) frames(limit int) []board.Panel {
	frames := []board.Panel{r.after(r.first - 1)}
	steps := r.last - r.first + 1
	if phased, ok := r.story.(problem.PhasedReplay); ok && steps > 0 && steps*len(phased.Phases(r.first)) < min(limit, r.maxFrames) {
		for n := r.first; n <= r.last; n++ {
			for i, frame := range phased.Phases(n) {
				frame.Caption = r.Lang.Sprintf(r.unit.Phase, n, i+1, frame.Caption)
				frames = append(frames, r.panel(frame, n, i+1))
			}
		}
		return frames
	}
	return append(frames, lists.Map(r.shownSteps(limit)[1:], r.after)...)
}

// shownSteps returns evenly spaced steps, from the one before the first to the last, and any marked one.
func (r *Replay) shownSteps(limit int) []int {
	stride := (r.last-r.first)/(min(limit, r.maxFrames)-1) + 1
	var steps []int
	for n := r.first - 1; n < r.last; n += stride {
		steps = append(steps, n)
	}
	marked, _ := r.bookmark()
	return slices.Compact(slices.Sorted(slices.Values(append(steps, r.last, marked))))
}

// note says that only some frames of a user's story are shown, if that is so. The
// captions of a built-in problem tell it by their numbers.
func (r *Replay) note(shown int) string {
	if r.scale == nil {
		return ""
	}
	return sampledFramesNote(r.Lang, shown, r.last-r.first+2)
}

// after returns the frame after a step.
func (r *Replay) after(n int) board.Panel { return r.panel(r.story.FrameAt(n), n, 0) }

func (r *Replay) panel(frame sim.Frame, n, phase int) board.Panel {
	if r.Caption != nil {
		frame.Caption = r.Caption(n, phase)
	}
	if r.scale != nil {
		frame = board.Clone(frame)
		r.scale.Reshade(frame)
		frame.Crop, frame.Padded = r.scale.Crop(frame), frame.Padded && frame.Crop == nil
	}
	if err := board.Check(frame); err != nil { // a story may change after NewReplay has seen it
		panic(&sim.Error{Message: "charts.Replay: " + err.Error()})
	}
	return r.painter.Panel(frame)
}
