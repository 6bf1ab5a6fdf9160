package assist

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Files lists the folders, and the files with an extension, whose paths start with
// prefix. A relative prefix starts in dir. Paths are written with slashes.
func Files(dir, prefix, extension string) (candidates []Candidate) {
	folder, start := path.Split(prefix)
	if filepath.IsAbs(folder) {
		dir = ""
	}
	entries, _ := os.ReadDir(filepath.Clean(filepath.Join(dir, folder))) // A missing folder has no candidates.
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(name, start) || name[0] == '.':
		case entry.IsDir():
			candidates = append(candidates, Candidate{Text: folder + name, Kind: "folder"})
		case extension != "" && path.Ext(name) == extension:
			candidates = append(candidates, Candidate{Text: folder + name, Kind: "file"})
		}
	}
	return candidates
}
