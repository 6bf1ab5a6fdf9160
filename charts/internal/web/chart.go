package web

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A chartSource is what the script of a live chart reads. See Source in chart/data.js.
type chartSource struct {
	Option  map[string]any         `json:"option"`
	Readout option.Readout         `json:"readout"`
	Height  float64                `json:"height"`
	Dark    *bool                  `json:"dark,omitempty"`
	Colors  map[string][2][]string `json:"colors"`
	Font    string                 `json:"font"`
	Words   map[string]string      `json:"words"`
}

// Chart returns a picture that becomes a live chart of the given height.
func Chart(still Still, chart *option.Chart, height float64) (string, error) {
	source := chartSource{Option: chart.Live(), Readout: chart.Readout(), Height: height, Colors: colors(), Font: scene.Family, Words: chartWords(chart.Lang)}
	if chart.Background != 0 {
		source.Dark = new(chart.Background.IsDark())
	}
	// Marshal escapes "<", so no text can end the script element.
	data, err := json.Marshal(source)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(`<div class="sharkbook-picture sharkbook-chart" style="max-width:%.0fpx"><style>%s%s</style>%s`+
		`<script type="application/x-chart-2+json">%s</script><script>%s</script></div>`,
		still.Wide.Width, asset("picture.css"), asset("chart/chart.css"), still.element(), data, chartScript()), nil
}

// chartScript joins the files of the script in one function, whose names they share.
var chartScript = sync.OnceValue(func() string {
	names := []string{"data", "number", "time", "format", "theme", "axes", "bars", "series", "tooltip", "reading", "zoom", "toolbar", "start"}
	script := lists.Join(names, "\n", func(name string) string { return asset("chart/" + name + ".js") })
	return fmt.Sprintf("(() => {\n%s\n%s.then(startAll, () => {});\n})()", script, echarts.Loader())
})

// chartWords returns all the words that the script shows. It fills in only
// verbs of the form %[1]s.
func chartWords(lang i18n.Lang) map[string]string {
	return map[string]string{
		"place":       "%[1]s %[2]s", // the name of an axis, and a place on it
		"elsewhere":   lang.Text("%[1]s, at %[2]s"),
		"remark":      "%[1]s (%[2]s)",
		"spread":      lang.Text(option.SpreadFormat),
		"box":         lang.Text(option.BoxFormat),
		"long":        lang.Text("%[1]s…%[2]s (%[3]s digits)"),
		"clickHint":   lang.Text("Click for every digit"),
		"everyDigit":  lang.Text("Every digit"),
		"close":       lang.Text("Close"),
		"mouseHint":   lang.Text("Drag, or scroll with Ctrl, to zoom"),
		"zoomedHint":  lang.Text("Drag with Shift to move; double-click to reset"),
		"touchHint":   lang.Text("Pinch to zoom"),
		"zoomIn":      lang.Text("Zoom in"),
		"zoomOut":     lang.Text("Zoom out"),
		"reset":       lang.Text("Reset"),
		"resetZoom":   lang.Text("Reset the zoom"),
		"savePicture": lang.Text("Download the picture as PNG"),
		"saveNumbers": lang.Text("Download the numbers as CSV"),
	}
}

// colors returns the colours of pictures by name, each as its light values
// and its dark ones.
func colors() map[string][2][]string {
	named := map[string][2][]string{}
	for name, list := range map[string][]scene.Color{
		"paper": {scene.Paper}, "ink": {scene.Ink}, "muted": {scene.Muted}, "rule": {scene.Rule}, "grid": {scene.Grid},
		"palette": scene.Palette(), "ramp": scene.Ramp(),
	} {
		var schemes [2][]string
		for _, c := range list {
			light, dark := c.CSS()
			schemes[0], schemes[1] = append(schemes[0], light), append(schemes[1], dark)
		}
		named[name] = schemes
	}
	return named
}
