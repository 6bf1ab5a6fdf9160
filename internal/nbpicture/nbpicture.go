// Package nbpicture stores a chart, a board, a replay or a table as two outputs of
// a Jupyter notebook: a still form, and then a script that shows its HTML in the
// place of that.
//
// One output will not do. JupyterLab's export to HTML picks text/html over an
// image beside it, and then escapes most markup into text. It keeps an output
// that holds only images or the plainest HTML, and drops a script.
package nbpicture

import (
	"bytes"
	_ "embed" // for the script
	"encoding/json"
	"maps"
	"math"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// MIMEScript is the media type of the second output.
const MIMEScript = "application/javascript"

// scriptStart opens the script, and is followed by the HTML as a JSON string.
// Saved notebooks hold it, so it cannot change.
const scriptStart = "{ const sharkbookPicture = "

//go:embed swap.js
var swap string

var svgSize = text.LazyRegexp(`^<svg [^>]*?\bwidth="([\d.]+)" height="([\d.]+)"`)

// IsOurs reports whether package charts drew the bundle, whose HTML then has
// the class sharkbook-picture.
func IsOurs(b display.Bundle) bool {
	return bytes.Contains(b.Forms[display.MIMEHTML], []byte("sharkbook-picture"))
}

// Split returns the two outputs for a picture or a table. For any other bundle, and
// for a picture with no PNG, it returns the bundle as still, and false.
func Split(b display.Bundle) (still, script display.Bundle, ok bool) {
	still = display.Bundle{Forms: maps.Clone(b.Forms), Alt: b.Alt}
	switch {
	case IsOurs(b) && b.Forms[display.MIMEPNG] != nil:
		delete(still.Forms, display.MIMEHTML)
	case isTable(b):
		still.Forms[display.MIMEHTML] = tableStandIn(b.Forms[display.MIMEHTML])
	default:
		return b, display.Bundle{}, false
	}

	// Marshal cannot fail on a string. It escapes "<", so nbconvert can put the
	// result in a script element.
	markup, _ := json.Marshal(string(b.Forms[display.MIMEHTML]))
	source := scriptStart + string(markup) + ";\n" + swap + "}\n"
	return still, display.Bundle{Forms: map[string][]byte{MIMEScript: []byte(source), display.MIMEText: {}}}, true
}

// Join undoes [Split]. It returns false if the two are no such pair.
func Join(still, script display.Bundle) (display.Bundle, bool) {
	var markup string
	source, ok := bytes.CutPrefix(script.Forms[MIMEScript], []byte(scriptStart))
	isStill := still.Forms[display.MIMEPNG] != nil || still.Forms[display.MIMEHTML] != nil
	if !ok || !isStill || json.NewDecoder(bytes.NewReader(source)).Decode(&markup) != nil {
		return still, false
	}
	still.Forms = maps.Clone(still.Forms)
	still.Forms[display.MIMEHTML] = []byte(markup)
	return still, true
}

// Size returns the size in CSS pixels at which to show a picture's PNG, which
// has more dots than that. It is the size of the SVG beside it.
func Size(b display.Bundle) (width, height int, ok bool) {
	m := svgSize().FindSubmatch(b.Forms[display.MIMESVG])
	if m == nil || b.Forms[display.MIMEPNG] == nil {
		return 0, 0, false
	}
	pixels := func(text []byte) int {
		n, _ := strconv.ParseFloat(string(text), 64)
		return int(math.Ceil(n))
	}
	width, height = pixels(m[1]), pixels(m[2])
	return width, height, width > 0 && height > 0
}
