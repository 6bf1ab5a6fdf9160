package export

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// A localFile is what an address on this machine leads to.
type localFile struct {
	// name is as the address gives it, and path is for opening the file.
	name, path string
	// suffix is the address from its "?" or "#" on.
	suffix string
}

// findLocal follows an address from a folder. It returns false for one on the web
// or within the page. A link from the root, such as /about, is taken to be on the
// site, unless it names a file.
func findLocal(l prose.Link, dir string) (localFile, bool) {
	f := localFile{name: l.Address}
	if i := strings.IndexAny(l.Address, "?#"); i >= 0 {
		f.name, f.suffix = l.Address[:i], l.Address[i:]
	}
	scheme, rest, hasScheme := strings.Cut(f.name, ":")
	switch onDrive := len(scheme) == 1; {
	case hasScheme && strings.EqualFold(scheme, "file"):
		f.name = strings.TrimPrefix(strings.TrimPrefix(rest, "//localhost"), "//")
	case hasScheme && !onDrive && !strings.Contains(scheme, "/"), f.name == "":
		return f, false
	}
	f.name = filepath.FromSlash(unescape(f.name))
	if strings.HasPrefix(filepath.ToSlash(f.name), "//") { // on another machine
		return f, false
	}
	if l.Address[0] == '/' && !l.Image {
		if info, err := os.Stat(f.name); err != nil || !info.Mode().IsRegular() {
			return f, false
		}
	}
	if f.path = f.name; !filepath.IsAbs(f.path) {
		f.path = filepath.Join(dir, f.path)
	}
	return f, true
}

func unescape(address string) string {
	if text, err := url.PathUnescape(address); err == nil {
		return text
	}
	return address
}

// escapePath makes an address of a relative path. Letters of any script stay
// readable; only what would end a link is escaped.
func escapePath(path string) string {
	var address strings.Builder
	for _, r := range filepath.ToSlash(path) {
		if strings.ContainsRune(` "#%&'():<>?\|`, r) {
			fmt.Fprintf(&address, "%%%02X", r)
		} else {
			address.WriteRune(r)
		}
	}
	return address.String()
}

// exists reports whether a link leads to a file or a folder, and warns if not.
func (o Options) exists(f localFile, at place) bool {
	_, err := os.Stat(f.path)
	if err != nil {
		o.warnAt(at, "the link to %s reaches nothing: %v", f.name, wholefile.WithoutPath(err))
	}
	return err == nil
}

// localImage reads an image. It warns of a file that it cannot use.
func (o Options) localImage(f localFile, at place) (image, bool) {
	data, err := o.read(f)
	kind, ok := imageTypeOf(f.name)
	if err == nil && !ok {
		err = errors.New("its name is not that of a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file")
	}
	if err != nil {
		o.warnAt(at, "the image %s is left as a link: %v", f.name, err)
	}
	return image{imageType: kind, data: data}, err == nil
}

// attachment returns the image for an address "attachment:NAME", which is kept in
// the cell. It warns if the cell has no such image.
func (o Options) attachment(address string, at place) (image, bool) {
	name, ok := strings.CutPrefix(address, "attachment:")
	if !ok {
		return image{}, false
	}
	if at.cell.Attachments[name] == nil {
		name = unescape(name)
	}
	bundle, err := at.cell.Attachment(name)
	img, ok := imageIn(document.Data{Bundle: bundle})
	if err != nil {
		o.warnAt(at, "%v", err)
	} else if !ok {
		o.warnAt(at, "the cell has no image attached as %s", name)
	}
	return img, ok
}
