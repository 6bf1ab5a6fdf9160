// Package preview serves a notebook's report on loopback, and brings it up to date
// whenever the notebook, or a file that it uses, is saved. Open copies of the page
// change in place. A page opens before the first run ends. If the server stops, the page
// says so, and picks up a new one on the same port.
//
// It serves no file, and takes no source from the page. It answers only to a loopback
// name, and runs code at the request only of its own page.
package preview

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
)

// Options configure a preview. Their functions may be called on any goroutine.
type Options struct {
	// Read returns the notebook as its file now stands. If it fails, the last page stays, under the error.
	Read func(ctx context.Context) (*document.Notebook, error)
	// Run says how to run the notebook, and names its file. The preview sets its Follow, Changed and Display.Explore.
	Run runner.Options
	// Export says how to render it. The preview sets its Follow.
	Export export.Options
	// Failed is told of each error that the page shows, in full.
	Failed func(error)
}

// Listen opens a port on loopback. Port 0 picks a free one.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("cannot serve on port %d: %w", port, err)
	}
	return listener, nil
}

// Serve serves the preview until ctx is done. It closes the listener.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	defer listener.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	files, err := watch(ctx, options.Run.File)
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", options.Run.File, err)
	}
	site := newSite()
	u := newUpdater(options, site, files)
	defer u.live.Close()
	go u.follow(ctx) // not awaited, since a rendering cannot be interrupted

	server := &http.Server{
		Handler: site.handler(u.live), ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx }, // which ends the sockets too
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// A signal says that something has happened at least once since it was last received.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
