package film

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// The most frames of a player and of a GIF, and how long each is shown.
const (
	maxPlayerFrames = 1001
	maxGIFFrames    = 126
	frameDelay      = 700 * time.Millisecond
)

// A film is sampled once it has more than maxPlayerFrames frames, or they cost
// more than maxFilmCost to draw, but never to fewer than leastFilmFrames.
const maxFilmCost, leastFilmFrames = 1_000_000, 8

// A Film is a series of figures with captions.
type Film struct {
	Settings
	Highlight bool          // outline the cells that change
	Delay     time.Duration // 0 for one that suits the number of frames

	// kept holds every stride-th frame, and latest the last one added.
	kept   []filmFrame
	latest filmFrame
	stride int
	cost   int // of the frames kept
	added  int
	marked *filmFrame // or nil; it is shown however the film is sampled
	// whole is how many frames at the end are shown with none left out, if it is sampled.
	whole int
	// packed says that its panes are variables, each of which keeps a place of its own size.
	packed bool
}

type filmFrame struct {
	number         int // from 0, among all that were added
	title, caption i18n.Phrase
	panes          []Pane
	// calls are those in progress. Like the code, they are no part of the picture.
	calls i18n.Phrase
	// source is nil, or the code whose line led to the frame.
	source *trace.Excerpt
	line   int
}

// Add appends a frame, and drops others if the film has grown too costly. A film
// with no language takes that of the figure.
func (f *Film) Add(figure Figure, caption string) {
	frame := filmFrame{number: f.added, title: figure.Title, caption: i18n.Verbatim(caption), panes: slices.Clone(figure.Panes)}
	if len(frame.panes) == 1 && caption == "" {
		frame.caption, frame.panes[0].Caption = frame.panes[0].Caption, nil
	}
	f.latest, f.stride, f.Lang = frame, max(f.stride, 1), cmp.Or(f.Lang, figure.Lang)
	if f.added++; frame.number%f.stride == 0 {
		f.kept, f.cost = append(f.kept, frame), f.cost+frame.cost()
	}
	for len(f.kept) > 2*leastFilmFrames && (f.shownCount() > maxPlayerFrames || f.cost > maxFilmCost) {
		f.halve()
	}
}

// Bookmark marks the frame that was added last.
func (f *Film) Bookmark() { f.marked = new(f.latest) }

// Len returns the number of frames that have been added.
func (f *Film) Len() int { return f.added }

// Key returns the key of a film that has frames, with its usual labels.
func (f *Film) Key() []board.KeyEntry { return f.reel(maxPlayerFrames).key(0) }

func (f filmFrame) cost() (cost int) {
	for _, p := range f.panes {
		cost += p.cost
	}
	return cost
}

// halve drops every other frame.
func (f *Film) halve() {
	f.stride, f.cost = 2*f.stride, 0
	f.kept = slices.DeleteFunc(f.kept, func(frame filmFrame) bool { return frame.number%f.stride != 0 })
	for _, frame := range f.kept {
		f.cost += frame.cost()
	}
}

func (f *Film) shownCount() int {
	if f.latest.number%f.stride != 0 {
		return len(f.kept) + 1
	}
	return len(f.kept)
}

// sample returns evenly spaced frames, at most limit, with the first and the last.
func (f *Film) sample(limit int) []filmFrame {
	frames := slices.Clip(f.kept)
	if f.shownCount() > len(f.kept) {
		frames = append(frames, f.latest)
	}
	return trace.Thin(frames, limit, f.wholeOf(limit))
}

// wholeOf returns how many frames at the end of a sample are consecutive.
func (f *Film) wholeOf(limit int) int { return max(min(f.whole, limit/2), 1) }

// Render makes the film ready to show.
func (f *Film) Render() (web.Rendering, error) {
	if f.added == 0 {
		return web.Rendering{}, errors.New("the film has no frames")
	}
	text, alt := f.words()
	played := sync.OnceValue(func() *reel { return f.reel(maxPlayerFrames) })
	return web.Rendering{
		Title: f.title(), Text: text, Alt: alt,
		Still: func() web.Still { return stillOf(played().captioned(played().opening), alt) },
		HTML:  func(s web.Still) (string, error) { return played().player(s) },
		GIF:   f.gif,
	}, nil
}

// gif returns the film as a GIF, with fewer frames if so much changes in each that
// the file would be far larger than gifBudget. Blogs refuse such a file, and Jupyter
// keeps it in the notebook, for a later export to a post.
func (f *Film) gif(raster *scene.Rasterizer) ([]byte, error) {
	const gifBudget = 4_000_000 // bytes
	limit := maxGIFFrames
	if f.packed && f.added > maxPlayerFrames/2 { // Each step is small, so a GIF can only hint at most of them.
		limit /= 2
	}
	r := f.reel(limit)
	pictures := r.gifFrames()
	if len(pictures) > 2*leastFilmFrames {
		middle := pictures[len(pictures)/2:]
		size, err := raster.FrameSize(middle[0], middle[1])
		if err != nil {
			return nil, err
		}
		if size*len(pictures) > gifBudget {
			r = f.reel(max(gifBudget/size, 2*leastFilmFrames))
			pictures = r.gifFrames()
		}
	}
	return raster.GIF(pictures, r.delay())
}

// words returns the film as text, and its description: both tell of the first
// frame and the last.
func (f *Film) words() (text, alt string) {
	summary := f.Lang.Sprintf("Film of %d frames", f.added)
	if f.added == 1 {
		summary = f.Lang.Text("Film of 1 frame")
	}
	title, drawer := cmp.Or(f.title(), summary), f.drawer()
	texts, alts := []string{title}, []string{}
	for _, frame := range f.sample(2) {
		panels, heading, caption := drawer.panels(frame.panes), frame.title.In(f.Lang), frame.caption.In(f.Lang)
		texts = append(texts, strings.TrimLeft(caption+"\n"+panelsText(heading, panels), "\n"))
		if f.packed {
			texts[len(texts)-1] = stepText(caption, frame.calls.In(f.Lang), frame, panels)
		}
		alts = append(alts, describePanels(cmp.Or(caption, heading), panels))
	}
	alt = cmp.Or(f.Alt, describeEnds(f.Lang, title, alts[0], alts[len(alts)-1]))
	if note := f.samplingNote(f.shownCount(), f.whole); note != "" {
		// The description also serves a GIF, which shows fewer frames.
		texts, alt = append(texts, note), alt+" "+f.Lang.Text("Only some of the frames are shown.")
	}
	return strings.Join(texts, "\n\n"), alt
}
