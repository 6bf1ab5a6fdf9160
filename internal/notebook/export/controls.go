package export

// A panel of display.Explore is its controls above its outputs. The script in controls.js
// gets other views from a runner, which in a saved report is a table of every setting.

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the script and the style
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var (
	//go:embed controls.js
	controlsScript string
	//go:embed controls.css
	controlsStyle string
)

// A View is the HTML of a panel at one setting. See View in controls.js.
type View struct {
	Controls string `json:"controls"`
	Outputs  string `json:"outputs"`
}

// ViewHTML renders a view of one of a cell's panels as the notebook's report would.
func ViewHTML(n *document.Notebook, c *document.Cell, v document.View, options Options) View {
	if r, ok := options.redactorFor(n); ok {
		v = document.Panel{First: v}.Map(func(o document.Output) document.Output { return r.output(o, options.removesInput(c)) }).First
	}
	return newReport(n, options).view(c, v)
}

func (r *report) panel(c *document.Cell, p document.Panel) string {
	first, table := p.First, ""
	if p.Settings != nil {
		first, table = p.Settings[0], r.settingsTable(c, p.Settings)
	}
	hasText := func(v document.View) bool {
		return slices.ContainsFunc(v.Controls, func(c display.Control) bool { return c.Kind == display.KindText })
	}
	lang := i18n.Lang(r.Language)
	note := p.Disabled.In(lang)
	if note == "" && (hasText(first) || slices.ContainsFunc(p.Settings, hasText)) {
		note = lang.Text("Text cannot be edited here, since a saved report runs no code.")
	}
	view := r.view(c, first)
	return fmt.Sprintf(`<div class="output sharkbook-explore" data-sharkbook-keep="explore"><style>%s</style>
<div class="sharkbook-controls">%s</div>
<p class="sharkbook-notice" role="status">%s</p>
<div class="sharkbook-views"><div>%s</div></div>%s<script>%s</script></div>
`, controlsStyle, view.Controls, html.EscapeString(note), view.Outputs, table, controlsScript)
}

func (r *report) view(c *document.Cell, v document.View) View {
	var controls, outputs strings.Builder
	for _, control := range v.Controls {
		controls.WriteString(controlHTML(control))
	}
	for _, o := range v.Outputs {
		outputs.WriteString(r.output(c, o))
	}
	if r.removesInput(c) {
		return View{controls.String(), download.RemoveUnshown(outputs.String())}
	}
	return View{controls.String(), outputs.String()}
}

// controlHTML returns a control that is disabled until the script starts. Its key changes with all but its value.
func controlHTML(c display.Control) string {
	const attributes = ` autocomplete="off" disabled`
	value, field := html.EscapeString(c.Value), ""
	switch c.Kind {
	case display.KindSlider, display.KindFloatSlider:
		number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
		most := c.Max
		if c.Decimals() > 9 { // A browser would round the last step to just past it.
			most += c.Step / 1e6
		}
		field = fmt.Sprintf(`<input type="range" min="%s" max="%s" step="%s" value="%s"%s><samp aria-hidden="true" style="min-width:%dch">%[4]s</samp>`,
			number(c.Min), number(most), number(c.Step), value, attributes, sliderWidth(c))
	case display.KindChoice:
		var options strings.Builder
		for _, option := range c.Options {
			selected := map[bool]string{true: " selected"}[option == c.Value]
			fmt.Fprintf(&options, `<option value="%s"%s>%[1]s</option>`, html.EscapeString(option), selected)
		}
		field = "<select" + attributes + ">" + options.String() + "</select>"
	case display.KindSwitch:
		field = `<input type="checkbox" role="switch"` + map[bool]string{true: " checked"}[c.Value == "true"] + attributes + ">"
	case display.KindText:
		// A browser drops a newline that follows the tag.
		field = fmt.Sprintf(`<textarea rows="%d" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off" readonly>`+"\n%s</textarea>",
			c.Rows(), value)
	}
	key := fnv.New64a()
	c.Value = ""
	fmt.Fprintf(key, "%#v", c)
	return fmt.Sprintf(`<label data-key="%x" data-label="%s"><span>%[2]s</span><span>%s</span></label>`, key.Sum64(), html.EscapeString(c.Label), field)
}

// sliderWidth returns the length of a slider's longest value. With room for that, it keeps still while it is dragged.
func sliderWidth(c display.Control) int {
	width := func(n float64) int { return len(strconv.FormatFloat(n, 'f', c.Decimals(), 64)) }
	return max(width(c.Min), width(c.Max))
}

// A settingsTable is what the script reads. See Table in controls.js.
type settingsTable struct {
	Pieces []string     `json:"pieces"`
	Views  []tableEntry `json:"views"`
	places map[string]int
}

type tableEntry struct {
	Setting  []tableValue `json:"setting"`
	Controls []int        `json:"controls"`
	Outputs  []int        `json:"outputs"`
}

type tableValue struct {
	Label  string `json:"label"`
	Value  string `json:"value"`
	Slider bool   `json:"slider"`
}

// settingsTable returns the element that holds the views of every setting.
func (r *report) settingsTable(c *document.Cell, views []document.View) string {
	aside := *r // whose headings are not the report's
	table := settingsTable{places: map[string]int{}}
	for _, v := range views {
		aside.outline = newOutline()
		view := aside.view(c, v)
		entry := tableEntry{Setting: []tableValue{}, Controls: table.add(view.Controls), Outputs: table.add(view.Outputs)}
		for _, control := range v.Controls {
			entry.Setting = append(entry.Setting, tableValue{control.Label, control.Value, control.Step > 0})
		}
		table.Views = append(table.Views, entry)
	}
	r.hasCharts, r.footnoteLists = aside.hasCharts, aside.footnoteLists

	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_ = json.NewEncoder(w).Encode(table) // Neither the types nor the writer can fail.
	_ = w.Close()
	return `<script type="application/x-settings">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + "</script>"
}

// add returns the pieces that make up some markup. Every picture carries the same long
// script and style, and the table holds each of those once.
func (t *settingsTable) add(markup string) (pieces []int) {
	const cut = "\xff" // which is in no UTF-8
	marker := strings.NewReplacer("<script>", cut+"<script>", "</script>", "</script>"+cut, "<style>", cut+"<style>", "</style>", "</style>"+cut)
	for piece := range strings.SplitSeq(marker.Replace(markup), cut) {
		place, known := t.places[piece]
		if !known {
			place, t.Pieces = len(t.Pieces), append(t.Pieces, piece)
			t.places[piece] = place
		}
		pieces = append(pieces, place)
	}
	return pieces
}
