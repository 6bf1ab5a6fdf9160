package nbpicture

import (
	"bytes"
	"encoding/json"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const (
	mimeWidget = "application/vnd.jupyter.widget-view+json"
	// WidgetPrefix starts the ID of each of our widgets. Saved notebooks hold it.
	WidgetPrefix = "sharkbook-"
)

// Widget returns the output that shows one of ipywidgets' models, or else some text.
func Widget(id, text string) display.Bundle {
	view, _ := json.Marshal(map[string]any{"model_id": id, "version_major": 2, "version_minor": 0}) // which cannot fail
	return display.Bundle{Forms: map[string][]byte{mimeWidget: view, display.MIMEText: []byte(text)}}
}

// IsWidget reports whether the output is the controls of a display.Explore. The outputs
// after it say all that it does without a kernel.
func IsWidget(b display.Bundle) bool {
	return bytes.Contains(b.Forms[mimeWidget], []byte(`"`+WidgetPrefix))
}
