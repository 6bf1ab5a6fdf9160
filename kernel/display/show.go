package display

import "fmt"

// The functions in this file are what cells call. In a cell, the kernel stands
// in for each and sends its content to the front end. In a plain Go program
// they print text on standard output.

// Show shows each value as a cell shows its final expression: a chart as a
// chart, a board or an [image.Image] as a picture, a table as a table, and
// anything else as fmt's %v does.
//
// In a page, a struct has the names of its fields, and a two-dimensional slice or array is
// a grid, unless it has a text of more than 24 characters, or one side is over 40 and the
// other under 10. A matrix of gonum shows up to ten rows at each edge, and a
// components.Page the charts on it.
//
// Where a value contains itself, <cycle> is shown. A text of over 100 KiB keeps the ends of
// its lists, maps and strings. Where output has no limit, that happens only past 1 GiB, or
// past 64 MiB of parts that the value holds more than once.
func Show(values ...any) {
	for _, v := range values {
		fmt.Println(plain(v))
	}
}

// HTML shows a fragment of HTML. It is not escaped, and its scripts run.
func HTML(source string) { fmt.Println(source) }

// Markdown shows Markdown, rendered.
func Markdown(source string) { fmt.Println(source) }

// Image shows the contents of a PNG, JPEG, GIF or SVG file. The text alt
// describes the picture to those who cannot see it.
func Image(data []byte, alt string) { fmt.Printf("[image of %d bytes: %s]\n", len(data), alt) }

// Clear removes what the cell has shown so far.
func Clear() {}

// Update is like [Show], but a later update with the same id in the same cell
// replaces the value in place.
func Update(id string, value any) { fmt.Printf("%s: %s\n", id, plain(value)) }

// UpdateHTML is like [Update], for a fragment of HTML.
func UpdateHTML(id, source string) { Update(id, source) }

// UpdateMarkdown is like [Update], for Markdown.
func UpdateMarkdown(id, source string) { Update(id, source) }

func plain(v any) string {
	d, ok := v.(Displayer)
	if !ok {
		return fmt.Sprint(v)
	}
	bundle, err := d.Display(Options{TextOnly: true})
	if err != nil {
		return fmt.Sprintf("cannot show a %T: %v", v, err)
	}
	return string(bundle.Forms[MIMEText])
}
