package jupyter

// A display.Explore is a box of widgets: its controls, a line of status, and an area for outputs.
// The area is empty until a control changes. Until then the cell's own outputs show the first
// view, and a style hides them afterwards.

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// maxPanels is how many panels are kept open. It matters for a client that gives cells no IDs.
const maxPanels = 200

// A panel is the widgets of one display.Explore.
type panel struct {
	id, cellID string
	parent     *message // the request that it last heard of
	values     display.Values
	firstRows  int // how many of the cell's outputs after the box show its first view

	box, status, output, layout, style *model
	controls                           []*model
}

// open makes the widgets of a panel, and returns the output that shows them.
func (w *widgets) open(parent *message, cellID string, first *display.Panel, firstRows int) display.Bundle {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.panels) == maxPanels {
		w.close(parent, w.panels[0])
	}
	p := &panel{id: first.ID, cellID: cellID, parent: parent, values: display.Values{}, firstRows: firstRows}
	w.panels = append(w.panels, p)
	p.layout = w.openModel(p, newState("Layout", object{"width": "auto", "max_width": "40em"}))
	p.style = w.openModel(p, newState("DescriptionStyle", object{"description_width": labelWidth(first.First.Controls)}))
	p.status = w.openModel(p, newState("HTML", object{"value": p.statusHTML("")}))
	p.output = w.openModel(p, newState("Output", object{"outputs": []object{}}))
	w.matchControls(p, first.First.Controls, true)
	p.box = w.openModel(p, newState("VBox", object{"children": p.children(), "_dom_classes": []string{"sharkbook-widgets"}}))
	return nbpicture.Widget(p.box.id, w.lang().Text("To change these values, install jupyterlab_widgets where Jupyter runs, and restart Jupyter."))
}

func (w *widgets) lang() i18n.Lang { return i18n.Lang(w.server.session.Lang()) }

// labelWidth returns a width in which the labels fit, and line up.
func labelWidth(controls []display.Control) string {
	const least, most = 8, 40
	widest := least
	for _, c := range controls {
		widest = max(widest, text.Width(c.Label)+1)
	}
	return fmt.Sprintf("%dch", min(widest, most))
}

func (p *panel) children() (references []string) {
	for _, m := range append(slices.Clone(p.controls), p.status, p.output) {
		references = append(references, m.reference())
	}
	return references
}

// statusHTML returns a message, and the panel's style. That hides the first values, which the controls show.
func (p *panel) statusHTML(message string) string {
	return `<style>.sharkbook-widgets textarea { font-family: var(--jp-code-font-family, monospace); white-space: pre; field-sizing: content; min-height: 3lh; max-height: 24lh }
.sharkbook-widgets .widget-html { height: 0; margin: 0; z-index: 1; align-self: end; overflow: visible }
.sharkbook-widgets :is(.jp-OutputArea-prompt, .jp-OutputArea-child:has(.sharkbook-hider)) { display: none }
` + p.hideRows(1) + `</style><span role="status" class="sharkbook-` + p.id + `">` + html.EscapeString(message) + "</span>"
}

// hideRows returns a rule that hides so many of the cell's outputs after the panel's box.
func (p *panel) hideRows(count int) string {
	const maxRows = 50 // as JupyterLab shows
	var hidden []string
	for n := range min(count, maxRows) {
		hidden = append(hidden, ":is(.jp-OutputArea-child, .output_area):has(.sharkbook-"+p.id+")"+strings.Repeat(" + *", n+1))
	}
	return strings.Join(hidden, ", ") + " { display: none !important }"
}

// matchControls gives a panel a widget for each control, and returns those that it no longer
// needs. One that stays gets its value only if settled, that is, if no newer one has come.
func (w *widgets) matchControls(p *panel, controls []display.Control, settled bool) (unused []*model) {
	unused, p.controls = p.controls, nil
	for _, c := range controls {
		i := slices.IndexFunc(unused, func(m *model) bool { return m.control.Same(c) })
		if i < 0 {
			state := controlState(c)
			state["layout"], state["style"] = p.layout.reference(), p.style.reference()
			m := w.openModel(p, state)
			m.control, p.controls = &c, append(p.controls, m)
			continue
		}
		m := unused[i]
		unused, p.controls = slices.Delete(unused, i, i+1), append(p.controls, m)
		if settled && m.control.Value != c.Value {
			m.control.Value = c.Value
			w.update(p.parent, m, "update", valueState(c))
		}
	}
	return unused
}

// show replaces a panel's controls and outputs with those of a view.
func (w *widgets) show(p *panel, view display.View, settled bool) {
	before := p.children()
	unused := w.matchControls(p, view.Controls, settled)
	if now := p.children(); !slices.Equal(before, now) {
		w.update(p.parent, p.style, "update", object{"description_width": labelWidth(view.Controls)})
		w.update(p.parent, p.box, "update", object{"children": now})
	}
	for _, m := range unused {
		w.closeModel(p.parent, m)
	}
	outputs := []object{}
	for _, o := range view.Outputs {
		switch o := o.(type) {
		case display.Stream:
			outputs = append(outputs, object{"output_type": "stream", "name": streamName(o), "text": o.Text})
		case display.Data:
			if o.Forms[display.MIMEHTML] != nil {
				delete(o.Forms, display.MIMESVG) // The HTML has it.
			}
			content := bundleContent(o.Bundle)
			content["output_type"] = "display_data"
			outputs = append(outputs, content)
		}
	}
	if f := view.Failure; f != nil {
		outputs = append(outputs, errorOutput(&kernel.Error{Kind: f.Kind, Message: f.Message, Traceback: f.Traceback}))
	}
	w.showOutputs(p, outputs)
}

func errorOutput(err error) object {
	content := errorContent(err)
	content["output_type"] = "error"
	return content
}

// showOutputs fills the panel's area. The style that hides the first view comes with it, so that no frame has both.
func (w *widgets) showOutputs(p *panel, outputs []object) {
	hider := object{"output_type": "display_data", "metadata": object{}, "data": object{
		display.MIMEHTML: `<span class="sharkbook-hider"><style>` + p.hideRows(p.firstRows) + "</style></span>",
	}}
	w.update(p.parent, p.output, "update", object{"outputs": append(outputs, hider)})
	w.setStatus(p, "")
}

func (w *widgets) setStatus(p *panel, message string) {
	if markup := p.statusHTML(message); markup != p.status.state["value"] {
		w.update(p.parent, p.status, "update", object{"value": markup})
	}
}

// closeOf closes the panels of cells that are run again or deleted.
func (w *widgets) closeOf(parent *message, cellIDs []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range slices.Clone(w.panels) {
		if p.cellID != "" && slices.Contains(cellIDs, p.cellID) {
			w.close(parent, p)
		}
	}
}

func (w *widgets) close(parent *message, p *panel) {
	is := func(other *panel) bool { return other == p }
	w.panels, w.due = slices.DeleteFunc(w.panels, is), slices.DeleteFunc(w.due, is)
	for _, m := range slices.Concat([]*model{p.box}, p.controls, []*model{p.status, p.output, p.layout, p.style}) {
		w.closeModel(parent, m)
	}
}
