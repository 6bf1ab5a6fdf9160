package wholefile

// To tell its own output from a person's file, WriteWithBackup records a digest
// of what it last wrote to each path. The records are kept in the user's cache,
// so that outputs carry no mark and their folders no extra file. Losing a record
// costs only one needless backup, so no failure here is an error.

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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

// record notes that we wrote the content to the named file.
func record(name string, content digest) {
	target, paths := recordPaths(name)
	for _, path := range paths {
		dir := filepath.Dir(path)
		if os.MkdirAll(dir, 0o700) == nil && isPrivate(dir) && Write(path, []byte(recordText(target, content))) == nil {
			prune(dir)
			return
		}
	}
}

func recordText(target string, content digest) string { return string(content) + " " + target }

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
		if _, target, isRecord := strings.Cut(string(text), " "); isRecord {
			if _, err := os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
				os.Remove(path)
			}
		}
	}
}

// isRecorded reports whether we wrote the content to the named file.
func isRecorded(name string, content digest) bool {
	target, paths := recordPaths(name)
	return slices.ContainsFunc(paths, func(path string) bool {
		if !isPrivate(filepath.Dir(path)) {
			return false
		}
		recorded, _ := os.ReadFile(path)
		return string(recorded) == recordText(target, content)
	})
}

// recordPaths returns the full path of a file, and where its record may be: in the cache
// or, where that is missing or read-only, as in many containers, in the temporary folder.
func recordPaths(name string) (target string, paths []string) {
	target, err := filepath.Abs(name)
	if err == nil {
		target, err = followLinks(target)
	}
	if err != nil {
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
