package charts

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A film is sampled once it has more than maxPlayerFrames frames, or they cost
// more than maxFilmCost to draw, but never to fewer than leastFilmFrames.
const maxFilmCost, leastFilmFrames = 1_000_000, 8

// A Film is a series of pictures with captions. In a page it is a player, which
// needs no kernel; in a blog post, a GIF. Its grids share their shades, and its
// charts their axes. Each setter changes one thing and returns the same film.
type Film struct {
	title, alt string
	keyLabels  keyLabels
	highlight  bool
	delay      time.Duration // 0 for one that suits the number of frames

	// kept holds every stride-th frame, and latest the last one added.
	kept   []filmFrame
	latest filmFrame
	stride int
	cost   int // of the frames kept
	added  int
}

type filmFrame struct {
	number  int // from 0, among all that were added
	title   string
	caption string
	panes   []pane
}

func (f filmFrame) cost() (cost int) {
	for _, p := range f.panes {
		cost += p.cost
	}
	return cost
}

// NewFilm returns a film with no frames.
func NewFilm() *Film { return &Film{} }

// Add appends a copy of a picture as it is now, with a caption if one is given.
// The picture is anything that [Row] takes, a row, or a slice of structs, which
// is a table.
//
// A film shows up to 1,001 frames, and fewer if they are large. Past that it
// keeps every second frame, then every fourth, and so on, and says so.
func (f *Film) Add(picture any, caption ...string) *Film {
	panes, title := panesOf("Film.Add", picture)
	if panes == nil && isRecords(picture) {
		panes = []pane{tablePane(sim.NewTable(picture))}
	}
	if panes == nil {
		refuse("Film.Add", "got %s, want a grid, a board, a chart, a row, a table or an image", cellvalue.TypeName(picture))
	}
	frame := filmFrame{f.added, title, strings.Join(caption, " "), slices.Clone(panes)}
	if len(panes) == 1 && frame.caption == "" {
		frame.caption, frame.panes[0].caption = panes[0].caption, ""
	}
	f.latest, f.stride = frame, max(f.stride, 1)
	if f.added++; frame.number%f.stride == 0 {
		f.kept, f.cost = append(f.kept, frame), f.cost+frame.cost()
	}
	for len(f.kept) > 2*leastFilmFrames && (f.shownCount() > maxPlayerFrames || f.cost > maxFilmCost) {
		f.halve()
	}
	return f
}

func isRecords(v any) bool {
	list := reflect.ValueOf(v)
	return isList(list) && list.Type().Elem().Kind() == reflect.Struct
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
	var frames []filmFrame
	step := (f.shownCount()-2)/(limit-1) + 1
	for i := 0; i < len(f.kept) && f.kept[i].number < f.latest.number; i += step {
		frames = append(frames, f.kept[i])
	}
	return append(frames, f.latest)
}

// Len returns the number of frames that have been added.
func (f *Film) Len() int { return f.added }

// Title sets the title.
func (f *Film) Title(text string) *Film {
	f.title = text
	return f
}

// Alt replaces the description given to those who cannot see the film.
func (f *Film) Alt(text string) *Film {
	f.alt = text
	return f
}

// HighlightChanges outlines the cells of each grid that differ from the frame
// shown before.
func (f *Film) HighlightChanges() *Film {
	f.highlight = true
	return f
}

// Delay sets how long each frame is shown, from 20 ms to a minute. Without it,
// the more frames a film has, the faster it plays.
func (f *Film) Delay(d time.Duration) *Film {
	if d < 20*time.Millisecond || d > time.Minute {
		refuse("Film.Delay", "got %v, want from 20ms to 1m, as in 200 * time.Millisecond", d)
	}
	f.delay = d
	return f
}

// Key replaces the labels of the key, one for each symbol in the frames so far.
// With no labels, it removes the key.
func (f *Film) Key(labels ...string) *Film {
	var key []board.KeyEntry
	if len(labels) > 0 {
		if f.added == 0 {
			refuse("Film.Key", "the film has no frames yet: call Key after Add")
		}
		key = f.reel(maxPlayerFrames).key(0)
	}
	f.keyLabels = newKeyLabels("Film.Key", key, labels)
	return f
}

// Display returns the film in the forms that a front end asks for.
func (f *Film) Display(options display.Options) (display.Bundle, error) {
	if f.added == 0 {
		return display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(i18n.Text("Film of no frames"))}}, nil
	}
	return f.render().bundle(options)
}

// Save writes the film to a file whose name ends in .gif or .html, or its first
// frame to one that ends in .png or .svg.
func (f *Film) Save(path string) error {
	if f.added == 0 {
		return errors.New("saving " + path + ": the film has no frames")
	}
	return f.render().save(path)
}

// String returns the first frame and the last, as text.
func (f *Film) String() string {
	bundle, _ := f.Display(display.Options{TextOnly: true}) // text cannot fail
	return string(bundle.Forms[display.MIMEText])
}
