// Package download puts a file into HTML as a link that saves it. The link needs
// no script, server or kernel.
package download

import (
	"encoding/base64"
	"fmt"
	"html"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A File is what a link saves.
type File struct {
	Name, MediaType string
	Content         []byte
	// Shown says that the page shows every row of the file, if not every digit.
	Shown bool
}

// Link returns a link with the given text, which saves the file.
func (f File) Link(text string) string {
	shown := ""
	if f.Shown {
		shown = " data-shown"
	}
	return fmt.Sprintf(`<a class="sharkbook-download"%s style="margin-left:1em" download="%s" href="data:%s;base64,%s">%s</a>`,
		shown, html.EscapeString(f.Name), f.MediaType, base64.StdEncoding.EncodeToString(f.Content), html.EscapeString(text))
}

var (
	anyLink     = text.LazyRegexp(`<a class="sharkbook-download"[^>]*>[^<]*</a>`)
	unshownLink = text.LazyRegexp(`<a class="sharkbook-download" style[^>]*>[^<]*</a>`)
)

// RemoveLinks returns markup without the links that [File.Link] made. It is for blogs,
// which would drop their addresses and keep their text.
func RemoveLinks(markup []byte) []byte { return anyLink().ReplaceAll(markup, nil) }

// RemoveUnshown is [RemoveLinks] for only the files that hold more rows than the
// page shows. It is for an author who publishes results without their workings.
func RemoveUnshown(markup string) string { return unshownLink().ReplaceAllString(markup, "") }
