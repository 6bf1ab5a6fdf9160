package magic

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// path resolves a file's name as the user gave it, against the notebook's folder.
func (c call) path(name string) (string, error) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.supervisor.Options().Dir, name)
	}
	return filepath.Abs(name)
}

// readFile returns the text of a file that a magic names, and has the front end
// follow the file: preview runs the notebook again when it changes or appears.
func (c call) readFile(name string) (string, error) { return c.read(name, textfile.Read) }

// readSolution is readFile for a program, whose comments may be in any encoding.
func (c call) readSolution(name string) (string, error) { return c.read(name, solution.ReadFile) }

func (c call) read(name string, read func(string, textfile.Encoding) (string, error)) (string, error) {
	path, err := c.path(name)
	if err != nil {
		return "", c.errorf("%v", err)
	}
	c.out.Follow(path)
	text, err := read(path, textfile.Encoding{})
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "", c.errorf("cannot read %s: %v", name, failure.Err)
	} else if err != nil {
		return "", c.errorf("%v", err)
	}
	return text, nil
}
