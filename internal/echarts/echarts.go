// Package echarts gets the ECharts library to a page.
//
// A chart holds only its options and the [Loader], which looks for the library
// in three places: inlined in the page ([Inline]), beside the Jupyter
// kernelspec ([FileName]), and on a CDN. Package npm gets the copy for the first
// two. Every copy, wherever it comes from, must match one pinned hash.
package echarts

import (
	_ "embed" // for the loader
	"fmt"
	"strings"
)

const (
	// Version is the release that go-echarts' options are written for.
	Version = "5.6.0"
	// Integrity is the hash of that release's FileName, as browsers take it.
	Integrity = "sha256-v0oiNSTkC3fDBL7GfhIiz1UfFIgM9Cxp3ARlWOEcB7E="
	// FileName is what the copy beside the kernelspec must be called.
	FileName = "echarts.min.js"
	// CDN is where a page with no nearer copy gets the library.
	CDN = "https://cdn.jsdelivr.net/npm/echarts@" + Version + "/dist/" + FileName
)

const inlineID = "sharkbook-echarts"

//go:embed loader.js
var loader string

// Loader returns a JavaScript expression whose value is a promise of the
// library. The charts of a page share one load.
func Loader() string {
	return fmt.Sprintf("(%s)(%q, %q, %q, %q)", strings.TrimSpace(loader), inlineID, FileName, CDN, Integrity)
}

// Inline returns the element that carries a copy of the library in a page. It
// goes in once, anywhere, and is not run unless the page has a chart.
func Inline(library []byte) string {
	// The pinned release holds neither "</script" nor "<!--", so it needs no escaping.
	return `<script type="text/plain" id="` + inlineID + `">` + string(library) + "</script>"
}
