package library

import "embed"

//go:embed generic/*/source.go
var generics embed.FS

// GenericSource returns a Go file that defines, under the same names, the
// generic functions of a standard package. These have no compiled form, so the
// rewriter instantiates the file's instead. The file may import real packages,
// the one it stands for included, and may hold unexported helpers.
func (l *Library) GenericSource(path string) (string, bool) {
	folder, ok := map[string]string{
		"cmp":          "cmp",
		"errors":       "errors",
		"iter":         "iter",
		"maps":         "maps",
		"math/rand/v2": "rand",
		"slices":       "slices",
		"sync":         "sync",
	}[path]
	if !ok {
		return "", false
	}
	source, err := generics.ReadFile("generic/" + folder + "/source.go")
	return string(source), err == nil
}
