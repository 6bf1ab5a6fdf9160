package film

import (
	"cmp"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A reel is the frames of a film that one form shows, made ready to draw.
type reel struct {
	film    *Film
	frames  []filmFrame
	panels  [][]board.Panel  // of each frame
	shared  []board.KeyEntry // the key of all the frames together
	opening int              // the index of the frame at which a player opens
	note    string           // that it is sampled
}

// reel prepares at most limit frames.
func (f *Film) reel(limit int) *reel {
	r := &reel{film: f, frames: f.sample(limit)}
	if f.marked != nil {
		var found bool
		r.opening, found = slices.BinarySearchFunc(r.frames, f.marked.number, func(frame filmFrame, n int) int { return frame.number - n })
		if !found {
			r.frames = slices.Insert(r.frames, r.opening, *f.marked)
		}
	}
	r.frames = withSharedAxes(f.Lang, r.frames)
	r.note = f.samplingNote(len(r.frames), f.wholeOf(limit))
	drawer := f.drawer()
	var all []*board.Panel
	before := map[int]sim.Frame{} // by the pane's place in its frame
	for _, frame := range r.frames {
		panels := make([]board.Panel, len(frame.panes))
		for i, p := range frame.panes {
			all = append(all, &panels[i])
			if p.grid == nil {
				panels[i] = drawer.panels([]Pane{p})[0]
				delete(before, i)
				continue
			}
			state := p.grid.Frame(drawer.scale)
			if previous, ok := before[i]; ok && f.Highlight {
				board.MarkChanges(f.Lang, previous, state)
			}
			before[i], state.Caption = state, p.Caption.In(f.Lang)
			panels[i] = drawer.painter.WithCursors(drawer.painter.Picture(state), p.cursors)
		}
		r.panels = append(r.panels, panels)
	}
	board.Widen(all)
	r.shared = board.Key(f.Lang, slices.Concat(r.panels...))
	return r
}

// drawer returns a drawer whose scale suits every frame.
func (f *Film) drawer() *paneDrawer {
	panes := slices.Clone(f.latest.panes)
	for _, frame := range f.kept {
		panes = append(panes, frame.panes...)
	}
	return newPaneDrawer(f.Lang, panes)
}

// withSharedAxes returns copies of frames in which the charts that have the same
// place in their frames have the same axes, colours and plot area.
func withSharedAxes(lang i18n.Lang, frames []filmFrame) []filmFrame {
	frames = slices.Clone(frames)
	byPlace := map[int][]*plot.Snapshot{}
	for n := range frames {
		frames[n].panes = slices.Clone(frames[n].panes)
		for i, p := range frames[n].panes {
			if p.chart != nil {
				chart := p.chart.In(lang)
				frames[n].panes[i].chart, byPlace[i] = chart, append(byPlace[i], chart)
			}
		}
	}
	for _, charts := range byPlace {
		plot.ShareAxes(charts)
		plot.ShareLook(charts)
	}
	return frames
}

// maxSharedKey is the most entries of a key that serves all the frames.
const maxSharedKey = 16

// key returns the key of frame n. It is the same in every frame, unless that
// would be too long, or the frames came with scales of their own.
func (r *reel) key(n int) []board.KeyEntry {
	own := board.Key(r.film.Lang, r.panels[n])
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
func sampledFramesNote(lang i18n.Lang, shown, all int) string {
	if shown == all {
		return ""
	}
	return lang.Sprintf("Sampled: %d of %d frames are shown.", shown, all)
}

// samplingNote is sampledFramesNote for a film whose last frames may be whole.
func (f *Film) samplingNote(shown, whole int) string {
	note := sampledFramesNote(f.Lang, shown, f.added)
	if note != "" && whole > 1 {
		note += " " + f.Lang.Sprintf("None of the last %d is left out.", whole)
	}
	return note
}

// sheet returns frame n without its caption, which a player writes as text.
func (r *reel) sheet(n int) board.Sheet {
	f := r.film
	s := board.Sheet{Title: r.frames[n].title.In(f.Lang), Panels: r.panels[n], Key: f.relabelled(r.key(n)), Note: r.note, Packed: f.packed}
	if f.title() != "" {
		s.Title, s.Subtitle = f.title(), s.Title
	}
	return s
}

// captioned returns frame n with its caption.
func (r *reel) captioned(n int) board.Sheet {
	s := r.sheet(n)
	s.Footer = r.frames[n].caption.In(r.film.Lang)
	return s
}

// gifFrames returns every frame, with its caption and any code and calls.
func (r *reel) gifFrames() []*scene.Scene {
	pictures := board.Draw(lists.Of(len(r.frames), r.captioned), web.Wide)
	listing := r.listing()
	if listing.Lines != nil {
		for n, picture := range pictures {
			board.AppendListing(picture, listing.Lines, listing.Lit[n], web.Wide)
		}
	}
	board.AppendCalls(pictures, listing.Calls, web.Wide)
	return pictures
}

// delay returns how long a frame is shown.
func (r *reel) delay() time.Duration {
	const length, least = 20 * time.Second, 100 * time.Millisecond
	return cmp.Or(r.film.Delay, min(max(length/time.Duration(len(r.frames)), least), frameDelay))
}

func (r *reel) player(opening web.Still) (string, error) {
	wides, narrows := board.DrawBoth(lists.Of(len(r.frames), r.sheet), web.Wide, web.Narrow)
	player := web.Player{Delay: r.delay(), Lang: r.film.Lang, Listing: r.listing()}
	if r.film.marked != nil {
		player.Bookmark = &r.opening
	}
	for n, frame := range r.frames {
		player.Add(frame.caption.In(r.film.Lang), wides[n], narrows[n])
	}
	return player.HTML(opening)
}
