//go:build !sharkbook_without_net

package dyn

import "net/http"

// ServeHTTP implements http.Handler.
func (b Box) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.forward("ServeHTTP", Argument(w), Argument(r))
}

// RoundTrip implements http.RoundTripper.
func (b Box) RoundTrip(r *http.Request) (*http.Response, error) {
	return two[*http.Response, error](b, "RoundTrip", Argument(r))
}
