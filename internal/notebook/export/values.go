package export

import (
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/prose"
)

// withValues returns a cell's prose with the values of its inline expressions. The
// prose may have been edited since the run, so they are matched by their code.
func withValues(c *document.Cell) string {
	if len(c.Values) == 0 {
		return c.Source
	}
	doc, err := prose.Parse(c.Source)
	if err != nil {
		return c.Source // for the caller to parse, and report
	}
	texts := map[string][]string{}
	for _, v := range c.Values {
		texts[v.Code] = append(texts[v.Code], v.Text)
	}
	values := map[prose.Expression]string{}
	for _, e := range doc.Expressions() {
		if queue := texts[e.Code]; len(queue) > 0 {
			values[e], texts[e.Code] = queue[0], queue[1:]
		}
	}
	return doc.Fill(values)[0]
}
