//go:build !sharkbook_without_net

package shim

import (
	"cmp"
	"context"
	"go/types"
	"io"
	"net"
	"net/http"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// httpAdapters close a server if the cell that runs it is stopped, which frees its port.
func (s *Set) httpAdapters() adapterTable {
	listenAndServe := func(server *http.Server) error { return s.abortable(server.ListenAndServe, server.Close) }
	serve := func(server *http.Server, l net.Listener) error {
		return s.abortable(func() error { return server.Serve(l) }, server.Close)
	}
	listenAndServeTLS := func(server *http.Server, certFile, keyFile string) error {
		return s.abortable(func() error { return server.ListenAndServeTLS(certFile, keyFile) }, server.Close)
	}
	return adapterTable{
		"(*net/http.Server).ListenAndServe":    listenAndServe,
		"(*net/http.Server).ListenAndServeTLS": listenAndServeTLS,
		"(*net/http.Server).Serve":             serve,

		"net/http.Serve": func(l net.Listener, h http.Handler) error { return serve(&http.Server{Handler: h}, l) },
		"net/http.ListenAndServe": func(address string, h http.Handler) error {
			return listenAndServe(&http.Server{Addr: address, Handler: h})
		},
		"net/http.ListenAndServeTLS": func(address, certFile, keyFile string, h http.Handler) error {
			return listenAndServeTLS(&http.Server{Addr: address, Handler: h}, certFile, keyFile)
		},
	}
}

// adaptHTTPFunc adapts the rest of net/http and httptest.
func (s *Set) adaptHTTPFunc(fn *types.Func, compiled reflect.Value) reflect.Value {
	isClient := fn.Signature().Recv() != nil && compiled.Type().In(0) == reflect.TypeFor[*http.Client]()
	if (isClient || fn.Signature().Recv() == nil) && slices.Contains([]string{"Do", "Get", "Head", "Post", "PostForm"}, fn.Name()) {
		compiled = s.cancellableRequest(fn.Name(), compiled.Type(), isClient)
	}
	return mapArguments(compiled, s.requestBody)
}

// requestBody hides a box's Close, which package http would call, if the value has none.
func (s *Set) requestBody(r io.Reader) io.Reader {
	if dyn.Implements[io.Closer](r) {
		return r
	}
	return s.reader(r)
}

// cancellableRequest returns a function of type t that calls the named method of
// http.Client, and whose request ends when the cell is stopped. It is the method
// itself, or the function of that name, which uses http.DefaultClient.
func (s *Set) cancellableRequest(name string, t reflect.Type, isMethod bool) reflect.Value {
	return reflect.MakeFunc(t, func(args []reflect.Value) (results []reflect.Value) {
		original := http.DefaultClient
		if isMethod {
			original, _ = reflect.TypeAssert[*http.Client](args[0])
			args = args[1:]
		}
		s.r.Block(func(ctx context.Context) {
			client := *original
			client.Transport = cellTransport{cmp.Or(client.Transport, http.DefaultTransport), ctx}
			results = reflect.ValueOf(&client).MethodByName(name).Call(args)
		})
		return results
	})
}

// A cellTransport cancels a request, and the reading of its response, with a cell.
type cellTransport struct {
	next http.RoundTripper
	cell context.Context
}

func (t cellTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	context.AfterFunc(t.cell, cancel)
	return t.next.RoundTrip(request.WithContext(ctx))
}
