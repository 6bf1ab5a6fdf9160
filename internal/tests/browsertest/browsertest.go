// Package browsertest drives headless Chromium for tests.
//
// A page reaches files and loopback servers, and nothing else: any other
// request is answered by [Page.Serve] or fails as it would offline.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/internal/notebook/npm"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// patience bounds each step. It is generous, since the machine may be busy.
const patience = 4 * time.Minute

// A Page is a tab of a browser that closes when the test ends. Its
// methods fail the test on any error.
type Page struct {
	t   testing.TB
	ctx context.Context

	mu         sync.Mutex
	served     map[string][]byte
	outside    []string
	exceptions []string
}

// New starts a browser. Without one it skips the test, or fails it under CI.
func New(t testing.TB) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)),
		chromedp.DisableGPU,
		chromedp.WindowSize(1100, 900),
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// The browser would render its address bar's popups as pages, which costs more than most tests.
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"),
		chromedp.Flag("no-proxy-server", true),
		// This stops what interception cannot see: sockets, and the browser's own requests.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
		// Chromium will not start as root with its sandbox on.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	return newTab(ctx, t)
}

// NewTab opens another tab in the page's browser.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	return newTab(p.ctx, p.t)
}

// NewTabFor is NewTab for a subtest, which the tab's failures fail and whose end closes it.
func (p *Page) NewTabFor(t testing.TB) *Page {
	t.Helper()
	return newTab(p.ctx, t)
}

func newTab(ctx context.Context, t testing.TB) *Page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	p := &Page{t: t, ctx: ctx, served: map[string][]byte{}}
	p.watch()
	return p
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "chromium is not on PATH")
	return ""
}

// ECharts returns the library, from SHARKBOOK_ECHARTS or the user's cache.
// Without a copy it skips the test, or fails it under CI. It never downloads.
func ECharts(t testing.TB) []byte {
	t.Helper()
	library, err := npm.ECharts().Local()
	if err != nil {
		testenv.Missing(t, "no copy of ECharts (run any notebook with --embed-resources once): "+err.Error())
	}
	return library
}

// Do runs chromedp actions, such as clicks and key presses.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(actions...))
}

// Open loads a URL, or a file given by its path.
func (p *Page) Open(location string) {
	p.t.Helper()
	if !strings.Contains(location, "://") && location != "about:blank" {
		path, err := filepath.Abs(location)
		testenv.Must(p.t, err)
		location = "file://" + filepath.ToSlash(path)
	}
	p.Do(chromedp.Navigate(location))
}

// OpenHTML loads a document from a temporary file.
func (p *Page) OpenHTML(document string) {
	p.t.Helper()
	p.Open(testenv.TempFile(p.t, "page.html", document))
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait returns once a JavaScript expression is truthy. It outlasts reloads.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for {
		ok, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if ok {
			return
		}
		select {
		case <-ctx.Done():
			p.t.Fatalf("never true: %s\nlast error: %v\nuncaught in the page: %q", expression, err, p.Exceptions())
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// SetScripts turns the page's own scripts on or off. Eval and Wait still work.
func (p *Page) SetScripts(on bool) {
	p.t.Helper()
	Call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !on})
}

// SetMedia emulates a medium, "screen" or "print", and a colour scheme,
// "light" or "dark".
func (p *Page) SetMedia(medium, scheme string) {
	p.t.Helper()
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media:    medium,
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

// SetSize sets the size of the viewport, in CSS pixels.
func (p *Page) SetSize(width, height int64) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(width, height))
}

// Screenshot saves the whole page as NAME.png in the folder that
// SHARKBOOK_SCREENSHOTS names. If that is not set, it does nothing.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("SHARKBOOK_SCREENSHOTS")
	if dir != "" {
		testenv.Must(p.t, os.WriteFile(filepath.Join(dir, name+".png"), run(p, chromedp.FullScreenshot(100)), 0o644))
	}
}

// PNG returns a picture of the part of the page that is in view.
func (p *Page) PNG() []byte {
	p.t.Helper()
	return run(p, chromedp.CaptureScreenshot())
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("browser: %v", err)
	}
	return result
}

// Call sends a command of the DevTools protocol, for what chromedp has no action for.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, command, params); err != nil {
		p.t.Fatalf("browser: %s: %v", command.Method, err)
	}
}
