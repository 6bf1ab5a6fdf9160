// Package wholefile writes files whole or not at all. It is the only place
// where a command, or a Save in a cell, writes a user's file.
//
// The three ways to write differ in what becomes of a file that exists: [Write]
// replaces it, [WriteWithBackup] first keeps a copy of anything that a person
// wrote, and [Create] fails.
package wholefile

import (
	"bytes"
	"crypto/rand"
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
	temp := filepath.Join(filepath.Dir(target), ".sharkbook-"+rand.Text()[:10])
	if err := create(temp, bytes.NewReader(data), old); err != nil {
		return describe(name, err)
	}
	defer os.Remove(temp)
	return describe(name, os.Rename(temp, target))
}

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(name string, data []byte) error {
	return describe(name, create(name, bytes.NewReader(data), nil))
}

// create writes a new file. If it is to stand in for an original, it gets the
// original's permissions, and is on the disk before create returns.
func create(name string, content io.Reader, original fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if original != nil {
		mode = original.Mode().Perm()
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	if err == nil && original != nil {
		_ = f.Chmod(mode) // undoes the umask; some file systems have no permissions
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(name)
	}
	return err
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
	return fmt.Errorf("cannot write %s: %w", name, withoutPath(err))
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
