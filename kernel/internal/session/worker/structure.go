package worker

import (
	"html"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// This file gives a page more of a plain value than its text: a grid for rows
// and columns, and the names of a struct's fields. The text stays what %v prints.

// maxPrinted is the length of the longest text that a terminal gets of a value other
// than a string. The text may be going to a file, so this only keeps the worker alive.
const maxPrinted = 1 << 30

// plain returns a value's text, and its grid if it has one that can be read.
func plain(v any, options renderOptions) (display.Bundle, error) {
	if s, ok := v.(string); ok && options.TextOnly {
		return text(s), nil
	}
	if options.TextOnly {
		return text(shim.Text(v, maxPrinted, options.lang)), nil
	}
	b := text(shim.Text(v, dynfmt.MaxShown, options.lang))
	cells, ok := shim.GridCells(v)
	if !ok {
		return b, nil
	}
	grid, ok := plainGrid(cells)
	if !ok {
		return b, nil
	}
	drawn, err := shim.In(grid, options.lang).Display(options.Options)
	if err == nil {
		drawn.Forms[display.MIMEText] = b.Forms[display.MIMEText]
	}
	return drawn, err
}

// withFieldNames adds HTML to a bundle that is only the text of values, if
// there is a struct among them. texts holds the text of each.
func withFieldNames(b display.Bundle, values []any, texts []string, options renderOptions) display.Bundle {
	if options.TextOnly || len(b.Forms) > 1 {
		return b
	}
	named, found := make([]string, len(values)), false
	for i, v := range values {
		text, ok := shim.FieldNames(v, options.lang)
		if !ok || isMatrix(v) { // A matrix's fields are not its rows.
			text, ok = texts[i], false
		}
		named[i], found = text, found || ok
	}
	if found {
		b.Forms[display.MIMEHTML] = []byte(`<pre style="white-space:pre-wrap">` + html.EscapeString(strings.Join(named, " ")) + "</pre>")
	}
	return b
}
