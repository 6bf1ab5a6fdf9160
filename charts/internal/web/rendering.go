package web

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// The widths for which pictures are laid out.
const (
	Wide   = 720 // a column of text
	Narrow = 360 // a phone
)

// A Picture is a chart, a figure, a film or a replay.
type Picture interface {
	Render() (Rendering, error)
}

// A Rendering is a picture made ready to show. Its costly forms are made only
// if asked for.
type Rendering struct {
	Title, Text, Alt string
	Still            func() Still
	HTML             func(Still) (string, error)
	GIF              func(*scene.Rasterizer) ([]byte, error) // nil unless the picture moves
	// Warnings concern every form. Incomplete says what the images lack.
	Warnings   []string
	Incomplete error
}

// Display returns a picture in the forms that a front end asks for.
func Display(p Picture, options display.Options) (display.Bundle, error) {
	r, err := p.Render()
	if err != nil {
		return display.Bundle{}, err
	}
	b := display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(r.Text)}, Alt: r.Alt}
	if options.TextOnly {
		return b, nil
	}
	still := r.Still()
	html, err := r.HTML(still)
	if err != nil {
		return display.Bundle{}, err
	}
	b.Forms[display.MIMEHTML], b.Forms[display.MIMESVG] = []byte(html), still.Wide.SVG(r.Alt)

	if options.Raster {
		var raster scene.Rasterizer
		defer raster.Close()
		if b.Forms[display.MIMEPNG], err = raster.PNG(still.Wide); err != nil {
			return display.Bundle{}, err
		}
		if r.GIF != nil {
			if b.Forms[display.MIMEGIF], err = r.GIF(&raster); err != nil {
				return display.Bundle{}, err
			}
		}
		for _, shortfall := range []error{r.Incomplete, raster.Shortfall()} {
			if shortfall != nil && !slices.Contains(r.Warnings, shortfall.Error()) {
				r.Warnings = append(r.Warnings, shortfall.Error())
			}
		}
	}
	for _, warning := range r.Warnings {
		if options.Warn != nil {
			options.Warn(warning)
		}
	}
	return b, nil
}

// Save writes the form that the path's extension asks for. It writes nothing
// rather than an image that falls short.
func Save(p Picture, path string) error {
	data, err := file(p, strings.ToLower(filepath.Ext(path)))
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return wholefile.Save(path, data)
}

func file(p Picture, extension string) (data []byte, err error) {
	r, err := p.Render()
	if err != nil {
		return nil, err
	}
	var raster scene.Rasterizer
	defer raster.Close()
	switch {
	case extension == ".html":
		html, err := r.HTML(r.Still())
		return []byte(page(r.Title, html)), err
	case extension == ".svg":
		data = r.Still().Wide.SVG(r.Alt)
	case extension == ".png":
		data, err = raster.PNG(r.Still().Wide)
	case extension == ".gif" && r.GIF != nil:
		data, err = r.GIF(&raster)
	default:
		return nil, errors.New("the name must end in .png, .svg or .html, or in .gif for a replay or a film")
	}
	return data, cmp.Or(err, r.Incomplete, raster.Shortfall())
}
