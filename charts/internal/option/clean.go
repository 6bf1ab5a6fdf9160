package option

import (
	"html"
	"maps"
	"slices"
	"strings"
)

// clean takes out of the options whatever a page could run, and the nulls that
// would override the theme.
func (c *Chart) clean(o object) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		switch v := o[key].(type) {
		case nil:
			delete(o, key)
		case string:
			c.cleanText(o, key, v)
		default:
			for _, child := range o.objects(key) {
				c.clean(child)
				disarm(key, child)
			}
		}
	}
}

func (c *Chart) cleanText(o object, key, text string) {
	switch key {
	case "text", "subtext", "name", "value":
		// These are drawn as text, whatever they hold.
	case "link", "sublink":
		if !strings.HasPrefix(text, "https://") && !strings.HasPrefix(text, "http://") {
			delete(o, key)
		}
	default:
		// opts.FuncOpts wraps JavaScript in this marker.
		if strings.HasPrefix(text, "__f__") {
			delete(o, key)
			c.warn("the chart's %s is a JavaScript function, which is not run; the default is used", key)
		}
	}
}

// disarm escapes the options that ECharts would take for HTML.
func disarm(key string, o object) {
	switch key {
	case "tooltip":
		if format, ok := o["formatter"].(string); ok {
			o["formatter"] = strings.NewReplacer(
				"&lt;br&gt;", "<br>", "&lt;br/&gt;", "<br>", "&lt;br /&gt;", "<br>", "&lt;b&gt;", "<b>", "&lt;/b&gt;", "</b>",
			).Replace(html.EscapeString(format))
		}
		delete(o, "valueFormatter") // only a function will do
	case "dataView":
		for i, word := range o.list("lang") {
			o.list("lang")[i] = html.EscapeString(asText(word))
		}
	}
}
