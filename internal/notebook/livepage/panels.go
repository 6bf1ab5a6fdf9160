package livepage

import (
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
)

// Panels returns the IDs of the panels of controls that the page shows, in order.
func (v *Version) Panels() (ids []string) {
	for _, p := range v.parts {
		if p.Panel != "" {
			ids = append(ids, p.Panel)
		}
	}
	return ids
}

// ViewHTML renders another view of one of the page's panels. It returns false if the page has no such panel.
func (v *Version) ViewHTML(panel string, view document.View) (export.View, bool) {
	cell := -1
	for _, p := range v.parts {
		if cell = max(cell, p.Opens); p.Panel == panel && panel != "" {
			return export.ViewHTML(v.notebook, v.notebook.Cells[cell], view, v.options), true
		}
	}
	return export.View{}, false
}
