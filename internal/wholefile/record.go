package wholefile

// To tell its own output from a person's file, Origin.Write keeps a record of what
// it last wrote to each path. The records are kept in the user's cache, so that
// outputs carry no mark and their folders no extra file. Losing a record costs
// only one needless backup, so no failure here is an error.

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A digest is a SHA-256 hash, in hexadecimal.
type digest string

func digestOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(hex.EncodeToString(sum[:]))
}

func digestOfFile(name string) (digest, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("not a regular file") // opening a pipe would block
	}
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return digest(hex.EncodeToString(hash.Sum(nil))), err
}

// A record says what we last wrote to a file.
type record struct {
	content digest
	target  string // the file's full path
	Origin         // with the notebook's full path
	source  digest // of the notebook, if that can give the content again
}

func (r record) encode() []byte {
	return fmt.Appendf(nil, "%s %s\x00%d\x00%s\x00%s\x00%d", r.content, r.target, r.Kind, r.Notebook, r.source, r.Unfinished)
}

// decodeRecord leaves the fields that the text lacks at zero.
func decodeRecord(text []byte) record {
	content, rest, _ := strings.Cut(string(text), " ")
	fields := append(strings.Split(rest, "\x00"), "", "", "", "")
	kind, _ := strconv.Atoi(fields[1])
	unfinished, _ := strconv.Atoi(fields[4])
	return record{digest(content), fields[0], Origin{fields[2], Kind(kind), unfinished}, digest(fields[3])}
}

// writing is for goroutines where files have no locks.
var writing sync.Mutex

// lockRecord has writers of one file take turns, or each would find the other's
// content with no record yet, and back it up. Records share a few lock files.
func lockRecord(name string) (unlock func()) {
	writing.Lock()
	_, paths := recordPaths(name)
	for _, path := range paths {
		dir, key := filepath.Split(path)
		if os.MkdirAll(dir, 0o700) != nil || !isPrivate(filepath.Clean(dir)) {
			continue
		}
		if f, err := os.OpenFile(dir+"lock-"+key[:1], os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
			lock(f)
			return func() {
				f.Close()
				writing.Unlock()
			}
		}
	}
	return writing.Unlock
}

// writeRecord notes that we wrote the content to the named file.
func writeRecord(name string, content digest, o Origin) {
	target, paths := recordPaths(name)
	o.Notebook = fullPath(o.Notebook)
	r := record{content: content, target: target, Origin: o}
	if !o.Kind.isOnlyCopy() {
		r.source, _ = digestOfFile(o.Notebook)
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		if os.MkdirAll(dir, 0o700) == nil && isPrivate(dir) && viaTemp(path, bytes.NewReader(r.encode()), nil, os.Rename) == nil {
			prune(dir)
			return
		}
	}
}

// readRecord returns the record that we wrote the content to the named file, or false.
func readRecord(name string, content digest) (record, bool) {
	target, paths := recordPaths(name)
	for _, path := range paths {
		if !isPrivate(filepath.Dir(path)) {
			continue
		}
		text, _ := os.ReadFile(path)
		if r := decodeRecord(text); r.content == content && r.target == target {
			return r, true
		}
	}
	return record{}, false
}

// pruneStamp is the file, beside the records, whose time says when they were last pruned.
const pruneStamp = "pruned"

// prune removes the records of files that are gone. It reads every record, so it
// does that at most once a day.
func prune(dir string) {
	stamp := filepath.Join(dir, pruneStamp)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()) < 24*time.Hour || Write(stamp, nil) != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		text, _ := os.ReadFile(path)
		if target := decodeRecord(text).target; target != "" {
			if _, err := os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
				os.Remove(path)
			}
		}
	}
}

// fullPath returns the absolute path that a name leads to, or "" if there is none.
func fullPath(name string) string {
	path, err := filepath.Abs(name)
	if name == "" || err != nil {
		return ""
	}
	path, _ = followLinks(path)
	return path
}

// recordPaths returns the full path of a file, and where its record may be: in the cache
// or, where that is missing or read-only, as in many containers, in the temporary folder.
func recordPaths(name string) (target string, paths []string) {
	if target = fullPath(name); target == "" {
		return "", nil
	}
	key := string(digestOf([]byte(target)))
	if cache, err := os.UserCacheDir(); err == nil {
		paths = append(paths, filepath.Join(cache, "sharkbook", "written", key))
	}
	return target, append(paths, filepath.Join(os.TempDir(), fmt.Sprint("sharkbook-written-", os.Getuid()), key))
}

// isPrivate reports whether other users are unable to put records in a folder.
// On Windows, each user has a cache and a temporary folder of their own.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && (runtime.GOOS == "windows" || info.Mode().Perm()&0o077 == 0)
}
