// Package notebooks holds the tour and the write-ups.
package notebooks

import (
	"embed"
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
)

// The old tour.ipynb is removed first, or else run would keep a backup of it.
//go:generate rm -f tour.ipynb
//go:generate go run .. run tour.md -o tour.ipynb

//go:embed *.md _scripts/*.go
var files embed.FS

// FS holds the notebooks' sources: Markdown at the top, percent-format Go in
// _scripts, the shipped problems in problems, and in starters what "sharkbook new" writes
// for each built-in one.
var FS = withStarters()

// withStarters returns the embedded files beside the starters, which are kept
// in their problems' packages.
func withStarters() fs.FS {
	all := fstest.MapFS{}
	for _, p := range catalog.All() {
		all["starters/"+p.Name+".md"] = &fstest.MapFile{Data: []byte(p.Starter)}
		all["starters/"+p.Name+".ko.md"] = &fstest.MapFile{Data: []byte(p.StarterIn(i18n.Korean))}
	}
	for folder, embedded := range map[string]embed.FS{".": files, "problems": problems.FS} {
		// Embedded files are in memory, so reading them cannot fail.
		_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				data, _ := embedded.ReadFile(name)
				all[path.Join(folder, name)] = &fstest.MapFile{Data: data}
			}
			return nil
		})
	}
	return all
}
