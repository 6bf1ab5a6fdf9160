package notebooks

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const (
	// bothLive holds once two canvases have been painted on.
	bothLive = `[...document.querySelectorAll(".sharkbook-chart")].filter((chart) => {
		const canvas = chart.querySelector("canvas");
		return canvas?.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some((v) => v);
	}).length === 2`
	bothStill = `!document.querySelector("canvas") && [...document.querySelectorAll(".sharkbook-chart")].filter((chart) =>
		[...chart.querySelectorAll("img")].some((img) => img.checkVisibility() && img.naturalWidth > 0 && img.alt)).length === 2`
	background = `getComputedStyle(document.body).backgroundColor`
)

func TestTourInBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	library := browsertest.ECharts(t)
	page := browsertest.New(t)
	tour := run(t, "tour.md", read(t, "tour.md"))
	open := func(embedded []byte) {
		report, err := export.HTML(tour, export.Options{File: "tour.md", ECharts: embedded})
		testenv.Must(t, err)
		page.OpenHTML(string(report))
	}

	page.SetSize(1360, 900)
	page.SetMedia("screen", "light")
	open(library)
	page.Wait(bothLive)
	if outside := page.Outside(); len(outside) > 0 {
		t.Errorf("with ECharts embedded, the page asked for %v", outside)
	}
	page.Screenshot("tour-light")
	light := browsertest.Eval[string](page, background)

	page.SetMedia("screen", "dark")
	page.Wait(background + ` !== "` + light + `"`)
	page.Screenshot("tour-dark")

	page.SetSize(375, 700)
	page.Wait(`document.documentElement.scrollWidth <= 375 && ` + bothLive)
	page.Screenshot("tour-phone")

	page.SetSize(720, 900)
	page.SetMedia("print", "dark")
	page.Wait(background + ` === "` + light + `"`)
	page.Screenshot("tour-print")
	page.SetMedia("screen", "light")

	// Without a copy of ECharts the charts are still offline, and live online.
	open(nil)
	page.Wait(bothStill)
	page.Serve(echarts.CDN, library)
	open(nil)
	page.Wait(bothLive)

	page.SetScripts(false)
	open(library)
	page.Wait(bothStill)

	if errs := page.Exceptions(); len(errs) > 0 {
		t.Error(errs)
	}
}
