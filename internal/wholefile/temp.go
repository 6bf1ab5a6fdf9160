package wholefile

// Content goes to a temporary file, which then takes its name. The writer holds
// a lock on that file, so one with no lock was left by a process that was killed.

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// The name of a temporary file is tempPrefix and tempLetters of [rand.Text].
const (
	tempPrefix  = ".sharkbook-"
	tempLetters = 10
)

func isTempName(name string) bool {
	letters, ok := strings.CutPrefix(name, tempPrefix)
	return ok && len(letters) == tempLetters && strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// viaTemp writes the content beside the named file, and has place give it that name.
func viaTemp(name string, content io.ReadSeeker, original fs.FileInfo, place func(temp, name string) error) (err error) {
	dir, _ := filepath.Split(name)
	clearAbandoned(dir)
	// The file has no lock just after it is made and just before it is placed. If
	// another writer clears it then, it is written again.
	const attempts = 100
	for range attempts {
		temp := dir + tempPrefix + rand.Text()[:tempLetters]
		if err := writeTemp(temp, content, original); err != nil {
			return err
		}
		err = place(temp, name)
		os.Remove(temp)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

// writeTemp writes a new file. If it is to stand in for an original, it gets the
// original's permissions, and is on the disk before writeTemp returns.
func writeTemp(name string, content io.ReadSeeker, original fs.FileInfo) error {
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if original != nil {
		mode = original.Mode().Perm()
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	lock(f)
	_, err = io.Copy(f, content)
	if err == nil && original != nil {
		_ = f.Chmod(mode) // undoes the umask; some file systems have no permissions
		err = f.Sync()
	}
	if err = cmp.Or(err, f.Close()); err != nil {
		os.Remove(name)
	}
	return err
}

// entriesPerWrite is how much of a folder is listed for each write, on average.
// Listing all of it each time would make saving n files take time n².
const entriesPerWrite = 200

// listings holds, for each large folder, how many writes go by before it is listed again.
var listings = struct {
	sync.Mutex
	wait map[string]int
}{wait: map[string]int{}}

// clearAbandoned removes the temporary files that killed writers left in a folder.
func clearAbandoned(dir string) {
	listings.Lock()
	defer listings.Unlock()
	if listings.wait[dir] > 0 {
		listings.wait[dir]--
		return
	}
	entries, _ := os.ReadDir(dir + ".")
	if len(entries) >= entriesPerWrite {
		listings.wait[dir] = len(entries) / entriesPerWrite
	}
	for _, entry := range entries {
		if isTempName(entry.Name()) && entry.Type().IsRegular() {
			removeUnlocked(dir + entry.Name())
		}
	}
}
