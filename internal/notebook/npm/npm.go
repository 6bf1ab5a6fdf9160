// Package npm gets the JavaScript libraries that pages carry. Each is pinned to one release,
// whose hash every copy must have, wherever it comes from.
package npm

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

const (
	maxSize      = 4 << 20 // four times the largest library
	fetchTimeout = 45 * time.Second
)

// A Library is one or more files of a release of an npm package.
type Library struct {
	title, name, version string
	// path is that of the file in the package. A library of several has parts instead, and is an archive of those.
	path  string
	parts []string
	// url is that of the file, or of the parts' folder. integrity is the hash of the file, or of the parts' hashes, a line each.
	url, integrity string
	// variable is the environment variable that names a local copy, and cacheName the name of ours.
	variable, cacheName string
}

// ECharts is the script that draws live charts.
func ECharts() Library {
	return Library{
		title: "ECharts", name: "echarts", version: echarts.Version, path: "dist/" + echarts.FileName, url: echarts.CDN, integrity: echarts.Integrity,
		variable: "SHARKBOOK_ECHARTS", cacheName: "echarts-" + echarts.Version + ".min.js",
	}
}

// CodeMirror is an archive of the editor in live reports: see [Extract].
func CodeMirror() Library {
	const version = "5.65.20"
	return Library{
		title: "CodeMirror", name: "codemirror", version: version, url: "https://cdn.jsdelivr.net/npm/codemirror@" + version + "/",
		parts: []string{
			"LICENSE", "lib/codemirror.css", "addon/hint/show-hint.css",
			"lib/codemirror.js", "mode/go/go.js", "addon/hint/show-hint.js", "addon/edit/matchbrackets.js",
		},
		integrity: "sha256-T7+yCJbz1aNufstI/nlaS6D4I4I9AobPalyL77o2CTc=", variable: "SHARKBOOK_CODEMIRROR", cacheName: "codemirror-" + version + ".tgz",
	}
}

// Find returns the library: from the file that its environment variable names, else from the
// user's cache, else through npm, else from its address. What it downloads, it caches. When the
// variable is set no other place is tried, so setting it keeps Find off the network.
func (l Library) Find(ctx context.Context) ([]byte, error) { return l.finder().find(ctx) }

// Local is like [Library.Find], but never downloads.
func (l Library) Local() ([]byte, error) { return l.finder().local() }

// archiveName is the name of the file that npm pack writes.
func (l Library) archiveName() string { return l.name + "-" + l.version + ".tgz" }

// A finder holds the places to look for a library.
type finder struct {
	Library
	file, cache string // paths; empty if there is none
	npm         string
}

func (l Library) finder() finder {
	f := finder{Library: l, file: os.Getenv(l.variable), npm: "npm"}
	if dir, err := os.UserCacheDir(); err == nil {
		f.cache = filepath.Join(dir, "sharkbook", l.cacheName)
	}
	return f
}

func (f finder) find(ctx context.Context) ([]byte, error) {
	library, err := f.local()
	if err == nil || f.file != "" {
		return library, err
	}
	var failures []string
	for _, source := range []struct {
		name  string
		fetch func(context.Context) ([]byte, error)
	}{{"npm", f.pack}, {"CDN", f.download}} {
		attempt, cancel := context.WithTimeout(ctx, fetchTimeout)
		library, err := f.check(source.fetch(attempt))
		cancel()
		if err == nil {
			f.store(library)
			return library, nil
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		failures = append(failures, source.name+": "+err.Error())
	}
	return nil, fmt.Errorf("cannot get %s %s (%s); set %s to a copy of its %s",
		f.title, f.version, strings.Join(failures, "; "), f.variable, cmp.Or(f.path, f.archiveName()))
}

func (f finder) local() ([]byte, error) {
	path, origin := f.cache, "the cached copy of "+f.title
	if f.file != "" {
		path, origin = f.file, f.variable+"="+f.file
	}
	library, err := f.check(readFile(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	return library, nil
}

// check passes on the result of a read if it is the pinned release.
func (f finder) check(data []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	got := integrityOf(data)
	if f.parts != nil {
		whole := data
		data, got, err = f.archive(func(part string) ([]byte, error) { return Extract(whole, part) })
	}
	if err == nil && got != f.integrity {
		err = fmt.Errorf("its hash is %s, not %s", got, f.integrity)
	}
	if err != nil {
		return nil, fmt.Errorf("not %s of %s %s: %w", cmp.Or(f.path, f.archiveName()), f.title, f.version, err)
	}
	return data, nil
}

// archive packs the library's parts as npm would, and returns their hash too.
func (l Library) archive(read func(part string) ([]byte, error)) (archive []byte, integrity string, err error) {
	var packed, hashes bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	files := tar.NewWriter(zipper)
	for _, part := range l.parts {
		data, err := read(part)
		if err != nil {
			return nil, "", err
		}
		fmt.Fprintln(&hashes, integrityOf(data))
		// Close reports a failure of either.
		_ = files.WriteHeader(&tar.Header{Name: "package/" + part, Mode: 0o644, Size: int64(len(data))})
		_, _ = files.Write(data)
	}
	err = errors.Join(files.Close(), zipper.Close())
	return packed.Bytes(), integrityOf(hashes.Bytes()), err
}

// store caches the library if it can: failing costs only a later download.
func (f finder) store(library []byte) {
	if f.cache != "" && os.MkdirAll(filepath.Dir(f.cache), 0o755) == nil {
		_ = wholefile.Write(f.cache, library)
	}
}

// pack gets the library through npm, which knows the user's mirror and proxy.
func (f finder) pack(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "sharkbook-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.CommandContext(ctx, f.npm, "pack", "--ignore-scripts", "--fetch-retries=0", f.name+"@"+f.version)
	cmd.Dir = dir
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	archive, err := os.ReadFile(filepath.Join(dir, f.archiveName()))
	if err != nil || f.path == "" {
		return archive, err
	}
	return Extract(archive, f.path)
}

func (f finder) download(ctx context.Context) ([]byte, error) {
	if f.parts == nil {
		return get(ctx, f.url)
	}
	archive, _, err := f.archive(func(part string) ([]byte, error) { return get(ctx, f.url+part) })
	return archive, err
}

func get(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxSize))
}

// Extract returns one file of a package's archive.
func Extract(archive []byte, name string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	files := tar.NewReader(unzipped)
	for {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s in the package: %w", name, err)
		}
		if header.Name == "package/"+name {
			return io.ReadAll(io.LimitReader(files, maxSize))
		}
	}
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxSize))
}

func integrityOf(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
