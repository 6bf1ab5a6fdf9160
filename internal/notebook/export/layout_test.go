package export

import (
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestTablesCanBeReadOnScreenAndOnPaper(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	type sale struct {
		region  string
		revenue float64
	}
	var sales []sale
	for i := range 66 {
		sales = append(sales, sale{[]string{"North America", "Europe", "Asia"}[i%3], 30011.17 * float64(i*i%67)})
	}
	summary := sim.NewTable(sales).GroupBy("region").Summary("revenue")
	veryWide := summary.Join(summary, "region")
	report, err := HTML(notebook(
		code("summary", data("", display.MIMEHTML, summary.HTML())), code("veryWide", data("", display.MIMEHTML, veryWide.HTML())),
		markdown("<details><summary>More</summary>\n\nFolded words.\n\n</details>")), Options{})
	testenv.Must(t, err)
	page := browsertest.New(t)
	page.OpenHTML(string(report))
	// unreadable returns the cells of a table that are cut off, or on more than one line.
	unreadable := func(table string) string {
		return strings.Join(browsertest.Eval[[]string](page, `[...document.querySelectorAll("table")[`+table+`].querySelectorAll("td, th")].filter((cell) => {
			const text = document.createRange();
			text.selectNodeContents(cell);
			return text.getClientRects().length > 1 || text.getBoundingClientRect().right > cell.closest(".rich").getBoundingClientRect().right;
		}).map((cell) => cell.textContent)`), " ")
	}
	page.SetSize(1280, 800)
	if cells := unreadable("0"); cells != "" || browsertest.Eval[bool](page, "document.documentElement.scrollWidth > innerWidth") {
		t.Errorf("on a desktop the page scrolls sideways, or these cells are cut: %s", cells)
	}
	page.SetSize(673, 986) // A4, within its margins
	page.SetMedia("print", "light")
	if cells := unreadable("0") + unreadable("1"); cells != "" {
		t.Errorf("in print these cells are cut: %s", cells)
	}
	if !browsertest.Eval[bool](page, `document.querySelector("details p").checkVisibility()`) {
		t.Error("a fold prints closed")
	}
}
