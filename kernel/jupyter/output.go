package jupyter

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// Jupyter's server drops a cell's output past 3,000 messages, or 3 MB of printed
// text, in 3 seconds. A cell that makes them faster is slowed instead: after a
// burst, to one message in each interval, and a further interval for so many bytes.
const (
	messageBurst    = 1000
	messageInterval = 2 * time.Millisecond
	bytesInInterval = 1000
)

// maxWatchedText is the most text that a cell sends whole to someone who is
// watching. JupyterLab takes a few seconds to lay out that much in short lines.
const maxWatchedText = 2 << 20

// maxRemembered is the longest result that the history keeps.
const maxRemembered = 64 << 10

// An outputArea publishes the outputs of one cell.
type outputArea struct {
	server *Server
	ctx    context.Context
	parent *message
	cellID string
	count  int

	mu         sync.Mutex // since a timer shows the latest lines
	latest     string     // of the text that is held back
	latestDue  bool       // the timer is running
	result     string     // the final expression, as text
	due        time.Time  // when the messages so far would have gone, at the slow rate
	barID      string     // the display that holds the progress bar, or the latest lines
	keyboard   *keyboard  // nil if the client allows no input, and so gets no bar
	transcript transcript
	lastID     string          // of the latest output, if it can be updated
	scripted   map[string]bool // the displays that are followed by a picture's script
}

func (a *outputArea) emit(o display.Output) {
	a.mu.Lock()
	defer a.mu.Unlock()
	outputs := a.splitPicture(o)
	if d, ok := o.(display.Data); ok && d.Panel != nil {
		outputs = a.splitPanel(d.Panel)
	}
	for _, o := range outputs {
		a.transcript.add(o)
		a.send(o)
	}
}

// splitPanel returns the outputs that stand for a panel: its widget, and then its first values
// and outputs as any others. Only those are saved, and they need no extension or kernel.
func (a *outputArea) splitPanel(p *display.Panel) []display.Output {
	caption := display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(display.Caption(p.First.Controls))}}
	outputs := []display.Output{display.Data{Bundle: caption}}
	for _, o := range p.First.Outputs {
		outputs = append(outputs, a.splitPicture(o)...)
	}
	if p.ID == "" {
		return outputs
	}
	widget := a.server.widgets.open(a.parent, a.cellID, p, len(outputs))
	if _, isStream := outputs[len(outputs)-1].(display.Stream); isStream {
		outputs = append(outputs, display.Data{}) // or what the cell prints next would join it
	}
	return append([]display.Output{display.Data{Bundle: widget}}, outputs...)
}

// splitPicture returns the outputs that stand for o, which are two for a picture:
// see package nbpicture. An update of such a pair replaces both.
func (a *outputArea) splitPicture(o display.Output) []display.Output {
	d, isData := o.(display.Data)
	if !d.Update {
		a.lastID = d.ID
	}
	if !isData {
		return []display.Output{o}
	}
	var script display.Data
	var isPicture bool
	d.Bundle, script.Bundle, isPicture = nbpicture.Split(d.Bundle)
	script.Update = a.scripted[d.ID]
	// A script must come right after its still. Text that an update turns into a
	// picture after later outputs has no such place, and stays still.
	if !script.Update && (!isPicture || d.ID != a.lastID) {
		return []display.Output{d}
	}
	if d.ID != "" {
		script.ID, a.scripted[d.ID] = d.ID+"-script", true
	}
	return []display.Output{d, script}
}

func (a *outputArea) send(o display.Output) {
	switch o := o.(type) {
	case display.Stream:
		a.publish("stream", object{"name": streamName(o), "text": o.Text})
	case display.Erase:
		a.publish("clear_output", object{"wait": o.Wait})
	case display.Data:
		a.show(o)
	}
}

func streamName(s display.Stream) string {
	if s.Stderr {
		return "stderr"
	}
	return "stdout"
}

func (a *outputArea) show(d display.Data) {
	content := bundleContent(d.Bundle)
	if d.ID != "" {
		content["transient"] = object{"display_id": d.ID}
	}
	switch {
	case d.Update:
		a.publish("update_display_data", content)
	case d.Result:
		if text := d.Forms[display.MIMEText]; len(text) <= maxRemembered {
			a.result = string(text)
		}
		content["execution_count"] = a.count
		a.publish("execute_result", content)
	default:
		a.publish("display_data", content)
	}
}

func (a *outputArea) publish(messageType string, content object) {
	if now := time.Now(); a.due.Before(now) {
		a.due = now
	}
	a.due = a.due.Add(messageInterval)
	if text, ok := content["text"].(string); ok && a.keyboard != nil { // nbconvert goes through no server
		sent, _ := json.Marshal(text)
		a.due = a.due.Add(time.Duration(len(sent)) * messageInterval / bytesInInterval)
	}
	if wait := time.Until(a.due) - messageBurst*messageInterval; wait > 0 {
		select {
		case <-time.After(wait):
		case <-a.ctx.Done():
		}
	}
	a.server.publish(a.parent, messageType, content)
}

func bundleContent(b display.Bundle) object {
	data, metadata := object{}, object{}
	for mediaType, form := range b.Forms {
		data[mediaType] = nbpicture.EncodeForm(mediaType, form)
		if strings.HasPrefix(mediaType, "image/") && b.Alt != "" {
			metadata[mediaType] = object{"alt": b.Alt}
		}
	}
	if width, height, ok := nbpicture.Size(b); ok {
		metadata[display.MIMEPNG] = object{"alt": b.Alt, "width": width, "height": height}
	}
	return object{"data": data, "metadata": metadata}
}
