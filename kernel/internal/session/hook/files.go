package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A FileUse is a file's name, and a shim.FileUse or else the flags that os.OpenFile was given.
type FileUse struct {
	Name     string
	Use      uint8
	HasFlags bool
	Flags    int
}

// mostEarly is how many uses of files are kept from the initialisation of packages.
const mostEarly = 1000

var files struct {
	sync.Mutex
	watch   func(FileUse)
	started bool
	early   []FileUse
}

func reportFile(f FileUse) {
	// What describes the system is no data of the notebook's.
	if slices.ContainsFunc([]string{"/dev/", "/etc/", "/proc/", "/sys/"}, func(dir string) bool { return strings.HasPrefix(f.Name, dir) }) {
		return
	}
	files.Lock()
	watch := files.watch
	if !files.started && len(files.early) < mostEarly {
		var err error
		if f.Name, err = filepath.Abs(f.Name); err == nil {
			files.early = append(files.early, f)
		}
	}
	if files.Unlock(); watch != nil {
		watch(f)
	}
}

// File is given the name of a file that a package is about to use, and returns it.
func File(name string, use uint8) string {
	reportFile(FileUse{Name: name, Use: use})
	return name
}

// OpenFile is given os.OpenFile, and returns a function that also reports the file.
func OpenFile(open func(string, int, os.FileMode) (*os.File, error)) func(string, int, os.FileMode) (*os.File, error) {
	return func(name string, flags int, mode os.FileMode) (*os.File, error) {
		reportFile(FileUse{Name: name, HasFlags: true, Flags: flags})
		return open(name, flags, mode)
	}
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
