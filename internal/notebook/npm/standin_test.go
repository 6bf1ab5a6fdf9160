package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// packed returns a package as npm's registry holds it.
func packed(t *testing.T, library []byte) []byte {
	t.Helper()
	var archive bytes.Buffer
	zipper := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipper)
	manifest := fmt.Appendf(nil, `{"name": "echarts", "version": %q}`, echarts.Version)
	testenv.Must(t, files.AddFS(fstest.MapFS{"package/package.json": {Data: manifest}, "package/dist/" + echarts.FileName: {Data: library}}))
	files.Close()
	zipper.Close()
	return archive.Bytes()
}

// The real npm and the real release, with a local server as registry and as CDN.
func TestRealReleaseFromStandIns(t *testing.T) {
	if testing.Short() {
		t.Skip("starts npm")
	}
	npm := testenv.Tool(t, "npm")
	library, err := ECharts().Local()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	archive := packed(t, library)
	mux := http.NewServeMux()
	mux.HandleFunc("/echarts", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"name": "echarts", "versions": {%q: {"name": "echarts", "version": %[1]q, "dist": {"tarball": "http://%s/echarts.tgz"}}}}`, echarts.Version, r.Host)
	})
	mux.HandleFunc("/echarts.tgz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) })
	mux.HandleFunc("/cdn", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(library) })
	server := httptest.NewServer(mux)
	defer server.Close()
	for name, value := range map[string]string{"registry": server.URL, "cache": t.TempDir(), "noproxy": "127.0.0.1", "update_notifier": "false"} {
		t.Setenv("npm_config_"+name, value)
	}

	for source, places := range map[string]struct{ npm, url string }{
		"npm": {npm, server.URL + "/nothing"},
		"CDN": {filepath.Join(t.TempDir(), "no-npm"), server.URL + "/cdn"},
	} {
		f := finder{Library: ECharts(), npm: places.npm}
		f.url = places.url
		if got, err := f.find(t.Context()); err != nil || !bytes.Equal(got, library) {
			t.Errorf("%s gave %d bytes and the error %v", source, len(got), err)
		}
	}
}

// With no npm, the editor comes from the CDN a file at a time, and each must be the release's.
func TestEditorFromItsParts(t *testing.T) {
	want, err := CodeMirror().Local()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, part, _ := strings.Cut(r.URL.Path[1:], "/")
		data, _ := Extract(want, part)
		if r.URL.Path == "/changed/mode/go/go.js" {
			data = append(data, "alert(1)"...)
		}
		_, _ = w.Write(data)
	}))
	defer cdn.Close()
	dir := t.TempDir()
	f := finder{Library: CodeMirror(), npm: filepath.Join(dir, "no-npm"), cache: filepath.Join(dir, "editor.tgz")}

	f.url = cdn.URL + "/changed/"
	_, err = f.find(t.Context())
	testenv.Fails(t, err, "its hash is")
	for _, url := range []string{cdn.URL + "/release/", ""} { // the second time, from the cache
		f.url = url
		if got, err := f.find(t.Context()); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%q gave %d bytes and the error %v", url, len(got), err)
		}
	}
}
