package library

import "embed"

//go:embed generic/cmp.go generic/errors.go generic/heap.go generic/iter.go generic/rand.go generic/sort.go generic/strings.go generic/sync.go generic/*/source.go
var generics embed.FS

// GenericSource returns a Go file that defines, under the same names, the
// generic functions of a standard package. These have no compiled form, so the
// rewriter instantiates the file's instead. The file may import real packages,
// the one it stands for included, and may hold unexported helpers.
func (l *Library) GenericSource(path string) (string, bool) {
	source, err := generics.ReadFile("generic/" + map[string]string{
		"cmp":            "cmp.go",
		"container/heap": "heap.go",
		"errors":         "errors.go",
		"iter":           "iter.go",
		"maps":           "maps/source.go",
		"math/rand/v2":   "rand.go",
		"slices":         "slices/source.go",
		"sort":           "sort.go",
		"strings":        "strings.go",
		"sync":           "sync.go",
	}[path])
	return string(source), err == nil
}
