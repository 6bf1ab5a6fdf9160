package charts

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// An Animation is a run, frame by frame. In a page it is a player; in a blog
// post, a GIF. Each setter changes one thing and returns the same animation.
type Animation struct{ replay film.Replay }

// Replay plays a run of a built-in problem, or any [sim.Story], a step at a time,
// or a phase at a time if its steps have phases. A long run is sampled, down to
// about 1,000 frames in a page and 125 in a GIF; [Animation.Between] shows a
// part of it in full.
func Replay(run any) *Animation {
	story := storyOf(run)
	if story == nil {
		plot.Refuse("Replay", "got %T, want a run, as made by a board's Run, or a sim.Story", run)
	}
	return &Animation{must[film.Replay]("Replay")(film.NewReplay(story))}
}

// storyOf returns the story that v is or has, or nil.
func storyOf(v any) sim.Story {
	if cellvalue.IsNil(v) {
		return nil
	}
	if run, ok := cellvalue.As[interface{ Story() sim.Story }](v); ok {
		return run.Story()
	}
	story, _ := cellvalue.As[sim.Story](v)
	return story
}

// Between keeps the steps, such as rounds, from first to last, which count from 1.
func (a *Animation) Between(first, last int) *Animation {
	check("Animation.Between", a.replay.Between(first, last))
	return a
}

// Bookmark makes the player open after a step, and marks that on the slider. The start is step 0.
func (a *Animation) Bookmark(step int) *Animation {
	check("Animation.Bookmark", a.replay.Bookmark(step))
	return a
}

// In sets the language of the animation's own words, such as its controls: "en", the
// default, or "ko". The captions and the key are in the language of the run.
func (a *Animation) In(lang string) *Animation {
	a.replay.Lang = language("Animation.In", lang)
	return a
}

// Title sets the title.
func (a *Animation) Title(text string) *Animation {
	a.replay.Title = i18n.Verbatim(text)
	return a
}

// Alt replaces the description given to those who cannot see the animation.
func (a *Animation) Alt(text string) *Animation {
	a.replay.Alt = text
	return a
}

// Key replaces the labels of the key, one for each symbol. With no labels, it
// removes the key.
func (a *Animation) Key(labels ...string) *Animation {
	check("Animation.Key", a.replay.Relabel(a.replay.Key(), labels))
	return a
}

// CaptionFunc replaces the captions with what a function returns for each
// frame. It is given the step, such as a round, which is 0 at the start, and the
// phase, which counts from 1 and is 0 in a frame for a whole step.
func (a *Animation) CaptionFunc(caption func(n, phase int) string) *Animation {
	a.replay.Caption = caption
	return a
}

// Display returns the animation in the forms that a front end asks for.
func (a *Animation) Display(options display.Options) (display.Bundle, error) {
	return web.Display(&a.replay, options)
}

// Save writes the animation to a file whose name ends in .gif or .html, or its
// first frame to one that ends in .png or .svg.
func (a *Animation) Save(path string) error { return web.Save(&a.replay, path) }

// String returns the first board and the last, as text.
func (a *Animation) String() string { return a.replay.String() }
