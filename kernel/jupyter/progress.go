package jupyter

import (
	"crypto/rand"
	"fmt"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// The protocol cannot remove one display. So a finished progress bar goes by
// clearing the cell and sending its other outputs again, if they are within
// these limits. Otherwise it is emptied, and stays in the file as an empty output.
const (
	maxResent      = 100
	maxResentBytes = 1 << 20
)

// A transcript holds the outputs of a cell since it was last cleared.
type transcript struct {
	outputs    []display.Output
	size       int
	incomplete bool // the outputs passed the limits, and were dropped
}

func (t *transcript) add(o display.Output) {
	switch o := o.(type) {
	case display.Erase:
		*t = transcript{}
		return
	case display.Stream:
		t.size += len(o.Text)
	case display.Data:
		for _, form := range o.Forms {
			t.size += len(form)
		}
	}
	if t.outputs = append(t.outputs, o); t.incomplete || len(t.outputs) > maxResent || t.size > maxResentBytes {
		*t = transcript{incomplete: true}
	}
}

// progress draws a bar, and removes it at the end.
func (a *outputArea) progress(done, total int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if done >= total {
		a.removeBar()
		return
	}
	a.drawBar(map[string][]byte{
		display.MIMEText: fmt.Appendf(nil, "%d of %d", done, total),
		display.MIMEHTML: fmt.Appendf(nil, `<label><progress value="%d" max="%d"></progress> %[1]d of %[2]d</label>`, done, total),
	})
}

// showLatest shows the last lines of text that is held back, a few times a second,
// in the place of the bar. It removes them if there are none.
func (a *outputArea) showLatest(lines string) {
	const interval = 250 * time.Millisecond
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.latest = lines; lines == "" {
		a.removeBar()
	} else if !a.latestDue {
		a.latestDue = true
		time.AfterFunc(interval, func() {
			a.mu.Lock()
			defer a.mu.Unlock()
			if a.latestDue = false; a.latest != "" {
				a.drawBar(map[string][]byte{display.MIMEText: []byte(a.latest)})
			}
		})
	}
}

func (a *outputArea) drawBar(forms map[string][]byte) {
	update := a.barID != ""
	if !update {
		a.barID = rand.Text()
	}
	a.send(display.Data{ID: a.barID, Update: update, Bundle: display.Bundle{Forms: forms}})
}

func (a *outputArea) removeBar() {
	if a.barID == "" {
		return
	}
	a.send(display.Data{ID: a.barID, Update: true})
	a.barID = ""
	// The front end itself shows what was typed, and clearing would lose that.
	if a.transcript.incomplete || a.keyboard.prompted.Load() {
		return
	}
	a.send(display.Erase{})
	for _, o := range a.transcript.outputs {
		a.send(o)
	}
}
