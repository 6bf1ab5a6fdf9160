package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// An Origin says how content was made, which decides whether it can be made again.
type Origin struct {
	// Notebook is the file that the content was made from, if any.
	Notebook string
	Kind     Kind
	// Unfinished is how many of the notebook's cells failed or were not reached.
	Unfinished int
}

// notebookVariable names the running notebook to the processes that run its cells.
const notebookVariable = "SHARKBOOK_NOTEBOOK"

// SetNotebook says which notebook this process and its children run, for [FromCell].
func SetNotebook(file string) error { return os.Setenv(notebookVariable, fullPath(file)) }

// FromCell returns the origin of what a cell writes. Jupyter tells its kernels their notebook.
func FromCell() Origin {
	return Origin{Notebook: cmp.Or(os.Getenv(notebookVariable), os.Getenv("JPY_SESSION_NAME")), Kind: SavedValue}
}

// A Kind is a kind of content.
type Kind int

// The kinds of content. Records hold these numbers.
const (
	Plain        Kind = iota // holds no result of a run
	SavedValue               // a table, a picture or a program that a cell saved
	Rendering                // a report or a post that shows outputs
	SavedOutputs             // a notebook with its outputs
	PostFile                 // a figure or a copy that goes with a post
)

// isOnlyCopy reports whether content of the kind is the one store of a run's
// results, which another run of its notebook need not give again.
func (k Kind) isOnlyCopy() bool { return k == SavedValue || k == SavedOutputs }

// Write is like the function [Write], but loses nothing. Unless the file is
// empty, or is our own unchanged output and can be made again, it is first
// copied to NAME.bak, or to NAME.2.bak and so on if that is taken. The name of
// that copy is returned, or "" if none was needed.
func (o Origin) Write(name string, data []byte) (backup string, err error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return "", Write(name, data)
	}
	defer lockRecord(name)()
	if info, err := os.Stat(name); err == nil && info.Size() > 0 {
		old, err := digestOfFile(name)
		if err != nil {
			return "", cannotBackUp(name, err)
		}
		switch {
		case o.supersedes(name, old):
		case old == digestOf(data):
			return "", nil // and its record, or the lack of one, still holds
		default:
			if backup, err = backUp(name, info, old); err != nil {
				return "", cannotBackUp(name, err)
			}
		}
	}
	if err := Write(name, data); err != nil {
		return backup, err
	}
	writeRecord(name, digestOf(data), o)
	return backup, nil
}

// supersedes reports whether content of this origin may replace, with no backup,
// the named file as it now is.
func (o Origin) supersedes(name string, content digest) bool {
	old, ok := readRecord(name, content)
	switch {
	case !ok, old.Kind != Plain && (old.Kind != o.Kind || old.Unfinished < o.Unfinished):
		return false
	case old.Notebook == fullPath(o.Notebook):
		return true // a newer version of the same thing
	case old.Kind.isOnlyCopy():
		return false
	}
	source, err := digestOfFile(old.Notebook)
	return err == nil && source == old.source
}

// IsTaken reports whether a [PostFile] of that name would have to move something aside.
func IsTaken(name string, data []byte) bool {
	if _, err := os.Lstat(name); err != nil {
		return false
	}
	old, err := digestOfFile(name)
	return err != nil || old != digestOf(data) && !Origin{Kind: PostFile}.supersedes(name, old)
}

// Save is [Origin.Write] for a value's Save method, which can tell of a backup
// only on standard error.
func Save(name string, data []byte) error {
	backup, err := FromCell().Write(name, data)
	if backup != "" {
		fmt.Fprintln(os.Stderr, BackupNotice(name, backup))
	}
	return err
}

// BackupNotice tells the user where the old content of a file is.
func BackupNotice(name, backup string) string {
	return fmt.Sprintf("%s held something that cannot be made again; a backup of its old content is in %s", name, backup)
}

// backUp copies a file to its first free backup name, unless it meets a backup
// with the same content on the way.
func backUp(name string, info fs.FileInfo, content digest) (string, error) {
	original, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer original.Close()

	backup := name + ".bak"
	for n := 2; ; n++ {
		if err := create(backup, original, info); !errors.Is(err, fs.ErrExist) {
			return backup, err
		}
		if holdsCopy(backup, content) {
			return backup, nil
		}
		backup = fmt.Sprintf("%s.%d.bak", name, n)
	}
}

// holdsCopy reports whether a backup has the content. A symbolic link does not
// count, since it may lead to the very file that is about to be replaced.
func holdsCopy(backup string, content digest) bool {
	if info, err := os.Lstat(backup); err != nil || !info.Mode().IsRegular() {
		return false
	}
	kept, err := digestOfFile(backup)
	return err == nil && kept == content
}

func cannotBackUp(name string, err error) error {
	return fmt.Errorf("cannot keep a backup of %s, so it is left as it is: %w", name, WithoutPath(err))
}
