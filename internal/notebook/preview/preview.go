// Package preview serves one page on loopback, and renders it again whenever
// its source file is saved. Open copies of the page then reload, keeping their
// place, their open folds and the frame of each replay.
//
// It serves no file. It answers only to a loopback name, so that a web site
// cannot read the page by pointing its own name at this machine.
package preview

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"
)

// A Render makes the page. With an error it may still return a page, such as
// one that stops at a failed cell; otherwise the last page stays. Either way the
// error is shown on top. Its context is cancelled by a newer save. It calls follow
// before it reads any other file, whose saves then count like the source's.
type Render func(ctx context.Context, follow func(path string)) (page []byte, err error)

// Listen opens a port on loopback. Port 0 picks a free one.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("cannot serve on port %d: %w", port, err)
	}
	return listener, nil
}

// Serve serves the page rendered from the named file until ctx is done. It
// closes the listener.
func Serve(ctx context.Context, listener net.Listener, file string, render Render) error {
	defer listener.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	files, err := watch(ctx, file)
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", file, err)
	}
	site := newSite()
	server := &http.Server{Handler: site.handler(), ReadHeaderTimeout: 10 * time.Second}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		stop()
	}()

	for ctx.Err() == nil {
		renderUntilSave(ctx, site, render, files)
	}
	server.Close()
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// renderUntilSave publishes the page as the file now stands, and returns at the
// next save. A rendering that the save overtakes is abandoned.
func renderUntilSave(ctx context.Context, site *site, render Render, files *watcher) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-files.saves:
			cancel()
		case <-ctx.Done():
		}
	}()
	site.setBusy()
	files.unfollowAll()
	if page, err := render(ctx, files.follow); ctx.Err() == nil {
		site.publish(page, err)
	}
	<-ctx.Done()
}
