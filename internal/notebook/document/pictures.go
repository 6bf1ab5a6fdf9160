package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// ForJupyter returns a copy of the notebook as our kernel would have left it in
// Jupyter: each picture or table is a pair of outputs (see package nbpicture), and
// the metadata describes the language.
func (n *Notebook) ForJupyter() *Notebook {
	saved := &Notebook{Metadata: n.Metadata}
	for _, original := range n.Cells {
		c := *original
		c.Outputs = slices.Concat(lists.Map(flatten(c.Outputs), splitPicture)...)
		saved.Cells = append(saved.Cells, &c)
	}
	return saved
}

func splitPicture(o Output) []Output {
	d, _ := o.(Data)
	still, script, ok := nbpicture.Split(d.Bundle)
	if !ok {
		return []Output{o}
	}
	if width, height, ok := nbpicture.Size(still); ok {
		d.Metadata = cloneMetadata(d.Metadata)
		d.Metadata[display.MIMEPNG] = Metadata{
			altKey: d.Alt, "width": json.Number(strconv.Itoa(width)), "height": json.Number(strconv.Itoa(height)),
		}
	}
	d.Bundle = still
	return []Output{d, Data{Bundle: script}}
}

// ShownOutputs returns the cell's outputs as a reader sees them. A picture saved
// as a pair is one output, and so is a stream saved in pieces. A display that was
// emptied is left out, and so are controls that need Jupyter.
func (c *Cell) ShownOutputs() []Output {
	var (
		shown []Output
		text  strings.Builder // of the last stream
	)
	for _, output := range c.Outputs {
		var previous Output
		if len(shown) > 0 {
			previous = shown[len(shown)-1]
		}
		switch o := output.(type) {
		case Stream:
			if stream, ok := previous.(Stream); ok && stream.Stderr == o.Stderr {
				shown = shown[:len(shown)-1]
			} else {
				text.Reset()
			}
			text.WriteString(o.Text)
			output = Stream{o.Stderr, text.String()}
		case Data:
			if len(o.Forms) == 0 || nbpicture.IsWidget(o.Bundle) {
				continue
			}
			still, _ := previous.(Data)
			if joined, ok := nbpicture.Join(still.Bundle, o.Bundle); ok {
				still.Bundle = joined
				shown, output = shown[:len(shown)-1], still
			}
		}
		shown = append(shown, output)
	}
	return shown
}

// Size returns the size in CSS pixels that the output states for its image of a
// media type. A side that it does not state is 0.
func (d Data) Size(mediaType string) (width, height int) {
	side := func(key string) int {
		section, _ := d.Metadata[mediaType].(Metadata)
		for _, value := range []any{section[key], d.Metadata[key]} {
			text, _ := value.(string)
			if number, ok := value.(json.Number); ok {
				text = number.String()
			}
			if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 1 && n < 1<<20 {
				return int(n + 0.5)
			}
		}
		return 0
	}
	if width, height = side("width"), side("height"); width+height == 0 && mediaType == display.MIMEPNG {
		width, height, _ = nbpicture.Size(d.Bundle)
	}
	return width, height
}
