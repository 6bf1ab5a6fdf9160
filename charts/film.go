package charts

import (
	"reflect"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Film is a series of pictures with captions. In a page it is a player, which
// needs no kernel; in a blog post, a GIF. Its grids share their shades, and its
// charts their axes. Each setter changes one thing and returns the same film.
type Film struct{ film film.Film }

// NewFilm returns a film with no frames.
func NewFilm() *Film { return &Film{} }

// Add appends a copy of a picture as it is now, with a caption if one is given.
// The picture is anything that [Row] takes, a row, or a slice of structs, which
// is a table.
//
// A film shows up to 1,001 frames, and fewer if they are large. Past that it
// keeps every second frame, then every fourth, and so on, and says so.
func (f *Film) Add(picture any, caption ...string) *Film {
	if steps, ok := picture.(*trace.Recording); ok { // from %%watch or %replay
		f.film.SetSteps(steps)
		return f
	}
	figure := figureOf("Film.Add", picture)
	if list := reflect.ValueOf(picture); figure.Panes == nil && isList(list) && list.Type().Elem().Kind() == reflect.Struct {
		figure = figureOf("Film.Add", sim.NewTable(picture))
	}
	if figure.Panes == nil {
		plot.Refuse("Film.Add", "got %s, want a grid, a board, a chart, a row, a table or an image", cellvalue.TypeName(picture))
	}
	f.film.Add(figure, strings.Join(caption, " "))
	return f
}

// Bookmark makes the player open at the frame that was added last, and marks that on the slider.
func (f *Film) Bookmark() *Film {
	if f.Len() == 0 {
		plot.Refuse("Film.Bookmark", "the film has no frames yet: call Bookmark after Add")
	}
	f.film.Bookmark()
	return f
}

// Len returns the number of frames that have been added.
func (f *Film) Len() int { return f.film.Len() }

// In sets the language of the film's own words, as [Figure.In] does.
func (f *Film) In(lang string) *Film {
	f.film.Lang = language("Film.In", lang)
	return f
}

// Title sets the title.
func (f *Film) Title(text string) *Film {
	f.film.Title = i18n.Verbatim(text)
	return f
}

// Alt replaces the description given to those who cannot see the film.
func (f *Film) Alt(text string) *Film {
	f.film.Alt = text
	return f
}

// HighlightChanges outlines the cells of each grid that differ from the frame
// shown before.
func (f *Film) HighlightChanges() *Film {
	f.film.Highlight = true
	return f
}

// Delay sets how long each frame is shown, from 20 ms to a minute. Without it,
// the more frames a film has, the faster it plays.
func (f *Film) Delay(d time.Duration) *Film {
	if d < 20*time.Millisecond || d > time.Minute {
		plot.Refuse("Film.Delay", "got %v, want from 20ms to 1m, as in 200 * time.Millisecond", d)
	}
	f.film.Delay = d
	return f
}

// Key replaces the labels of the key, one for each symbol in the frames so far.
// With no labels, it removes the key.
func (f *Film) Key(labels ...string) *Film {
	var key []board.KeyEntry
	if len(labels) > 0 {
		if f.Len() == 0 {
			plot.Refuse("Film.Key", "the film has no frames yet: call Key after Add")
		}
		key = f.film.Key()
	}
	check("Film.Key", f.film.Relabel(key, labels))
	return f
}

// Display returns the film in the forms that a front end asks for.
func (f *Film) Display(options display.Options) (display.Bundle, error) {
	if f.Len() == 0 {
		return display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(f.film.Lang.Text("Film of no frames"))}}, nil
	}
	return web.Display(&f.film, options)
}

// Save writes the film to a file whose name ends in .gif or .html, or its first
// frame to one that ends in .png or .svg.
func (f *Film) Save(path string) error { return web.Save(&f.film, path) }

// String returns the first frame and the last, as text.
func (f *Film) String() string {
	bundle, _ := f.Display(display.Options{TextOnly: true}) // text cannot fail
	return string(bundle.Forms[display.MIMEText])
}
