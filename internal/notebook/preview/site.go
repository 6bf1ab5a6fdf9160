package preview

import (
	"bytes"
	"context"
	_ "embed" // for the overlay
	"encoding/json"
	"html/template"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
)

var (
	//go:embed overlay.html
	overlayTemplate string
	//go:embed connect.js
	connectScript string
)

// A site serves the latest version of the page, and sends each open copy its patches.
type site struct {
	overlay *template.Template
	guard   guard
	afresh  signal // the button was pressed

	mu       sync.Mutex
	version  *livepage.Version // nil until there is a page
	replaced chan struct{}     // closed when there is a newer version
}

func newSite() *site {
	return &site{
		overlay: template.Must(template.New("overlay").Parse(overlayTemplate)),
		guard:   newGuard(), afresh: newSignal(), replaced: make(chan struct{}),
	}
}

func (s *site) publish(v *livepage.Version) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.replaced)
	s.version, s.replaced = v, make(chan struct{})
}

// after waits for a version other than the given one. It returns nil if ctx is done first.
func (s *site) after(ctx context.Context, old *livepage.Version) *livepage.Version {
	for {
		s.mu.Lock()
		v, replaced := s.version, s.replaced
		s.mu.Unlock()
		if v != old {
			return v
		}
		select {
		case <-replaced:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *site) handler(live *runner.Live) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.HandleFunc("HEAD /patches", func(http.ResponseWriter, *http.Request) {}) // a page looks for its lost server
	mux.Handle("GET /patches", fromOwnPage(s.servePatches))
	mux.Handle("POST /afresh", s.guard.protect(func(w http.ResponseWriter, _ *http.Request) {
		s.afresh.raise()
		w.WriteHeader(http.StatusAccepted)
	}))
	mux.Handle("POST /explore", s.guard.protect(func(w http.ResponseWriter, r *http.Request) { s.serveExplore(w, r, live) }))
	return onLoopback(mux)
}

// words are those of the overlay.
type words struct {
	Running string `json:"running"`
	Stopped string `json:"stopped"`
	Afresh  string `json:"afresh"`
}

func wordsIn(lang i18n.Lang) words {
	return words{lang.Text("Running…"), lang.Text("The preview server has stopped. This page may be out of date."), lang.Text("Run all afresh")}
}

// servePage serves the report, with the overlay at the end of its body.
func (s *site) servePage(w http.ResponseWriter, r *http.Request) {
	v := s.after(r.Context(), nil)
	if v == nil {
		return
	}
	page, err := v.Report()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// An error here means only that the browser has gone.
	_, _ = w.Write(page[:end])
	_ = s.overlay.Execute(w, struct {
		*livepage.Version
		Words             words
		Key               string
		Style             template.CSS
		Connect, LivePage template.JS
	}{v, wordsIn(v.Lang), livepage.KeyOf(page), template.CSS(livepage.Style), template.JS(connectScript), template.JS(livepage.Script())})
	_, _ = w.Write(page[end:])
}

// A message is what a page is sent for each version.
type message struct {
	Patch livepage.Patch `json:"patch"`
	Words words          `json:"words"`
	Token string         `json:"token"`
}

// servePatches keeps one page up to date. The page answers each message once it has
// applied it, so a slow tab skips versions, and holds up no other.
func (s *site) servePatches(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // the page has gone, or is told by the closing itself
	ctx, gone := context.WithCancel(r.Context())
	defer gone()
	applied := newSignal()
	go func() {
		defer gone()
		for {
			if _, _, err := socket.Read(ctx); err != nil {
				return
			}
			applied.raise()
		}
	}()

	var sent *livepage.Version
	for v := s.after(ctx, nil); v != nil; v = s.after(ctx, sent) {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if encoder.Encode(message{v.PatchFrom(sent), wordsIn(v.Lang), s.guard.token}) != nil || socket.Write(ctx, websocket.MessageText, text.Bytes()) != nil {
			return
		}
		select {
		case <-applied:
			sent = v
		case <-ctx.Done():
			return
		}
	}
}
