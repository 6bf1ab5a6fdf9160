package worker

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"reflect"

	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/sim"
)

// maxTableText is the most text that a page shows as a table, whose few rows may yet be wide.
const maxTableText = 4 << 20

// unpack replaces each page of go-echarts with the charts on it, and each matrix with its address.
func unpack(values []any) (unpacked []any) {
	for _, v := range values {
		switch page, isPage := v.(*components.Page); {
		case !isPage || page == nil:
			unpacked = append(unpacked, addressMatrix(v))
		case len(page.Charts) == 0:
			unpacked = append(unpacked, "[a page with no charts]")
		default:
			for _, chart := range page.Charts {
				unpacked = append(unpacked, chart)
			}
		}
	}
	return unpacked
}

// renderOptions are the forms that the front end wants, and the session's language.
type renderOptions struct {
	display.Options
	lang i18n.Lang
	axes *sharedAxes // nil unless the charts are to share their axes
}

// render gives a value the richest form that it has.
func render(v any, options renderOptions) (b display.Bundle, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer && p.IsNil() {
		return text("<nil>"), nil
	}
	v = shim.In(v, options.lang)
	if d, ok := cellvalue.As[display.Displayer](v); ok {
		return displayed(d, options)
	}
	if data, ok := v.(display.Data); ok && data.Forms[display.MIMEText] != nil {
		return data.Bundle, nil
	}
	if d, ok := pictureOf(v); ok {
		return shim.In(d, options.lang).Display(options.Options)
	}
	if t, ok := v.(*sim.Table); ok {
		return table(t, options), nil
	}
	if t, ok := cellvalue.As[sim.Tabler](v); ok {
		if t := t.Table(); t != nil {
			return table(t, options), nil
		}
		return display.Bundle{}, errors.New("its Table method returned nil")
	}
	if picture, ok := cellvalue.As[image.Image](v); ok {
		return raster(picture)
	}
	if b, ok, err := byMarkupMethod(v, options.lang); ok {
		return b, err
	}
	if isMatrix(v) {
		return text(matrixText(v)), nil
	}
	if isRows(reflect.TypeOf(v)) && dynfmt.CellsFit(dyn.ViewOf(v)) {
		return table(sim.NewTable(v), options), nil
	}
	return plain(v, options)
}

// displayed has a value show itself, and holds it to a bundle's one rule.
func displayed(d display.Displayer, options renderOptions) (display.Bundle, error) {
	b, err := d.Display(options.Options)
	if _, ok := b.Forms[display.MIMEText]; !ok && err == nil {
		err = errors.New("its Display method gave no display.MIMEText form")
	}
	return b, err
}

// isRows reports whether t is a slice of plain records: structs whose fields
// are all exported or a compiled cell's, and that have no text of their own.
func isRows(t reflect.Type) bool {
	if t == nil || t.Kind() != reflect.Slice {
		return false
	}
	row := t.Elem()
	if row.Kind() == reflect.Pointer && row.Elem().PkgPath() == dyn.CompiledPackage {
		row = row.Elem()
	}
	if row.Kind() != reflect.Struct || row.NumField() == 0 {
		return false
	}
	for _, printer := range []reflect.Type{reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[fmt.Formatter](), reflect.TypeFor[error]()} {
		if t.Implements(printer) || t.Elem().Implements(printer) {
			return false
		}
	}
	for field := range row.Fields() {
		if !field.IsExported() && field.PkgPath != dyn.CompiledPackage {
			return false
		}
	}
	return true
}

func table(t *sim.Table, options renderOptions) display.Bundle {
	t = shim.In(t, options.lang)
	grid := t.String()
	switch {
	case options.TextOnly:
		return text(grid)
	case len(grid) > maxTableText:
		return text(dynfmt.Excerpt(dyn.ViewOf(grid), dynfmt.MaxShown, options.lang))
	}
	b := text(grid)
	b.Forms[display.MIMEHTML] = []byte(t.HTML())
	return b
}

func text(s string) display.Bundle {
	return display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(s)}}
}

// markup bundles HTML or Markdown, whose source serves as its plain text.
func markup(mediaType, source string) display.Bundle {
	b := text(source)
	b.Forms[mediaType] = []byte(source)
	return b
}

func raster(picture image.Image) (display.Bundle, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return display.Bundle{}, err
	}
	size := picture.Bounds().Size()
	return imageFile(file.Bytes(), fmt.Sprintf("%d×%d pixels", size.X, size.Y))
}

func imageFile(data []byte, alt string) (display.Bundle, error) {
	var mediaType string
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")):
		mediaType = display.MIMEPNG
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		mediaType = display.MIMEJPEG
	case bytes.HasPrefix(data, []byte("GIF8")):
		mediaType = display.MIMEGIF
	case bytes.Contains(data, []byte("<svg")):
		mediaType = display.MIMESVG
	default:
		return display.Bundle{}, errors.New("display.Image: the data is not that of a PNG, JPEG, GIF or SVG file")
	}
	b := text("[image: " + alt + "]")
	b.Forms[mediaType], b.Alt = data, alt
	return b, nil
}
