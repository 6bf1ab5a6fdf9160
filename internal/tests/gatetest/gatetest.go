// Package gatetest holds a notebook's cell at one point of its code, so that a test can
// look at a run in its middle without depending on timing.
package gatetest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
)

// A Gate is a loopback server that answers no request until it is opened.
type Gate struct {
	// Code is the Go statement with which a cell waits at the gate.
	Code string
	// Open lets every cell through, from now on.
	Open func()

	arrived chan struct{}
	count   atomic.Int64
}

// New returns a closed gate.
func New(t testing.TB) *Gate {
	open := make(chan struct{})
	g := &Gate{Open: sync.OnceFunc(func() { close(open) }), arrived: make(chan struct{}, 1000)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			g.count.Add(1)
			g.arrived <- struct{}{}
		}
		select {
		case <-open:
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	}))
	t.Cleanup(server.Close)
	// The cell asks again and again, since an interrupt does not end a request.
	g.Code = fmt.Sprintf(`for r, _ := http.Post(%q, "", nil); r.Body.Close() == nil && r.StatusCode != 200; r, _ = http.Get(%[1]q) { time.Sleep(10 * time.Millisecond) }`, server.URL)
	return g
}

// Await returns once one more cell has come to the gate.
func (g *Gate) Await() { <-g.arrived }

// Arrivals counts the times that a cell has come to the gate.
func (g *Gate) Arrivals() int { return int(g.count.Load()) }
