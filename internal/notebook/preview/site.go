package preview

import (
	"bytes"
	"crypto/rand"
	_ "embed" // for the overlay
	"fmt"
	"html/template"
	"net"
	"net/http"
	"strings"
	"sync"
)

var (
	//go:embed overlay.html
	overlayTemplate string
	//go:embed place.js
	placeScript string
	//go:embed follow.js
	followScript string
)

const blankPage = `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">` +
	`<link rel="icon" href="data:,"><title>sharkbook preview</title><body></body>`

// A site is what the server shows.
type site struct {
	overlay *template.Template
	ready   chan struct{} // closed once there is a page

	mu    sync.Mutex
	state state
}

type state struct {
	page []byte
	busy bool
	// Version tells one rendering from any other, even of an earlier server.
	Version string
	Failure string
}

// Scripts returns the code that the overlay runs.
func (state) Scripts() template.JS { return template.JS(placeScript + followScript) }

func newSite() *site {
	return &site{
		overlay: template.Must(template.New("overlay").Parse(overlayTemplate)),
		ready:   make(chan struct{}),
		state:   state{page: []byte(blankPage)},
	}
}

func (s *site) setBusy() { s.change(func(st *state) { st.busy = true }) }

func (s *site) publish(page []byte, err error) {
	s.change(func(st *state) {
		if st.Version == "" {
			close(s.ready)
		}
		st.busy, st.Version, st.Failure = false, rand.Text(), ""
		if page != nil {
			st.page = page
		}
		if err != nil {
			st.Failure = err.Error()
		}
	})
}

func (s *site) change(f func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(&s.state)
}

func (s *site) current() state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.HandleFunc("GET /version", s.serveVersion)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLoopbackName(r.Host) {
			http.Error(w, "the preview answers only to localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// isLoopbackName ignores the port, which a tunnel may have changed.
func isLoopbackName(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (s *site) servePage(w http.ResponseWriter, r *http.Request) {
	select {
	case <-s.ready:
	case <-r.Context().Done():
		return
	}
	st := s.current()
	end := bytes.LastIndex(st.page, []byte("</body>"))
	if end < 0 {
		end = len(st.page)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// An error here means only that the browser has gone.
	_, _ = w.Write(st.page[:end])
	_ = s.overlay.Execute(w, st)
	_, _ = w.Write(st.page[end:])
}

// serveVersion tells a page the version to show, or "busy".
func (s *site) serveVersion(w http.ResponseWriter, _ *http.Request) {
	st := s.current()
	if st.busy || st.Version == "" {
		st.Version = "busy"
	}
	w.Header().Set("Content-Type", "text/plain")
	fmt.Fprint(w, st.Version)
}
