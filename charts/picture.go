package charts

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// The widths for which pictures are laid out: a column of text, and a phone.
const wide, narrow = 720, 360

// Picture returns the picture of a value that cannot show itself: a frame, a
// [sim.Framer] such as a board, or a go-echarts chart. For any other value it
// returns false.
func Picture(v any) (display.Displayer, bool) {
	if c, ok := adopt(v); ok {
		return c, true
	}
	if frame, ok := frameOf(v); ok && len(frame.Tiles) > 0 {
		return figureOf("Picture", frame), true
	}
	return nil, false
}

// PlainGrid returns the picture that a page shows for a two-dimensional slice.
// It returns false where [Grid] would refuse the data, or say much less than its
// text: for long texts, and for a long list of short rows.
func PlainGrid(data any) (*GridPicture, bool) {
	if g, err := grid.Read(data); err == nil && g.Legible() {
		return &GridPicture{grid: g}, true
	}
	return nil, false
}

// A rendering is a picture made ready to show. Its costly forms are made only
// if asked for.
type rendering struct {
	title, text, alt string
	still            func() web.Still
	html             func(web.Still) (string, error)
	gif              func(*scene.Rasterizer) ([]byte, error) // nil unless the picture moves
	// warnings concern every form. incomplete says what the images lack.
	warnings   []string
	incomplete error
}

func (r rendering) bundle(options display.Options) (display.Bundle, error) {
	b := display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(r.text)}, Alt: r.alt}
	if options.TextOnly {
		return b, nil
	}
	still := r.still()
	html, err := r.html(still)
	if err != nil {
		return display.Bundle{}, err
	}
	b.Forms[display.MIMEHTML], b.Forms[display.MIMESVG] = []byte(html), still.Wide.SVG(r.alt)

	if options.Raster {
		var raster scene.Rasterizer
		defer raster.Close()
		if b.Forms[display.MIMEPNG], err = raster.PNG(still.Wide); err != nil {
			return display.Bundle{}, err
		}
		if r.gif != nil {
			if b.Forms[display.MIMEGIF], err = r.gif(&raster); err != nil {
				return display.Bundle{}, err
			}
		}
		for _, shortfall := range []error{r.incomplete, raster.Shortfall()} {
			if shortfall != nil && !slices.Contains(r.warnings, shortfall.Error()) {
				r.warnings = append(r.warnings, shortfall.Error())
			}
		}
	}
	for _, warning := range r.warnings {
		if options.Warn != nil {
			options.Warn(warning)
		}
	}
	return b, nil
}

// save writes the form that the path's extension asks for. It writes nothing
// rather than an image that falls short.
func (r rendering) save(path string) error {
	data, err := r.file(strings.ToLower(filepath.Ext(path)))
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return wholefile.Save(path, data)
}

func (r rendering) file(extension string) (data []byte, err error) {
	var raster scene.Rasterizer
	defer raster.Close()
	switch {
	case extension == ".html":
		html, err := r.html(r.still())
		return []byte(web.Page(r.title, html)), err
	case extension == ".svg":
		data = r.still().Wide.SVG(r.alt)
	case extension == ".png":
		data, err = raster.PNG(r.still().Wide)
	case extension == ".gif" && r.gif != nil:
		data, err = r.gif(&raster)
	default:
		return nil, errors.New("the name must end in .png, .svg or .html, or in .gif for a replay or a film")
	}
	return data, cmp.Or(err, r.incomplete, raster.Shortfall())
}

// refuse panics with an error that names the function misused.
func refuse(function, format string, args ...any) {
	panic(&sim.Error{Message: "charts." + function + ": " + fmt.Sprintf(format, args...)})
}
