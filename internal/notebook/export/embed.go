package export

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
)

const mimeCSS = "text/css"

// embeddedTypes has the media types of the files, other than images, that a report embeds.
var embeddedTypes = map[string]string{
	".css":  mimeCSS,
	".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf", ".otf": "font/otf",
	".mp3": "audio/mpeg", ".wav": "audio/wav", ".ogg": "audio/ogg", ".m4a": "audio/mp4",
	".mp4": "video/mp4", ".webm": "video/webm", ".vtt": "text/vtt",
}

// maxImportDepth is how deep style sheets may import each other.
const maxImportDepth = 4

// embed returns a file that the page loads as a data: address, or "" after a warning.
func (r *report) embed(f localFile, isImage bool, at place) string {
	if r.Embedded == nil || len(r.importing) > 0 { // A style sheet's names start in its own folder.
		return r.readEmbedded(f, isImage, at)
	}
	if r.Embedded[f.name] == "" {
		r.Embedded[f.name] = r.readEmbedded(f, isImage, at)
	}
	return r.Embedded[f.name]
}

func (r *report) readEmbedded(f localFile, isImage bool, at place) string {
	if _, namesImage := imageTypeOf(f.name); isImage || namesImage {
		img, ok := r.localImage(f, at)
		if !ok {
			return ""
		}
		r.took(f, "")
		return img.dataURI()
	}
	data, err := r.read(f)
	mime := embeddedTypes[strings.ToLower(filepath.Ext(f.name))]
	switch {
	case err != nil:
	case mime == "":
		err = errors.New("a report embeds only images, style sheets, fonts, sound and video")
	case mime == mimeCSS:
		mime += ";charset=utf-8"
		data, err = r.styleSheet(f, data, at)
	}
	if err != nil {
		r.warnAt(at, "%s is left as a link: %v", f.name, err)
		return ""
	}
	r.took(f, "")
	return dataURI(mime, data)
}

// styleSheet embeds what a style sheet loads, which is found from its own folder.
func (r *report) styleSheet(sheet localFile, css []byte, at place) ([]byte, error) {
	outer := r.importing
	if len(outer) == maxImportDepth || slices.Contains(outer, sheet.path) {
		return nil, fmt.Errorf("style sheets import each other in a circle, or more than %d deep", maxImportDepth)
	}
	r.importing = append(outer, sheet.path)
	defer func() { r.importing = outer }()
	return []byte(prose.RelinkCSS(css, func(l prose.Link) string {
		f, local := findLocal(l, filepath.Dir(sheet.path))
		if !local {
			return l.Address
		}
		return cmp.Or(r.embed(f, false, at), l.Address)
	})), nil
}
