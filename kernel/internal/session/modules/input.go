package modules

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// An Input is a set of the user's files that a worker depends on.
type Input struct {
	Name string // for messages
	Dir  string
	// Patterns match files or whole folders under Dir, as in a go:embed line.
	Patterns []string
	Digest   string // when the worker was built
}

// sourcePatterns match the files that the go command may compile.
func sourcePatterns() []string {
	return []string{"*.go", "*.[cshSm]", "*.cc", "*.cpp", "*.cxx", "*.hh", "*.hpp", "*.hxx", "*.syso"}
}

// addInput records the files as they are now.
func (b *builder) addInput(name, dir string, patterns []string) {
	input := Input{Name: name, Dir: dir, Patterns: patterns}
	if slices.ContainsFunc(b.Inputs, func(i Input) bool { return i.Dir == dir && slices.Equal(i.Patterns, patterns) }) {
		return
	}
	input.follow(b.Follow)
	input.Digest = input.digest()
	b.Inputs = append(b.Inputs, input)
}

func (i Input) follow(follow func(path string)) {
	for _, pattern := range i.Patterns {
		follow(filepath.Join(i.Dir, pattern))
	}
	i.walk(func(path string) { follow(filepath.Join(i.Dir, path)) })
}

// digest changes with the names and the content of the files.
func (i Input) digest() string {
	hash := sha256.New()
	i.walk(func(path string) {
		fmt.Fprintf(hash, "%q\n", path)
		if f, err := os.Open(filepath.Join(i.Dir, path)); err == nil {
			size, _ := io.Copy(hash, f)
			fmt.Fprintln(hash, size)
			f.Close()
		}
	})
	return short(hash.Sum(nil))
}

// walk visits the files, but for the tests among sources. One that cannot be read counts as missing,
// and it is for the go command to say so.
func (i Input) walk(visit func(path string)) {
	dir := os.DirFS(i.Dir)
	isSource := slices.Equal(i.Patterns, sourcePatterns())
	for _, pattern := range i.Patterns {
		matches, _ := fs.Glob(dir, pattern)
		for _, match := range matches {
			_ = fs.WalkDir(dir, match, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && (!isSource || isNotTest(path)) {
					visit(path)
				}
				return nil
			})
		}
	}
}
