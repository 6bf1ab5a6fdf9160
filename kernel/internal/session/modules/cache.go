package modules

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

// The cache keeps the binaries that were used last, at some 40 MB each, and drops
// whatever has not been used for maxAge.
const (
	maxBinaries = 12
	maxAge      = 30 * 24 * time.Hour
)

// A cache is a folder that holds:
//
//	source-DIGEST/   our source, unpacked
//	module-DIGEST/   a copy of a module in which files are rewritten
//	KEY.json         the latest BuiltWorker for a request
//	worker-*.exe     their binaries
//	build-*/         the files of a build in progress
type cache struct {
	dir          string
	source       fs.FS
	sourceDigest string
}

func openCache(source fs.FS) (*cache, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("cannot find a folder for built workers: %w", err)
	}
	c := &cache{dir: filepath.Join(root, "sharkbook", "workers"), source: source}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make a folder for built workers: %w", err)
	}
	hash := sha256.New()
	err = c.walkSource(func(path string, content []byte) error {
		fmt.Fprintf(hash, "%q %d\n%s", path, len(content), content)
		return nil
	})
	c.sourceDigest = short(hash.Sum(nil))
	return c, err
}

func short(digest []byte) string { return fmt.Sprintf("%x", digest[:12]) }

// walkSource visits the files of our source, but for tests and hidden folders.
func (c *cache) walkSource(visit func(path string, content []byte) error) error {
	return fs.WalkDir(c.source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		content, err := fs.ReadFile(c.source, path)
		if err != nil {
			return err
		}
		return visit(path, content)
	})
}

// folder returns the cache's folder of that name. If it is not there, fill makes it
// within scratch, so that no other kernel sees it half full.
func (c *cache) folder(name, scratch string, fill func(dir string) error) (string, error) {
	dir, partial := filepath.Join(c.dir, name), filepath.Join(scratch, name)
	if exists(dir) {
		touch(dir)
		return dir, nil
	}
	err := fill(partial)
	if err == nil {
		err = os.Rename(partial, dir)
	}
	if err != nil && !exists(dir) { // Another kernel may have been quicker.
		return "", err
	}
	return dir, nil
}

// unpackSource writes our source to a folder.
func (c *cache) unpackSource(dir string) error {
	return c.walkSource(func(path string, content []byte) error {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o600)
	})
}

// key names a request. Notebooks in different folders share a worker unless it
// depends on the folder.
func (c *cache) key(r Request) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %s/%s %q %q %q %q %q %q",
		c.sourceDigest, runtime.GOOS, runtime.GOARCH, r.folders()[1:], r.surroundings(), r.Imports, r.Versions, r.Compiled, r.Browser))
	return short(digest[:])
}

// lookup returns the worker for a request if it is there and up to date, or else nil.
// With no go command, and so no settings, it trusts the Go that built the worker.
func (c *cache) lookup(key string, r Request, s settings) *BuiltWorker {
	var w BuiltWorker
	record := filepath.Join(c.dir, key+".json")
	text, err := os.ReadFile(record)
	if err != nil || json.Unmarshal(text, &w) != nil {
		return nil
	}
	if w.Request = r; !w.Exists() || w.Outdated(nil) || s != nil && (w.UsesCgo || w.Settings != s.String()) {
		return nil
	}
	touch(record)
	touch(w.Binary)
	return &w
}

func (c *cache) store(key string, w *BuiltWorker) error {
	text, err := json.Marshal(w)
	if err != nil {
		return err
	}
	c.prune(time.Now())
	return wholefile.Write(filepath.Join(c.dir, key+".json"), text)
}

// touch marks a file as used. If that fails, it is only pruned sooner.
func touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

// prune makes room. What cannot be removed, such as a running binary on Windows, waits for the next time.
func (c *cache) prune(now time.Time) {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	binaries := 0
	for _, file := range files {
		isBinary := strings.HasPrefix(file.Name(), "worker-")
		if isBinary {
			binaries++
		}
		if isBinary && binaries > maxBinaries || now.Sub(file.ModTime()) > maxAge {
			_ = os.RemoveAll(filepath.Join(c.dir, file.Name()))
		}
	}
}
