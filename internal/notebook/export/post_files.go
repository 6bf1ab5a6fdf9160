package export

// The files that travel with a post: its figures, and whatever it links to.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A File is one of the files of a post.
type File struct {
	Name string
	Data []byte
}

// postFiles is what a post has gathered so far.
type postFiles struct {
	inPlace bool // the post is in the notebook's folder, so relative links hold
	files   []File
	figures int
	names   map[string]bool   // of the files, from the post's folder
	links   map[string]string // from a local file's path to its address in the post
	// needed lists the files that the post links to, by path from its folder.
	needed struct{ pictures, others []string }
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(filepath.Dir(a))
	infoB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// link returns the address that a link has in the post.
func (p *post) link(l prose.Link, at place) string {
	if strings.HasPrefix(l.Address, "#") {
		id, ok := p.anchors().resolve(l.Address)
		if !ok {
			p.warnAt(at, deadLink, l.Address)
		} else if p.Site != nil && id != l.Address {
			return "#" + escapePath(id[1:])
		}
		return l.Address
	}
	if img, ok := p.attachment(l.Address, at); ok {
		return p.figure(img, at)
	}
	f, ok := findLocal(l, filepath.Dir(p.File))
	if !ok {
		return l.Address
	}
	if _, seen := p.links[f.path]; !seen {
		p.links[f.path] = p.bring(f, l.Image, at)
	}
	if address := p.links[f.path]; address != "" && address != escapePath(filepath.Clean(f.name)) {
		return address + strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29").Replace(f.suffix)
	}
	return l.Address
}

// bring makes a local file reachable from the post, and returns its address
// there, or "" after a warning.
func (p *post) bring(f localFile, isImage bool, at place) string {
	stays := p.inPlace && !filepath.IsAbs(f.name)
	// The name counts too, since a picture is often both shown and linked to.
	if _, namesImage := imageTypeOf(f.name); isImage || namesImage {
		img, ok := p.localImage(f, at)
		switch {
		case !ok:
			return ""
		case stays && (p.ImageBase == "" || filepath.IsLocal(f.name)):
			return p.pictureAddress(filepath.Clean(f.name), img, at)
		}
		address := p.figure(img, at)
		p.took(f, p.files[len(p.files)-1].Name)
		return address
	}

	if !p.exists(f, at) {
		return ""
	}
	name := filepath.Clean(f.name)
	if stays {
		// Nothing is copied, but the user would be told to publish it.
		if _, _, err := p.locate(f); err != nil {
			p.warnAt(at, "%s is left as a link: %v", f.name, err)
			return ""
		}
	} else {
		data, err := p.read(f)
		if err != nil {
			p.warnAt(at, "%s is not copied beside %s: %v", f.name, p.name, err)
			return ""
		}
		if !filepath.IsLocal(name) {
			name = filepath.Base(name)
		}
		name = p.add(name, data, "%s was edited or came from elsewhere, so it is left alone and the copy is %s")
		p.took(f, p.files[len(p.files)-1].Name)
	}
	p.needed.others = append(p.needed.others, name)
	return escapePath(name)
}

// figure adds a picture as POST-figure-N, and returns its address.
func (p *post) figure(img image, at place) string {
	p.figures++
	stem := strings.TrimSuffix(filepath.Base(p.name), filepath.Ext(p.name))
	name := p.add(fmt.Sprintf("%s-figure-%d%s", stem, p.figures, img.extension), img.data,
		"%s was edited or came from elsewhere, so it is left alone and the figure is %s")
	return p.pictureAddress(name, img, at)
}

func (p *post) pictureAddress(name string, img image, at place) string {
	if img.mime == display.MIMESVG && (p.Site == nil || !p.Site.hostsFiles) {
		p.warnAt(at, "%s is an SVG, which Velog and Tistory may not take; a PNG is safe", name)
	}
	p.needed.pictures = append(p.needed.pictures, name)
	if p.ImageBase == "" {
		return escapePath(name)
	}
	return strings.TrimSuffix(p.ImageBase, "/") + "/" + escapePath(name)
}

// add puts a file in the post's folder, and returns its path from there. If the
// usual name is someone else's file, it takes the first of NAME-2 and so on that
// is not, and puts both names in the warning.
func (p *post) add(usual string, data []byte, warning string) string {
	path := func(name string) string { return filepath.Join(filepath.Dir(p.name), name) }
	name, extension := usual, filepath.Ext(usual)
	for n := 2; p.names[name] || p.isReserved(path(name)) || p.IsTaken != nil && p.IsTaken(path(name), data); n++ {
		name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(usual, extension), n, extension)
	}
	if name != usual && !p.names[usual] && !p.isReserved(path(usual)) {
		p.warnf(warning, path(usual), path(name))
	}
	p.names[name], p.files = true, append(p.files, File{path(name), data})
	return name
}

// isReserved reports whether the command reads or writes the file by name.
func (p *post) isReserved(path string) bool {
	absolute, _ := filepath.Abs(path)
	return slices.ContainsFunc(append([]string{p.name, p.File}, p.Outputs...), func(name string) bool {
		name, _ = filepath.Abs(name)
		return name == absolute
	})
}
