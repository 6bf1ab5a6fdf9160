// Package web writes pictures as HTML. Each fragment stands alone, names no
// id, and shows a still image until, and unless, its script runs.
package web

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/echarts"
)

//go:embed *.js *.css
var assets embed.FS

// asset returns an embedded file without its indentation, blank lines and
// comments, since every output carries its own copy.
func asset(name string) string {
	source, err := assets.ReadFile(name)
	if err != nil {
		panic(err)
	}
	var lines []string
	for line := range strings.Lines(string(source)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "/*") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// A Still is a picture, with another layout for phones if it has one.
type Still struct {
	Wide, Narrow *scene.Scene
	Alt          string
}

// element uses images rather than inline SVG, which Jupyter removes from a
// notebook that it does not trust.
func (s Still) element() string {
	attributes := func(key string, picture *scene.Scene) string {
		return fmt.Sprintf(`%s="data:image/svg+xml;base64,%s" width="%.0f" height="%.0f"`,
			key, base64.StdEncoding.EncodeToString(picture.SVG("")), math.Ceil(picture.Width), math.Ceil(picture.Height))
	}
	var source string
	if s.Narrow != nil {
		source = `<source media="screen and (max-width: 520px)" ` + attributes("srcset", s.Narrow) + ">"
	}
	return fmt.Sprintf(`<picture>%s<img %s alt="%s" style="max-width:100%%;height:auto"></picture>`,
		source, attributes("src", s.Wide), html.EscapeString(s.Alt))
}

// Figure returns a picture that stays still.
func Figure(still Still) string {
	return `<div class="sharkbook-picture sharkbook-figure"><style>` + asset("picture.css") + "</style>" + still.element() + "</div>"
}

// Chart returns a picture that becomes a live chart of the given options and height.
func Chart(still Still, options map[string]any, height float64) (string, error) {
	// Marshal escapes "<", so no text can end the script element.
	data, err := json.Marshal(map[string]any{"option": options, "height": height, "colors": colors(), "font": scene.Family})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(`<div class="sharkbook-picture sharkbook-chart" style="max-width:%.0fpx"><style>%s</style>%s`+
		`<script type="application/json">%s</script><script>(%s)(() => %s)</script></div>`,
		still.Wide.Width, asset("picture.css"), still.element(), data, asset("chart.js"), echarts.Loader()), nil
}

// colors returns the colours of pictures by name, each as its light values
// and its dark ones.
func colors() map[string][2][]string {
	named := map[string][2][]string{}
	for name, list := range map[string][]scene.Color{
		"paper": {scene.Paper}, "ink": {scene.Ink}, "muted": {scene.Muted}, "rule": {scene.Rule}, "grid": {scene.Grid},
		"palette": scene.Palette(), "ramp": scene.Ramp(),
	} {
		var schemes [2][]string
		for _, c := range list {
			light, dark := c.CSS()
			schemes[0], schemes[1] = append(schemes[0], light), append(schemes[1], dark)
		}
		named[name] = schemes
	}
	return named
}

// Page wraps a fragment in a document.
func Page(title, fragment string) string {
	return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>` + html.EscapeString(title) + "</title>\n" + fragment + "\n"
}
