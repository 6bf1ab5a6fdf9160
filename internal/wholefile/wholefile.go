// Package wholefile writes files whole or not at all. It is the only place
// where a command, or a Save in a cell, writes a user's file.
//
// One rule holds for all of them: content that we cannot make again is backed up
// before it is replaced. [Origin.Write] applies it. [Create] replaces nothing, and
// [Write], which keeps no backup, is for our own files, such as a cache.
package wholefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the content of the named file, or creates it. A reader sees
// the old content or the new, never a part. An existing file keeps its
// permissions, and a symbolic link its target.
func Write(name string, data []byte) error {
	old, err := os.Stat(name)
	if err == nil && !old.Mode().IsRegular() {
		// A device or a pipe must be written to, not replaced.
		return describe(name, os.WriteFile(name, data, 0o666))
	}
	target, err := followLinks(name)
	if err != nil {
		return describe(name, err)
	}
	return describe(name, viaTemp(target, bytes.NewReader(data), old, os.Rename))
}

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(name string, data []byte) error {
	return describe(name, create(name, bytes.NewReader(data), nil))
}

// create writes a new file, with the permissions of the original if there is one.
func create(name string, content io.ReadSeeker, original fs.FileInfo) error {
	if _, err := os.Lstat(name); err == nil {
		return fs.ErrExist
	}
	return viaTemp(name, content, original, func(temp, name string) error {
		// Unlike a rename, a link fails if the name has been taken meanwhile.
		if err := os.Link(temp, name); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		return os.Rename(temp, name) // some file systems have no links
	})
}

// followLinks returns the path that a name leads to. Unlike
// [filepath.EvalSymlinks], it follows a link whose target does not exist yet.
func followLinks(name string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		dir, base := filepath.Split(name)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path := filepath.Join(dir, base)
		if name, err = os.Readlink(path); err != nil {
			return path, nil // not a link
		}
		if !filepath.IsAbs(name) {
			name = dir + string(filepath.Separator) + name // Join would drop "link/.."
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// describe names the file that the user asked for, not the temporary one.
func describe(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, WithoutPath(err))
}

// WithoutPath returns the cause of a file's error, for a message that names the file itself.
func WithoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
