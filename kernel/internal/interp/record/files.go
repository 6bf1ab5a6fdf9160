package record

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

const filePrefix = "file "

// FileName returns the name that the record has for the file at an absolute path.
func FileName(path string) string { return filePrefix + path }

// FilePath undoes [FileName], and reports whether the name is a file's.
func FilePath(name string) (path string, isFile bool) { return strings.CutPrefix(name, filePrefix) }

// ShortPath returns a path from the working folder, if it lies in that.
func ShortPath(path string) string {
	dir, _ := os.Getwd()
	if short, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(short) {
		return filepath.ToSlash(short)
	}
	return path
}

// mostDigested is the size up to which a file's stamp comes from its content.
const mostDigested = 1 << 20

// Stamp returns a text that changes with a file's content, or with the names in a folder. A
// large file is known by its size and its time instead. A device counts as unchanged.
func Stamp(path string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "missing"
	case info.IsDir():
		entries, _ := os.ReadDir(path)
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		return "folder " + Digest(names...)
	case !info.Mode().IsRegular(), strings.HasPrefix(path, "/proc/"), strings.HasPrefix(path, "/sys/"):
		return "device"
	case info.Size() > mostDigested:
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	content, err := os.ReadFile(path)
	return Digest(string(content), fmt.Sprint(err))
}

// An Access is a cell's use of a file.
type Access struct {
	Path string // absolute
	Use  shim.FileUse
	// Stamp is the file's as it was opened, if that was to read it.
	Stamp string
}
