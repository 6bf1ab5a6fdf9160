package hook

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A FileUse is a file's name, and a shim.FileUse.
type FileUse struct {
	Name string
	Use  uint8
}

// mostEarly is how many uses of files are kept from the initialisation of packages.
const mostEarly = 1000

var files struct {
	sync.Mutex
	watch   func(FileUse)
	started bool
	early   []FileUse
}

// File is given the name of a file that a package is about to use, and returns it.
func File(name string, use uint8) string {
	// What describes the system is no data of the notebook's.
	if slices.ContainsFunc([]string{"/dev/", "/etc/", "/proc/", "/sys/"}, func(dir string) bool { return strings.HasPrefix(name, dir) }) {
		return name
	}
	files.Lock()
	watch := files.watch
	if !files.started && len(files.early) < mostEarly {
		if path, err := filepath.Abs(name); err == nil {
			files.early = append(files.early, FileUse{path, use})
		}
	}
	if files.Unlock(); watch != nil {
		watch(FileUse{name, use})
	}
	return name
}

// Files is [File] for a variadic parameter.
func Files(names []string, use uint8) []string {
	for _, name := range names {
		File(name, use)
	}
	return names
}

// WatchFiles has a function, which may be nil, told of each use from now on. It returns those
// from before its first call, with absolute paths.
func WatchFiles(watch func(FileUse)) (early []FileUse) {
	files.Lock()
	defer files.Unlock()
	files.watch, files.started = watch, true
	return files.early
}
