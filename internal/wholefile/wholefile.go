// Package wholefile writes files whole or not at all.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the content of the named file, or creates it. A reader sees
// the old content or the new, never a part. An existing file keeps its
// permissions, and a symbolic link its target.
func Write(name string, data []byte) error {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		// A device or a pipe must be written to, not replaced.
		return describe(name, os.WriteFile(target, data, 0o666))
	}

	temp := filepath.Join(filepath.Dir(target), ".sharkbook-"+rand.Text()[:10])
	if err := create(temp, data); err != nil {
		return describe(name, err)
	}
	defer os.Remove(temp)
	if old != nil {
		if err := os.Chmod(temp, old.Mode().Perm()); err != nil {
			return describe(name, err)
		}
	}
	return describe(name, os.Rename(temp, target))
}

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(name string, data []byte) error {
	return describe(name, create(name, data))
}

func create(name string, data []byte) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err := errors.Join(err, f.Close()); err != nil {
		os.Remove(name)
		return err
	}
	return nil
}

// describe names the file that the user asked for, not the temporary one.
func describe(name string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
