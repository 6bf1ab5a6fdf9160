package livetest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// A browser opens tabs, each of which lasts as long as its test.
type browser func(t testing.TB) tab

// A tab is what the tests need of a browser.
type tab interface {
	open(url string)
	// eval returns the JSON of an expression's value, which is awaited if it is a promise.
	eval(expression string) string
	click(x, y float64)
	// press takes a key, and any modifier, by their names in JavaScript.
	press(key, modifier string)
}

func newBrowser(t testing.TB) browser {
	if *inFirefox {
		return newFirefox(t)
	}
	first := browsertest.New(t)
	return func(t testing.TB) tab {
		page := first.NewTabFor(t)
		t.Cleanup(func() {
			if uncaught := page.Exceptions(); uncaught != nil {
				t.Errorf("uncaught in the page: %q", uncaught)
			}
		})
		return chromiumTab{page}
	}
}

type chromiumTab struct{ page *browsertest.Page }

func (c chromiumTab) open(url string)    { c.page.Open(url) }
func (c chromiumTab) click(x, y float64) { c.page.Do(chromedp.MouseClickXY(x, y)) }

func (c chromiumTab) eval(expression string) string {
	return browsertest.Eval[string](c.page, asJSON(expression))
}

func (c chromiumTab) press(key, modifier string) {
	event := input.DispatchKeyEventParams{
		Key: key, Modifiers: map[string]int64{"Control": 2, "Shift": 8}[modifier],
		WindowsVirtualKeyCode: map[string]int64{"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "ArrowRight": 39, "ArrowDown": 40}[key],
		Text:                  map[string]string{"Enter": "\r"}[key],
	}
	for _, event.Type = range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		browsertest.Call(c.page, input.DispatchKeyEvent, event)
	}
}

// asJSON also gives an expression the functions $, $$ and cell, which finds a cell by the comment on its first line.
func asJSON(expression string) string {
	return `(async () => {
		const $ = (selector, root = document) => root?.querySelector(selector), $$ = (selector) => [...document.querySelectorAll(selector)];
		const cell = (name) => ((window.cells ??= {})[name] ??= $$(".cell").find((c) => $("pre.code", c)?.textContent.includes("// " + name)));
		return JSON.stringify(await (` + expression + `)) ?? "null";
	})()`
}

// A reader does in a tab what a person would.
type reader struct {
	testing.TB
	tab
}

func newReader(t testing.TB, b browser) *reader { return &reader{t, b(t)} }

func value[T any](r *reader, format string, args ...any) (v T) {
	r.Helper()
	testenv.Must(r, json.Unmarshal([]byte(r.eval(fmt.Sprintf(format, args...))), &v))
	return v
}

// visit opens a page as for the first time.
func (r *reader) visit(url string) {
	r.open(url)
	r.eval("localStorage.clear(), sessionStorage.clear()")
	r.reopen(url)
}

func (r *reader) reopen(url string) {
	r.open("about:blank")
	r.open(url)
}

// patience tells a page that hangs from one that is slow, as a check of 5 s is when all of CI runs beside it.
const patience = 4 * time.Minute

func (r *reader) wait(format string, args ...any) {
	r.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); !value[bool](r, "Boolean(%s)", condition); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("never true: %s\nthe page says:\n%s", condition, r.text("document.body"))
		}
	}
}

func (r *reader) text(element string) string { return value[string](r, `%s?.innerText ?? ""`, element) }

// rest waits until nothing is running or being drawn.
func (r *reader) rest() {
	r.Helper()
	r.wait(`$('.sharkbook-bar[data-state="idle"]') && !$('[aria-busy="true"]')`)
}

// sees checks the text of an element, once the page has come to rest.
func (r *reader) sees(element string, texts ...string) {
	r.Helper()
	r.rest()
	for _, text := range texts {
		if got := r.text(element); !strings.Contains(got, text) {
			r.Fatalf("%s does not say %q, but:\n%s\nand the bar says: %s", element, text, got, r.text(bar))
		}
	}
}

// The expressions for some elements.
const (
	bar  = `$(".sharkbook-bar")`
	page = `$("main")`
)

func cell(name string) string { return fmt.Sprintf("cell(%q)", name) }
func output(name string) string {
	return fmt.Sprintf(`({innerText: [...cell(%q).querySelectorAll(".output")].map((o) => o.innerText).join("")})`, name)
}
func control(label string) string {
	return fmt.Sprintf(`$('[data-label="%s"] :is(input, select, textarea)')`, label)
}

func button(within, label string) string {
	return fmt.Sprintf(`[...%s.querySelectorAll("button")].find((b) => (b.ariaLabel ?? b.textContent) === %q && !b.hidden)`, within, label)
}

func (r *reader) clickOn(element string) {
	r.Helper()
	r.wait("%s", element)
	at := value[struct{ X, Y, Width, Height float64 }](r, `((e) => (e.scrollIntoView({block: "center", behavior: "instant"}), e.getBoundingClientRect()))(%s)`, element)
	r.click(at.X+at.Width/2, at.Y+at.Height/2)
}

// paste puts a text at the cursor.
func (r *reader) paste(text string) {
	value[bool](r, `document.execCommand("insertText", false, %q)`, text)
}

func (r *reader) fill(label, text string) {
	r.eval(fmt.Sprintf(`%[1]s.focus(), %[1]s.select()`, control(label)))
	r.paste(text)
}

// edit replaces a text in a cell, and leaves the cursor after it.
func (r *reader) edit(name, old, text string) {
	r.Helper()
	mirror := fmt.Sprintf(`$(".CodeMirror", %s)?.CodeMirror`, cell(name))
	if !value[bool](r, "Boolean(%s)", mirror) {
		r.clickOn(fmt.Sprintf(`$("pre.code", %s)`, cell(name)))
		r.wait("%s", mirror)
	}
	found := value[bool](r, `((m, old, at = m.getValue().indexOf(old)) => {
		m.focus();
		m.setSelection(m.posFromIndex(at), m.posFromIndex(at + old.length));
		m.replaceSelection(%q);
		return at >= 0;
	})(%s, %q)`, text, mirror, old)
	if !found {
		r.Fatalf("the cell %s has no %q", name, old)
	}
}

// change edits a cell and runs it.
func (r *reader) change(name, old, text string) {
	r.Helper()
	r.edit(name, old, text)
	r.press("Enter", "Shift")
}
