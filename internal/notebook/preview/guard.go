package preview

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// tokenHeader carries a guard's token in a request.
const tokenHeader = "Sharkbook-Token"

// A guard keeps other web pages from having the server run code. Its token reaches
// the page only by a request that [fromOwnPage] has passed.
type guard struct{ token string }

func newGuard() guard { return guard{token: rand.Text()} }

// protect passes on only the requests that this server's own page has sent, by post in connect.js.
func (g guard) protect(next http.HandlerFunc) http.Handler {
	return fromOwnPage(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get(tokenHeader)), []byte(g.token)) != 1 {
			http.Error(w, "the request lacks this preview's token", http.StatusForbidden)
			return
		}
		next(w, r)
	})
}

// fromOwnPage passes on only the requests that a browser says come from a page at the server's own address.
func fromOwnPage(next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, err := url.Parse(r.Header.Get("Origin"))
		site := r.Header.Get("Sec-Fetch-Site") // not every browser sends it with a WebSocket
		if err != nil || !strings.EqualFold(origin.Host, r.Host) || site != "" && site != "same-origin" {
			http.Error(w, "the preview takes this request only from its own page", http.StatusForbidden)
			return
		}
		next(w, r)
	})
}

// onLoopback passes on only the requests for a loopback name, so that a web site cannot
// pass for the page by pointing its own name at this machine.
func onLoopback(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := r.Host
		if name, _, err := net.SplitHostPort(host); err == nil { // a tunnel may have changed the port
			host = name
		}
		if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "the preview answers only to localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
