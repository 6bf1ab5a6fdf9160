package export

// A notebook may come from anyone, and may link to any path. This file is the only
// way by which the content of a local file reaches a report or a post.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// maxFileSize is the size of the largest local file that is taken in.
const maxFileSize = 64 << 20

// read returns the content of a file that may be taken.
func (o Options) read(f localFile) ([]byte, error) {
	if o.Follow != nil {
		o.Follow(f.path)
	}
	folder, name, err := o.locate(f)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, wholefile.WithoutPath(err)
	}
	defer root.Close()
	if info, err := root.Stat(name); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, fmt.Errorf("it is not a file of at most %d MiB", maxFileSize>>20)
	}
	data, err := root.ReadFile(name)
	return data, wholefile.WithoutPath(err)
}

func (o Options) took(f localFile, copyName string) {
	if o.Took != nil {
		o.Took(f.path, copyName)
	}
}

// locate returns the allowed folder that holds a file, and the file's path from
// there, both free of symbolic links. The file must be in such a folder and not
// hidden, both as its address spells it and as its links resolve.
func (o Options) locate(f localFile) (folder, name string, err error) {
	spelled := absolute(f.path)
	resolved, err := filepath.EvalSymlinks(spelled)
	if err != nil {
		return "", "", wholefile.WithoutPath(err)
	}
	spelledWell := false
	for _, dir := range append([]string{filepath.Dir(o.File)}, o.Folders...) {
		dir = absolute(dir)
		resolvedDir, err := filepath.EvalSymlinks(dir)
		if err != nil {
			continue
		}
		spelledWell = spelledWell || visiblePath(dir, spelled) != "" || visiblePath(resolvedDir, spelled) != ""
		if path := visiblePath(resolvedDir, resolved); path != "" {
			folder, name = resolvedDir, path
		}
	}
	switch {
	case isHidden(filepath.Base(spelled)) || isHidden(filepath.Base(resolved)):
		return "", "", errors.New("a hidden file is never taken, even with --allow-folder")
	case !spelledWell:
		return "", "", notAllowed("it is", spelled)
	case name == "":
		return "", "", notAllowed("it leads to "+resolved+", which is", resolved)
	}
	return folder, name, nil
}

// absolute is like [filepath.Abs], but a leading ".." leaves the working folder
// itself, and not a symbolic link by which the shell came there.
func absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	dir, _ := os.Getwd()
	dir, _ = filepath.EvalSymlinks(dir)
	return filepath.Join(dir, path)
}

// visiblePath returns a path from a folder, or "" if it is outside, or if any part of it is hidden.
func visiblePath(dir, path string) string {
	name, err := filepath.Rel(dir, path)
	if err != nil || name != "." && strings.Contains("/"+filepath.ToSlash(name), "/.") { // ".." too
		return ""
	}
	return name
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

var plainWord = text.LazyRegexp(`^[\pL\pN_./:@+-]+$`)

// notAllowed says how to allow the folder of a file.
func notAllowed(subject, path string) error {
	dir := filepath.Dir(path)
	if near, err := filepath.Rel(absolute("."), dir); err == nil && len(near) < len(dir) {
		dir = near
	}
	if dir = filepath.ToSlash(dir); !plainWord().MatchString(dir) {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return fmt.Errorf("%s outside the notebook's folder, or in a hidden one; if you mean to publish it, add --allow-folder %s", subject, dir)
}
