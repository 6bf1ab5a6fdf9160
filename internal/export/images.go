package export

import (
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// maxImageSize is the size of the largest local image that is taken in.
const maxImageSize = 64 << 20

// imageSource matches an img element up to the end of its source.
var imageSource = regexp.MustCompile(`(?i)(<img\s(?:[^<>]*?\s)?src\s*=\s*)("[^"]*"|'[^']*'|[^\s"'<>]+)`)

// An image is the content of a picture's file.
type image struct {
	imageType
	data []byte
}

type imageType struct{ mime, extension string }

// imageTypes lists the types that browsers show, those that suit a post first.
func imageTypes() []imageType {
	return []imageType{
		{display.MIMEGIF, ".gif"}, {display.MIMEPNG, ".png"}, {display.MIMEJPEG, ".jpg"}, {display.MIMEJPEG, ".jpeg"},
		{"image/webp", ".webp"}, {"image/avif", ".avif"}, {"image/bmp", ".bmp"}, {display.MIMESVG, ".svg"},
	}
}

func imageIn(b display.Bundle) (image, bool) {
	for _, t := range imageTypes() {
		if data, ok := b.Forms[t.mime]; ok {
			return image{t, data}, true
		}
	}
	return image{}, false
}

func (i image) dataURI() string {
	return "data:" + i.mime + ";base64," + base64.StdEncoding.EncodeToString(i.data)
}

// altText returns a picture's description, on one line.
func altText(b display.Bundle) string {
	alt := b.Alt
	if alt == "" {
		alt, _, _ = strings.Cut(string(b.Forms[display.MIMEText]), "\n")
	}
	return strings.Join(strings.Fields(screenText(alt)), " ")
}

// replaceImageSources passes the address of each img element through f.
func replaceImageSources(markup string, f func(address string) string) string {
	return imageSource.ReplaceAllStringFunc(markup, func(match string) string {
		m := imageSource.FindStringSubmatch(match)
		address := html.UnescapeString(strings.Trim(m[2], `"'`))
		if replacement := f(address); replacement != address {
			return m[1] + `"` + html.EscapeString(replacement) + `"`
		}
		return match
	})
}

// localImage reads the image at an address in prose. It returns false for an
// address on the web, and, with a warning, for a file that it cannot use.
func (o Options) localImage(address string) (image, bool) {
	path := address
	if u, err := url.Parse(address); err == nil {
		onDrive := len(u.Scheme) == 1
		if u.Host != "" || u.Scheme != "" && u.Scheme != "file" && !onDrive {
			return image{}, false
		}
		if !onDrive {
			path = u.Path
		}
	}
	if path == "" {
		return image{}, false
	}
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(o.File), path)
	}
	img, err := readImage(path)
	if err != nil {
		o.warnf("the image %s is left as a link: %v", path, err)
	}
	return img, err == nil
}

func readImage(path string) (image, error) {
	types := imageTypes()
	at := slices.IndexFunc(types, func(t imageType) bool { return strings.EqualFold(filepath.Ext(path), t.extension) })
	if at < 0 {
		return image{}, errors.New("its name is not that of a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file")
	}
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxImageSize) {
		return image{}, fmt.Errorf("it is not a file of at most %d MiB", maxImageSize>>20)
	}
	data, err := os.ReadFile(path)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return image{types[at], data}, err
}

// withAttachments returns prose with the address that link gives in place of
// each reference to an attachment of the cell.
func (o Options) withAttachments(c *document.Cell, source string, link func(image) string) string {
	// Longer names go first, since one may start with another.
	names := slices.Sorted(maps.Keys(c.Attachments))
	slices.Reverse(names)

	for _, name := range names {
		bundle, err := c.Attachment(name)
		if err != nil {
			o.warnf("%v", err)
		}
		img, ok := imageIn(bundle)
		for _, spelling := range []string{name, url.PathEscape(name)} {
			if reference := "attachment:" + spelling; ok && strings.Contains(source, reference) {
				source = strings.ReplaceAll(source, reference, link(img))
			}
		}
	}
	return source
}
