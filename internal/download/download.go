// Package download puts a file into HTML as a link that saves it. The link needs
// no script, server or kernel.
package download

import (
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
)

// Link returns a link with the given text, which saves content as a file of that name.
func Link(text, name, mediaType string, content []byte) string {
	return fmt.Sprintf(`<a class="sharkbook-download" style="margin-left:1em" download="%s" href="data:%s;base64,%s">%s</a>`,
		html.EscapeString(name), mediaType, base64.StdEncoding.EncodeToString(content), html.EscapeString(text))
}

var link = regexp.MustCompile(`<a class="sharkbook-download"[^>]*>[^<]*</a>`)

// RemoveLinks returns markup without the links that [Link] made. It is for blogs,
// which would drop their addresses and keep their text.
func RemoveLinks(markup []byte) []byte { return link.ReplaceAll(markup, nil) }
