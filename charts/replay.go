package charts

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// The most frames of a player and of a GIF, and how long each is shown.
const (
	mostFrames    = 1001
	mostGIFFrames = 126
	frameDelay    = 700 * time.Millisecond
)

// An Animation is a run, frame by frame. In a page it is a player; in a blog
// post, a GIF. Each setter changes one thing and returns the same animation.
type Animation struct {
	title, alt  string
	story       story
	first, last int
	keyLabels   keyLabels
	caption     func(n, phase int) string // nil for the usual ones
}

// Replay plays a run of either problem: Wizard Shark a phase at a time, Baby
// Shark a meal at a time. A long run is sampled, down to about 1,000 frames in
// a page and 125 in a GIF; [Animation.Between] shows a part of it in full.
func Replay(run any) *Animation {
	var s story
	if r, ok := run.(*wizardshark.Run); ok && r != nil {
		s = wizardStory(r)
	} else if r, ok := run.(*babyshark.Run); ok && r != nil {
		s = babyStory(r)
	} else {
		refuse("Replay", "got %T, want a run of babyshark or wizardshark, as made by a board's Run", run)
	}
	return &Animation{story: s, first: 1, last: s.length}
}

// Between keeps the rounds or the meals from first to last, which count from 1.
func (a *Animation) Between(first, last int) *Animation {
	if first < 1 || last < first || last > a.story.length {
		refuse("Animation.Between", "got %d to %d, but the run has %s, which count from 1", first, last, board.Count(a.story.length, a.story.unit))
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
	a.keyLabels = newKeyLabels("Animation.Key", a.story.key, labels)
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
	if a.story.after == nil {
		return display.Bundle{}, errors.New("the animation is empty: make one with charts.Replay")
	}
	return a.render().bundle(options)
}

// Save writes the animation to a file whose name ends in .gif or .html, or its
// first frame to one that ends in .png or .svg.
func (a *Animation) Save(path string) error {
	if a.story.after == nil {
		return errors.New("saving " + path + ": the animation is empty")
	}
	return a.render().save(path)
}

// String returns the first board and the last, as text.
func (a *Animation) String() string {
	if a.story.after == nil {
		return ""
	}
	ends := Figure{title: cmp.Or(a.title, a.summary()), panels: []board.Panel{a.after(a.first - 1)}}
	if a.last >= a.first {
		ends.panels = append(ends.panels, a.after(a.last))
	}
	return ends.String()
}

func (a *Animation) summary() string {
	return "Replay of " + board.Count(a.last-a.first+1, a.story.unit)
}

func (a *Animation) render() rendering {
	opening, closing := a.after(a.first-1), a.after(a.last)
	alt := cmp.Or(a.alt, strings.Join([]string{
		cmp.Or(a.title, a.summary()) + ".", "First:", opening.Alt, "Last:", closing.Alt,
	}, " "))
	// A player is as large as its last and fullest frame needs. A GIF, which
	// pays for every pixel, keeps the size of the first.
	draw := func(p, model board.Panel, captionLines int) *scene.Scene {
		if captionLines == 0 {
			p.Caption = ""
		}
		sheet := board.Sheet{Title: a.title, Panels: []board.Panel{p.SizedAs(model)}, Key: a.keyLabels.apply(a.story.key), CaptionLines: captionLines}
		return sheet.Draw(wide)
	}
	return rendering{
		title: a.title, text: a.String(), alt: alt,
		still: func() web.Still { return web.Still{Wide: draw(opening, closing, 1), Alt: alt} },
		html: func(s web.Still) (string, error) {
			player := web.Player{Delay: frameDelay}
			for _, p := range a.frames(mostFrames) {
				player.Add(draw(p, closing, 0), p.Caption)
			}
			return player.HTML(s)
		},
		gif: func(r *scene.Rasterizer) ([]byte, error) {
			var frames []*scene.Scene
			for _, p := range a.frames(mostGIFFrames) {
				frames = append(frames, draw(p, opening, 2))
			}
			return r.GIF(frames, frameDelay)
		},
	}
}

// frames returns at most limit frames, and fewer of a large board: all the
// detail if that fits, else evenly spaced rounds or meals, with the last.
func (a *Animation) frames(limit int) []board.Panel {
	s := a.story
	limit = min(limit, max(s.affordable, 12))
	frames := []board.Panel{a.after(a.first - 1)}
	count := a.last - a.first + 1
	if s.detail != nil && count*s.detailFrames < limit {
		for n := a.first; n <= a.last; n++ {
			frames = append(frames, a.detail(n)...)
		}
		return frames
	}
	stride := (count-1)/(limit-1) + 1
	for n := a.first - 1; n < a.last; {
		n = min(n+stride, a.last)
		frames = append(frames, a.after(n))
	}
	return frames
}

// after returns the frame after a round or a meal.
func (a *Animation) after(n int) board.Panel {
	p := a.story.after(n)
	if a.caption != nil {
		p.Caption = a.caption(n, 0)
	}
	return p
}

// detail returns the frames of the phases of a round.
func (a *Animation) detail(n int) []board.Panel {
	panels := a.story.detail(n)
	if a.caption != nil {
		for i := range panels {
			panels[i].Caption = a.caption(n, i+1)
		}
	}
	return panels
}

// A story is a run of either problem, as the frames that it can give.
type story struct {
	unit       string // "round" or "meal"
	length     int
	affordable int // the frames that can be drawn in a moment, given the size of the board
	key        []board.KeyEntry
	after      func(n int) board.Panel // the frame after a unit; 0 is the start

	detail       func(n int) []board.Panel // the frames within a unit; may be nil
	detailFrames int
}

func wizardStory(run *wizardshark.Run) story {
	start := run.Board(0)
	return story{
		unit: "round", length: run.Len(), key: board.TankKey(start),
		affordable: 33_000 / (start.Size() * start.Size()),
		after: func(n int) board.Panel {
			p := board.Tank(run.Board(n))
			if n == 0 {
				p.Caption = "Start: " + p.Caption
				return p
			}
			p.Caption = fmt.Sprintf("After round %d: %s", n, p.Caption)
			return p.WithPath(run.Round(n).Path)
		},
		detailFrames: int(wizardshark.Appear),
		detail: func(n int) []board.Panel {
			panels := phases(run, n)
			for i := range panels {
				panels[i].Caption = fmt.Sprintf("Round %d, phase %d: %s", n, i+1, panels[i].Caption)
			}
			return panels
		},
	}
}

func babyStory(run *babyshark.Run) story {
	start := run.Board(0)
	return story{
		unit: "meal", length: run.Len(), key: board.SeaKey(start),
		affordable: 200_000 / (start.Size() * start.Size()),
		after: func(n int) board.Panel {
			p := board.Sea(run.Board(n))
			if n == 0 {
				p.Caption = "Start: " + p.Caption
				return p
			}
			meal := run.Meal(n)
			p.Caption = fmt.Sprintf("Meal %d, second %d: a fish of size %d at %v", n, meal.Time, meal.Fish, meal.At)
			if meal.SharkSize > run.SharkSize(meal.Time-1) {
				p.Caption += fmt.Sprintf("; grows to %d", meal.SharkSize)
			}
			return p.WithPath(meal.Path)
		},
	}
}
