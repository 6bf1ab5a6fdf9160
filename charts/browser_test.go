package charts_test

import (
	"fmt"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/browsertest"
	library "github.com/sharkbook-go/sharkbook/internal/echarts"
)

// countVisible is JavaScript for the number of matching elements that take up room.
func countVisible(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.offsetWidth > 100 && e.naturalWidth !== 0).length`, selector)
}

// Set SHARKBOOK_SCREENSHOTS to a folder to look at what this test sees.
func TestChartsAreNeverBlank(t *testing.T) {
	inline := library.Inline(browsertest.ECharts(t))
	page := browsertest.New(t)
	gallery := chartGallery()
	expect := func(name, selector string) {
		t.Helper()
		page.Wait(fmt.Sprint(countVisible(selector), "==", len(gallery)))
		page.Wait("document.documentElement.scrollWidth <= innerWidth")
		page.Screenshot(name)
	}
	const still, live = ".sharkbook-chart img", ".sharkbook-live > div"
	page.SetSize(1480, 900)

	page.OpenHTML(pageOf(t, "", gallery...))
	expect("charts-offline", still)

	page.OpenHTML(pageOf(t, inline, gallery...))
	expect("charts-live", live)
	page.SetMedia("screen", "dark")
	page.Wait(`document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data[0] < 50`)
	page.SetSize(375, 700)
	expect("charts-live-dark-phone", live)
	page.SetMedia("print", "light")
	page.Wait(fmt.Sprint(countVisible(still), "==", len(gallery), "&&", countVisible(live), "== 0"))

	page.SetMedia("screen", "dark")
	page.SetScripts(false)
	page.OpenHTML(pageOf(t, inline, gallery...))
	expect("charts-still-dark-phone", still)
	if thrown := page.Exceptions(); len(thrown) > 0 {
		t.Errorf("the page threw %q", thrown)
	}
}

func TestFiguresFitThePage(t *testing.T) {
	page := browsertest.New(t)
	gallery := figureGallery()
	page.OpenHTML(pageOf(t, "", gallery...))
	for _, view := range []struct {
		scheme string
		width  int64
	}{{"light", 1480}, {"dark", 1480}, {"dark", 375}} {
		page.SetSize(view.width, 900)
		page.SetMedia("screen", view.scheme)
		page.Wait(fmt.Sprint(countVisible(".sharkbook-picture img[alt]"), "==", len(gallery)))
		page.Wait("document.documentElement.scrollWidth <= innerWidth")
		page.Screenshot(fmt.Sprint("figures-", view.scheme, "-", view.width))
	}
}
