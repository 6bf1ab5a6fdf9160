package jupyter

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// Jupyter's server drops a cell's output past 3,000 messages in 3 seconds. A
// cell that makes them faster is slowed instead: after a burst, to one in each
// interval.
const (
	messageBurst    = 1000
	messageInterval = 2 * time.Millisecond
)

// maxRemembered is the longest result that the history keeps.
const maxRemembered = 64 << 10

// An outputArea publishes the outputs of one cell.
type outputArea struct {
	server *Server
	ctx    context.Context
	parent *message
	count  int

	result string    // the final expression, as text
	barID  string    // the display that holds the progress bar
	due    time.Time // when the messages so far would have gone, at the slow rate
}

func (a *outputArea) emit(o display.Output) {
	a.barID = "" // the next bar goes below this output
	switch o := o.(type) {
	case display.Stream:
		name := "stdout"
		if o.Stderr {
			name = "stderr"
		}
		a.publish("stream", object{"name": name, "text": o.Text})
	case display.Erase:
		a.publish("clear_output", object{"wait": o.Wait})
	case display.Data:
		a.show(o)
	}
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

// progress draws a bar, and empties it at the end: the protocol has no way to
// remove one display.
func (a *outputArea) progress(done, total int) {
	bar := display.Data{ID: a.barID, Update: a.barID != ""}
	if done < total {
		bar.Forms = map[string][]byte{
			display.MIMEText: fmt.Appendf(nil, "%d of %d", done, total),
			display.MIMEHTML: fmt.Appendf(nil, `<label><progress value="%d" max="%d"></progress> %[1]d of %[2]d</label>`, done, total),
		}
	} else if !bar.Update {
		return
	}
	if !bar.Update {
		a.barID = rand.Text()
		bar.ID = a.barID
	}
	a.show(bar)
}

func (a *outputArea) publish(messageType string, content object) {
	if now := time.Now(); a.due.Before(now) {
		a.due = now
	}
	a.due = a.due.Add(messageInterval)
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
		picture := strings.HasPrefix(mediaType, "image/")
		if picture && mediaType != display.MIMESVG {
			data[mediaType] = base64.StdEncoding.EncodeToString(form)
		} else {
			data[mediaType] = string(form)
		}
		if picture && b.Alt != "" {
			metadata[mediaType] = object{"alt": b.Alt}
		}
	}
	return object{"data": data, "metadata": metadata}
}
