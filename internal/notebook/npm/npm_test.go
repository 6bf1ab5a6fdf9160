package npm

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const release = "exports.version = 'pinned'"

// testFinder has an empty cache, no npm, and a local CDN that serves body.
func testFinder(t *testing.T, body string) finder {
	t.Helper()
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }))
	t.Cleanup(cdn.Close)
	dir := t.TempDir()
	f := finder{Library: ECharts(), cache: filepath.Join(dir, "cache", "echarts.js"), npm: filepath.Join(dir, "npm")}
	f.url, f.integrity = cdn.URL, integrityOf([]byte(release))
	return f
}

func write(t *testing.T, path, text string) {
	t.Helper()
	testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	testenv.Must(t, os.WriteFile(path, []byte(text), 0o755))
}

func mustFind(t *testing.T, f finder) {
	t.Helper()
	if got, err := f.find(t.Context()); err != nil || string(got) != release {
		t.Fatalf("find = %q, %v; want the release", got, err)
	}
}

func TestDownloadReplacesADamagedCache(t *testing.T) {
	f := testFinder(t, release)
	write(t, f.cache, "half a fi")
	mustFind(t, f)
	f.url = ""
	mustFind(t, f)
}

func TestChangedDownloadIsRefused(t *testing.T) {
	f := testFinder(t, "alert(1)")
	_, err := f.find(t.Context())
	if err == nil || !strings.Contains(err.Error(), "its hash is") || !strings.Contains(err.Error(), "SHARKBOOK_ECHARTS") {
		t.Errorf("error = %v; want it to name the hash and %s", err, "SHARKBOOK_ECHARTS")
	}
	if _, err := os.Stat(f.cache); err == nil {
		t.Error("the changed copy was cached")
	}
}

func TestNamedFileIsTheOnlyPlaceTried(t *testing.T) {
	f := testFinder(t, release)
	f.file = filepath.Join(t.TempDir(), "copy.js")
	write(t, f.file, "another version")
	_, err := f.find(t.Context())
	testenv.Fails(t, err, f.file)
	write(t, f.file, release)
	mustFind(t, f)
}

func TestNPMComesBeforeTheCDN(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for npm is a shell script")
	}
	f := testFinder(t, "not asked for")
	write(t, f.npm+".tgz", string(packed(t, []byte(release))))
	write(t, f.npm, fmt.Sprintf("#!/bin/sh\ncommand -p cp \"$0.tgz\" echarts-%s.tgz\n", echarts.Version))
	mustFind(t, f)
}
