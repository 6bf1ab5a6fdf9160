package browsertest

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// Serve answers the page's requests for an outside address with body.
func (p *Page) Serve(address string, body []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.served[address] = body
}

// Outside returns the outside addresses that the page has asked for.
func (p *Page) Outside() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.outside)
}

// Exceptions returns the errors that the page's scripts have not caught.
func (p *Page) Exceptions() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.exceptions)
}

// watch intercepts requests and records exceptions until the page closes.
func (p *Page) watch() {
	p.t.Helper()
	requests, console := chromedp.Events(p.ctx, fetch.RequestPaused), chromedp.Console(p.ctx)
	go func() {
		for request, err := range requests {
			if err != nil {
				return
			}
			p.answer(request.RequestID, request.Request.URL)
		}
	}()
	go func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() {
				p.mu.Lock()
				p.exceptions = append(p.exceptions, message.Text)
				p.mu.Unlock()
			}
		}
	}()
	Call(p, fetch.Enable, fetch.EnableParams{})
}

// answer settles one request. It ignores errors, which mean only that the
// page has given the request up.
func (p *Page) answer(id fetch.RequestID, address string) {
	if isLocal(address) {
		_, _ = chromedp.Call(p.ctx, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
		return
	}
	p.mu.Lock()
	p.outside = append(p.outside, address)
	body, ok := p.served[address]
	p.mu.Unlock()
	if !ok {
		_, _ = chromedp.Call(p.ctx, fetch.FailRequest, fetch.FailRequestParams{
			RequestID: id, ErrorReason: network.ErrorReasonInternetDisconnected,
		})
		return
	}
	_, _ = chromedp.Call(p.ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: id, ResponseCode: http.StatusOK, Body: body,
		ResponseHeaders: []*fetch.HeaderEntry{{Name: "Access-Control-Allow-Origin", Value: "*"}},
	})
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Host == "" || u.Hostname() == "localhost" || ip.IsLoopback()
}
