package echarts_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

func TestLoader(t *testing.T) {
	library := browsertest.ECharts(t)
	page := browsertest.New(t)
	const head = `<!doctype html><meta charset="utf-8"><body>`
	check := func(place, want string, wantRequests int) {
		t.Helper()
		got := browsertest.Eval[string](page, echarts.Loader()+`.then((e) => e.version, () => "refused")`)
		if got != want {
			t.Errorf("%s: got %q, want %q", place, got, want)
		}
		if got := page.Outside(); !slices.Equal(got, slices.Repeat([]string{echarts.CDN}, wantRequests)) {
			t.Errorf("%s: outside requests so far = %q, want %d for the CDN", place, got, wantRequests)
		}
	}

	page.OpenHTML(head + `<script>window.define = Object.assign(() => {}, {amd: true})</script>` + echarts.Inline(library))
	check("inlined, beside require.js", echarts.Version, 0)

	jupyter := http.NewServeMux()
	for _, base := range []string{"/embedded/", "/bare/"} {
		jupyter.HandleFunc(base+"lab", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, head+`<script id="jupyter-config-data" type="application/json">{"baseUrl": "`+base+`"}</script>`)
		})
	}
	jupyter.HandleFunc("/embedded/kernelspecs/sharkbook/"+echarts.FileName, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(library)
	})
	server := httptest.NewServer(jupyter)
	defer server.Close()
	page.Open(server.URL + "/embedded/lab")
	check("beside the kernelspec", echarts.Version, 0)

	// The CDN is never reached: the test answers in its place.
	page.Open(server.URL + "/bare/lab")
	check("offline", "refused", 1)
	page.Serve(echarts.CDN, append(slices.Clone(library), ';'))
	check("changed on the CDN", "refused", 2)
	page.Serve(echarts.CDN, library)
	check("on the CDN", echarts.Version, 3)
	check("loaded already", echarts.Version, 3)
}
