package echarts

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
)

const (
	maxSize      = 4 << 20 // four times the pinned release
	fetchTimeout = 45 * time.Second
)

// Find returns the library: from the file that [EnvFile] names, else from the
// user's cache, else through npm, else from the [CDN]. What it downloads, it
// caches. When EnvFile is set no other place is tried, so setting it keeps
// Find off the network.
func Find(ctx context.Context) ([]byte, error) {
	return newFinder().find(ctx)
}

// Local is like [Find], but never downloads.
func Local() ([]byte, error) {
	return newFinder().local()
}

// A finder holds the places to look, and the hash to look for.
type finder struct {
	file, cache string // paths; empty if there is none
	npm, url    string
	integrity   string
}

func newFinder() finder {
	f := finder{file: os.Getenv(EnvFile), npm: "npm", url: CDN, integrity: Integrity}
	if dir, err := os.UserCacheDir(); err == nil {
		f.cache = filepath.Join(dir, "sharkbook", "echarts-"+Version+".min.js")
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
	return nil, fmt.Errorf("cannot get ECharts %s (%s); set %s to a copy of its dist/%s",
		Version, strings.Join(failures, "; "), EnvFile, FileName)
}

func (f finder) local() ([]byte, error) {
	path, origin := f.cache, "the cached copy of ECharts"
	if f.file != "" {
		path, origin = f.file, EnvFile+"="+f.file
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
	if got := integrityOf(data); got != f.integrity {
		return nil, fmt.Errorf("not dist/%s of ECharts %s: its hash is %s, not %s", FileName, Version, got, f.integrity)
	}
	return data, nil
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
	cmd := exec.CommandContext(ctx, f.npm, "pack", "--ignore-scripts", "--fetch-retries=0", "echarts@"+Version)
	cmd.Dir = dir
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	archive, err := os.Open(filepath.Join(dir, "echarts-"+Version+".tgz"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return extract(archive, "package/dist/"+FileName)
}

func (f finder) download(ctx context.Context) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.url, nil)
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

// extract returns one file of a gzipped tar archive.
func extract(archive io.Reader, name string) ([]byte, error) {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return nil, err
	}
	files := tar.NewReader(unzipped)
	for {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s in the package: %w", name, err)
		}
		if header.Name == name {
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
