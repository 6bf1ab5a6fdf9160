package export

import (
	"bytes"
	"encoding/base64"
	"fmt"
	pixels "image"
	"image/png"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/terminal"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// An image is the content of a picture's file.
type image struct {
	imageType
	data []byte
	// The size to show it at, in CSS pixels. A side is 0 if none was stated.
	width, height int
}

type imageType struct{ mime, extension string }

// imageTypes lists the types that browsers show, those that suit a post first.
func imageTypes() []imageType {
	return []imageType{
		{display.MIMEGIF, ".gif"}, {display.MIMEPNG, ".png"}, {display.MIMEJPEG, ".jpg"}, {display.MIMEJPEG, ".jpeg"},
		{"image/webp", ".webp"}, {"image/avif", ".avif"}, {"image/bmp", ".bmp"}, {display.MIMESVG, ".svg"},
	}
}

func imageTypeOf(path string) (imageType, bool) {
	t := lists.Find(imageTypes(), func(t imageType) bool { return strings.EqualFold(filepath.Ext(path), t.extension) })
	return t, t.extension != ""
}

func imageIn(d document.Data) (image, bool) {
	for _, t := range imageTypes() {
		if data, ok := d.Forms[t.mime]; ok {
			width, height := d.Size(t.mime)
			return image{t, data, width, height}, true
		}
	}
	return image{}, false
}

func (i image) dataURI() string { return dataURI(i.mime, i.data) }

func dataURI(mime string, data []byte) string {
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
}

// sizeAttributes returns the stated size, for an img element.
func (i image) sizeAttributes() string {
	switch {
	case i.width > 0 && i.height > 0:
		return fmt.Sprintf(` width="%d" height="%d"`, i.width, i.height)
	case i.width > 0:
		return fmt.Sprintf(` width="%d"`, i.width)
	case i.height > 0: // pages set "height: auto", which would override the attribute
		return fmt.Sprintf(` height="%d" style="height:%[1]dpx"`, i.height)
	}
	return ""
}

// atStatedSize returns a PNG with one dot to the pixel, which then needs no
// stated size. Any other image, or a smaller one, is returned as it is.
func (i image) atStatedSize() image {
	large, err := png.Decode(bytes.NewReader(i.data))
	if err != nil || i.width == 0 || i.height == 0 || i.width > large.Bounds().Dx() || i.height > large.Bounds().Dy() {
		return i
	}
	small := pixels.NewRGBA(pixels.Rect(0, 0, i.width, i.height))
	draw.CatmullRom.Scale(small, small.Bounds(), large, large.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	_ = png.Encode(&file, small) // fails only for an empty image
	return image{imageType: i.imageType, data: file.Bytes()}
}

// altText returns a picture's description, on one line.
func altText(b display.Bundle) string {
	alt := b.Alt
	if alt == "" {
		alt, _, _ = strings.Cut(string(b.Forms[display.MIMEText]), "\n")
	}
	return strings.Join(strings.Fields(terminal.Print(alt).String()), " ")
}
