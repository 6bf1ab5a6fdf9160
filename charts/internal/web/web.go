// Package web gives a picture the forms that a page or a file takes. Each fragment
// of HTML stands alone, names no id, and shows a still image until, and unless, its
// script runs.
package web

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

//go:embed *.js *.css chart
var assets embed.FS

// blockComment matches a comment, such as a type annotation, with the space after it.
var blockComment = text.LazyRegexp(`(?s)/\*.*?\*/ ?`)

// asset returns an embedded file without its indentation, blank lines and
// comments, since every output carries its own copy.
func asset(name string) string {
	source, err := assets.ReadFile(name)
	if err != nil {
		panic(err)
	}
	var lines []string
	for line := range strings.Lines(blockComment().ReplaceAllString(string(source), "")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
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
	var size, source string
	if s.Narrow != nil {
		size = fmt.Sprintf(` style="--wide:%.0fpx;--ratio:%.0[1]f/%.0f"`, math.Ceil(s.Wide.Width), math.Ceil(s.Wide.Height))
		source = `<source media="screen and (max-width: 520px)" ` + attributes("srcset", s.Narrow) + ">"
	}
	return fmt.Sprintf(`<picture%s>%s<img %s alt="%s" style="max-width:100%%;height:auto"></picture>`,
		size, source, attributes("src", s.Wide), html.EscapeString(s.Alt))
}

// Figure returns a picture that stays still.
func Figure(still Still) string {
	return `<div class="sharkbook-picture sharkbook-figure"><style>` + asset("picture.css") + "</style>" + still.element() + "</div>"
}

// page wraps a fragment in a document.
func page(title, fragment string) string {
	return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>` + html.EscapeString(title) + "</title>\n" + fragment + "\n"
}
