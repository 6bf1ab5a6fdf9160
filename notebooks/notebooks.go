// Package notebooks holds the tour, the write-ups, and the starters that
// "sharkbook new" writes.
package notebooks

import (
	"embed"
	"io/fs"
)

//go:generate go run .. run tour.md -o tour.ipynb

//go:embed *.md starters _scripts/*.go
var files embed.FS

// FS holds the notebooks' sources: Markdown at the top and in starters, and
// percent-format Go in _scripts.
var FS fs.FS = files
