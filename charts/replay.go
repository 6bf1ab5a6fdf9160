package charts

import (
	"cmp"
	"errors"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// The most frames of a player and of a GIF, and how long each is shown.
const (
	maxPlayerFrames = 1001
	maxGIFFrames    = 126
	frameDelay      = 700 * time.Millisecond
)

// An Animation is a run, frame by frame. In a page it is a player; in a blog
// post, a GIF. Each setter changes one thing and returns the same animation.
type Animation struct {
	title, alt  string
	story       sim.Story
	unit        problem.Unit
	first, last int // the steps to play
	maxFrames   int // as many as can be drawn in a moment, given their size
	painter     *board.Painter
	scale       *grid.Scale // of the shades of a user's story
	key         []board.KeyEntry
	keyLabels   keyLabels
	caption     func(n, phase int) string // nil for the usual ones
}

// Replay plays a run of a built-in problem, or any [sim.Story]: Wizard Shark a
// phase at a time, Baby Shark a meal at a time. A long run is sampled, down to
// about 1,000 frames in a page and 125 in a GIF; [Animation.Between] shows a
// part of it in full.
func Replay(run any) *Animation {
	story := storyOf(run)
	if story == nil {
		refuse("Replay", "got %T, want a run of babyshark or wizardshark, as made by a board's Run, or a sim.Story", run)
	}
	if story.Len() < 1 {
		refuse("Replay", "the story has no frame")
	}
	unit := problem.Unit{Noun: "step", One: "%d step", Many: "%d steps"}
	a := &Animation{story: story, unit: unit, first: 1, last: story.Len() - 1, painter: new(board.Painter)}
	a.maxFrames = affordableFrames(checked("Replay", story.FrameAt(0)))
	if replay, ok := story.(problem.Replay); ok {
		a.unit = replay.Unit()
		for _, entry := range replay.Key() {
			a.key = append(a.key, board.TileKey(entry))
		}
		a.key = append(a.key, board.PathKey(0, 1))
	} else {
		a.scale = grid.NewScale()
		for _, n := range a.shownSteps(maxPlayerFrames) {
			a.scale.Include(story.FrameAt(n))
		}
		a.key = board.Key(a.frames(maxPlayerFrames))
	}
	return a
}

// storyOf returns the story that v is or has, or nil.
func storyOf(v any) sim.Story {
	if isNil(v) {
		return nil
	}
	if run, ok := cellvalue.As[interface{ Story() sim.Story }](v); ok {
		return run.Story()
	}
	story, _ := cellvalue.As[sim.Story](v)
	return story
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

// Between keeps the rounds or the meals from first to last, which count from 1.
func (a *Animation) Between(first, last int) *Animation {
	if a.story == nil {
		refuse("Animation.Between", "the animation is empty: make one with charts.Replay")
	}
	if steps := a.story.Len() - 1; first < 1 || last < first || last > steps {
		refuse("Animation.Between", "got %d to %d, but the run has %s, which count from 1", first, last, text.Count(steps, a.unit.Noun))
	}
	a.first, a.last = first, last
	return a
}

// Title sets the title.
func (a *Animation) Title(text string) *Animation {
	a.title = text
	return a
}

// Alt replaces the description given to those who cannot see the animation.
func (a *Animation) Alt(text string) *Animation {
	a.alt = text
	return a
}

// Key replaces the labels of the key, one for each symbol. With no labels, it
// removes the key.
func (a *Animation) Key(labels ...string) *Animation {
	a.keyLabels = newKeyLabels("Animation.Key", a.key, labels)
	return a
}

// CaptionFunc replaces the captions with what a function returns for each
// frame. It is given the round or the meal, which is 0 at the start, and Wizard
// Shark's phase, from 1 to 5, or 0 in a frame for a whole round or meal.
func (a *Animation) CaptionFunc(caption func(n, phase int) string) *Animation {
	a.caption = caption
	return a
}

// Display returns the animation in the forms that a front end asks for.
func (a *Animation) Display(options display.Options) (display.Bundle, error) {
	if a.story == nil {
		return display.Bundle{}, errors.New("the animation is empty: make one with charts.Replay")
	}
	return a.render().bundle(options)
}

// Save writes the animation to a file whose name ends in .gif or .html, or its
// first frame to one that ends in .png or .svg.
func (a *Animation) Save(path string) error {
	if a.story == nil {
		return errors.New("saving " + path + ": the animation is empty")
	}
	return a.render().save(path)
}

// String returns the first board and the last, as text.
func (a *Animation) String() string {
	if a.story == nil {
		return ""
	}
	ends := []board.Panel{a.after(a.first - 1)}
	if a.last >= a.first {
		ends = append(ends, a.after(a.last))
	}
	return panelsText(cmp.Or(a.title, a.summary()), ends)
}

func (a *Animation) summary() string {
	return i18n.Sprintf("Replay of %s", i18n.Count(a.last-a.first+1, a.unit.One, a.unit.Many))
}

// describeEnds returns the alternative text of a moving picture.
func describeEnds(title, first, last string) string {
	return i18n.Sprintf("%s. First: %s Last: %s", title, first, last)
}

func (a *Animation) render() rendering {
	opening, closing := a.after(a.first-1), a.after(a.last)
	alt := cmp.Or(a.alt, describeEnds(cmp.Or(a.title, a.summary()), opening.Alt, closing.Alt))
	// A player is as large as its last and fullest frame needs. A GIF, which
	// pays for every pixel, keeps the size of the first.
	draw := func(p, model board.Panel, captionLines int, note string) *scene.Scene {
		if captionLines == 0 {
			p.Caption = ""
		}
		sheet := board.Sheet{Title: a.title, Panels: []board.Panel{p.SizedAs(model)}, Key: a.keyLabels.apply(a.key), CaptionLines: captionLines, Note: note}
		if len(sheet.Key) > maxSharedKey {
			sheet.Key = board.Key(sheet.Panels)
		}
		return sheet.Draw(wide)
	}
	return rendering{
		title: a.title, text: a.String(), alt: alt,
		still: func() web.Still { return web.Still{Wide: draw(opening, closing, 1, ""), Alt: alt} },
		html: func(s web.Still) (string, error) {
			player := web.Player{Delay: frameDelay}
			panels := a.frames(maxPlayerFrames)
			pictures := make([]*scene.Scene, len(panels))
			for i, p := range panels {
				pictures[i] = draw(p, closing, 0, a.note(len(panels)))
			}
			scene.Equalize(pictures)
			for i, p := range panels {
				player.Add(p.Caption, pictures[i], nil)
			}
			return player.HTML(s)
		},
		gif: func(r *scene.Rasterizer) ([]byte, error) {
			var frames []*scene.Scene
			panels := a.frames(maxGIFFrames)
			for _, p := range panels {
				frames = append(frames, draw(p, opening, 2, a.note(len(panels))))
			}
			scene.Equalize(frames)
			return r.GIF(frames, frameDelay)
		},
	}
}

// frames returns at most limit frames, and fewer of a large board: every phase
// if that fits, else evenly spaced steps, with the last.
func (a *Animation) frames(limit int) []board.Panel {
	frames := []board.Panel{a.after(a.first - 1)}
	steps := a.last - a.first + 1
	if phased, ok := a.story.(problem.PhasedReplay); ok && steps > 0 && steps*len(phased.Phases(a.first)) < min(limit, a.maxFrames) {
		for n := a.first; n <= a.last; n++ {
			for i, frame := range phased.Phases(n) {
				frame.Caption = a.unit.Phase.Sprintf(n, i+1, frame.Caption)
				frames = append(frames, a.panel(frame, n, i+1))
			}
		}
		return frames
	}
	for _, n := range a.shownSteps(limit)[1:] {
		frames = append(frames, a.after(n))
	}
	return frames
}

// shownSteps returns evenly spaced steps, from the one before the first to the last.
func (a *Animation) shownSteps(limit int) []int {
	stride := (a.last-a.first)/(min(limit, a.maxFrames)-1) + 1
	var steps []int
	for n := a.first - 1; n < a.last; n += stride {
		steps = append(steps, n)
	}
	return append(steps, a.last)
}

// note says that only some frames of a user's story are shown, if that is so. The
// captions of a built-in problem tell it by their numbers.
func (a *Animation) note(shown int) string {
	if a.scale == nil {
		return ""
	}
	return sampledFramesNote(shown, a.last-a.first+2)
}

// after returns the frame after a step.
func (a *Animation) after(n int) board.Panel { return a.panel(a.story.FrameAt(n), n, 0) }

func (a *Animation) panel(frame sim.Frame, n, phase int) board.Panel {
	if a.caption != nil {
		frame.Caption = a.caption(n, phase)
	}
	if a.scale != nil {
		frame = board.Clone(frame)
		a.scale.Reshade(frame)
	}
	return panelOf("Replay", a.painter, frame)
}
