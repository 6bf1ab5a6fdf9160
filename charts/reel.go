package charts

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A reel is the frames of a film that one form shows, made ready to draw.
type reel struct {
	film   *Film
	frames []filmFrame
	panels [][]board.Panel  // of each frame
	shared []board.KeyEntry // the key of all the frames together
}

// reel prepares at most limit frames.
func (f *Film) reel(limit int) *reel {
	r := &reel{film: f, frames: withSharedAxes(f.sample(limit))}
	drawer := f.drawer()
	var all []*board.Panel
	before := map[int]sim.Frame{} // by the pane's place in its frame
	for _, frame := range r.frames {
		panels := make([]board.Panel, len(frame.panes))
		for i, p := range frame.panes {
			all = append(all, &panels[i])
			if p.grid == nil {
				panels[i] = drawer.panels([]pane{p})[0]
				delete(before, i)
				continue
			}
			state := p.grid.Frame(drawer.scale)
			if previous, ok := before[i]; ok && f.highlight {
				board.MarkChanges(previous, state)
			}
			before[i], state.Caption = state, p.caption
			panels[i] = drawer.painter.Picture(state)
		}
		r.panels = append(r.panels, panels)
	}
	board.Widen(all)
	r.shared = board.Key(slices.Concat(r.panels...))
	return r
}

// drawer returns a drawer whose scale suits every frame.
func (f *Film) drawer() *paneDrawer {
	panes := slices.Clone(f.latest.panes)
	for _, frame := range f.kept {
		panes = append(panes, frame.panes...)
	}
	return newPaneDrawer(panes)
}

// withSharedAxes returns copies of frames in which the charts that have the same
// place in their frames have the same axes.
func withSharedAxes(frames []filmFrame) []filmFrame {
	frames = slices.Clone(frames)
	byPlace := map[int][]*chartPane{}
	for n := range frames {
		frames[n].panes = slices.Clone(frames[n].panes)
		for i, p := range frames[n].panes {
			if p.chart != nil {
				chart := *p.chart
				chart.content = still.Copy(chart.content)
				frames[n].panes[i].chart, byPlace[i] = &chart, append(byPlace[i], &chart)
			}
		}
	}
	for _, charts := range byPlace {
		shareBins(charts)
		contents := make([]*option.Chart, len(charts))
		for i, c := range charts {
			contents[i] = c.content
		}
		still.ShareAxes(contents)
	}
	return frames
}

// maxSharedKey is the most entries of a key that serves all the frames.
const maxSharedKey = 16

// key returns the key of frame n. It is the same in every frame, unless that
// would be too long, or the frames came with scales of their own.
func (r *reel) key(n int) []board.KeyEntry {
	own := board.Key(r.panels[n])
	if len(r.shared) > maxSharedKey {
		return own
	}
	isScale := func(e board.KeyEntry) bool { return e.Scale }
	if first := slices.IndexFunc(r.shared, isScale); !slices.ContainsFunc(r.shared[first+1:], isScale) {
		return r.shared
	}
	return append(slices.DeleteFunc(own, func(e board.KeyEntry) bool { return !e.Scale }), slices.DeleteFunc(slices.Clone(r.shared), isScale)...)
}

// sampledFramesNote says that only some frames are shown, if that is so.
func sampledFramesNote(shown, all int) string {
	if shown == all {
		return ""
	}
	return i18n.Sprintf("Sampled: %d of %d frames are shown.", shown, all)
}

// sheet returns frame n without its caption, which a player writes as text.
func (r *reel) sheet(n int) board.Sheet {
	s := board.Sheet{Title: r.frames[n].title, Panels: r.panels[n], Key: r.film.keyLabels.apply(r.key(n)), Note: sampledFramesNote(len(r.frames), r.film.added)}
	if r.film.title != "" {
		s.Title, s.Subtitle = r.film.title, s.Title
	}
	return s
}

// captioned returns frame n with its caption.
func (r *reel) captioned(n int) board.Sheet {
	s := r.sheet(n)
	s.Footer = r.frames[n].caption
	return s
}

// draw returns every frame at one size.
func (r *reel) draw(sheet func(n int) board.Sheet, width float64) []*scene.Scene {
	pictures := make([]*scene.Scene, len(r.frames))
	for n := range pictures {
		pictures[n] = sheet(n).Draw(width)
	}
	scene.Equalize(pictures)
	return pictures
}

// reflows reports whether some frame has another layout on a phone.
func (r *reel) reflows() bool {
	return slices.ContainsFunc(r.panels, func(panels []board.Panel) bool { return board.Sheet{Panels: panels}.Reflows() })
}

// delay returns how long a frame is shown.
func (r *reel) delay() time.Duration {
	const length, least = 20 * time.Second, 100 * time.Millisecond
	return cmp.Or(r.film.delay, min(max(length/time.Duration(len(r.frames)), least), frameDelay))
}

func (r *reel) player(opening web.Still) (string, error) {
	wides, narrows := r.draw(r.sheet, wide), make([]*scene.Scene, len(r.frames))
	if r.reflows() {
		narrows = r.draw(r.sheet, narrow)
	}
	player := web.Player{Delay: r.delay()}
	for n, frame := range r.frames {
		player.Add(frame.caption, wides[n], narrows[n])
	}
	return player.HTML(opening)
}

func (f *Film) render() rendering {
	text, alt := f.words()
	played := sync.OnceValue(func() *reel { return f.reel(maxPlayerFrames) })
	return rendering{
		title: f.title, text: text, alt: alt,
		still: func() web.Still {
			opening := played().captioned(0)
			s := web.Still{Wide: opening.Draw(wide), Alt: alt}
			if opening.Reflows() {
				s.Narrow = opening.Draw(narrow)
			}
			return s
		},
		html: func(s web.Still) (string, error) { return played().player(s) },
		gif:  f.gif,
	}
}

// gif returns the film as a GIF, with fewer frames if so much changes in each that
// the file would be far larger than gifBudget. Blogs refuse such a file, and Jupyter
// keeps it in the notebook, for a later export to a post.
func (f *Film) gif(raster *scene.Rasterizer) ([]byte, error) {
	const gifBudget = 4_000_000 // bytes
	r := f.reel(maxGIFFrames)
	pictures := r.draw(r.captioned, wide)
	if len(pictures) > 2*leastFilmFrames {
		middle := pictures[len(pictures)/2:]
		size, err := raster.FrameSize(middle[0], middle[1])
		if err != nil {
			return nil, err
		}
		if size*len(pictures) > gifBudget {
			r = f.reel(max(gifBudget/size, 2*leastFilmFrames))
			pictures = r.draw(r.captioned, wide)
		}
	}
	return raster.GIF(pictures, r.delay())
}

// words returns the film as text, and its description: both tell of the first
// frame and the last.
func (f *Film) words() (text, alt string) {
	summary := i18n.Sprintf("Film of %d frames", f.added)
	if f.added == 1 {
		summary = i18n.Text("Film of 1 frame")
	}
	title, drawer := cmp.Or(f.title, summary), f.drawer()
	texts, alts := []string{title}, []string{}
	for _, frame := range f.sample(2) {
		panels := drawer.panels(frame.panes)
		texts = append(texts, strings.TrimLeft(frame.caption+"\n"+panelsText(frame.title, panels), "\n"))
		alts = append(alts, describePanels(cmp.Or(frame.caption, frame.title), panels))
	}
	alt = cmp.Or(f.alt, describeEnds(title, alts[0], alts[len(alts)-1]))
	if note := sampledFramesNote(f.shownCount(), f.added); note != "" {
		// The description also serves a GIF, which shows fewer frames.
		texts, alt = append(texts, note), alt+" "+i18n.Text("Only some of the frames are shown.")
	}
	return strings.Join(texts, "\n\n"), alt
}
