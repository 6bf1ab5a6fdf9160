package kernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A Hold keeps a flood of text from a front end. The start of a cell's text is passed
// on at once, and the rest is held until the cell ends or shows something richer. If
// by then there is too much of it, only its last lines are passed on, with a notice.
//
// A cell that is interrupted, or times out, has an eighth of the limit on text and a
// sixteenth of that on outputs.
type Hold struct {
	// MaxText is the most that is passed on whole, in bytes. If it is 0, that is 16 MiB.
	MaxText int
	// Latest, if not nil, is told the latest lines whenever more text is held, and ""
	// before they are passed on or erased.
	Latest func(lines string)
}

// How much text counts as a cell's start, and as its last lines.
const (
	startLines, startBytes = 1000, 64 << 10
	lastLines, lastBytes   = 30, 8 << 10
	// startOutputs leaves the latest lines among the 50 outputs that JupyterLab shows of a cell.
	startOutputs = 40
	// bytesPerOutput gives the limit on separate outputs from the limit on text.
	bytesPerOutput = 64
	// releasedPiece is large since a front end lays out the whole stream again for each.
	releasedPiece = 256 << 10
)

// A holder carries out a [Hold] for one cell.
type holder struct {
	Hold
	emit func(display.Output)
	warn func(string) // if not nil, also told of a cut

	held                  []display.Output // streams, and data that is only text
	bytes, lines, outputs int              // of all the text since the cell was last erased
	lastStream            *bool            // whether the latest output went to standard error, if it was a stream
	midLine               bool             // the text passed on ends within a line
	cutBy                 string           // the reason, once only the last lines are held
	omitted               int              // bytes
}

// textOf returns the text of an output that has nothing else, and will not be updated.
func textOf(o display.Output) (string, bool) {
	switch o := o.(type) {
	case display.Stream:
		return o.Text, true
	case display.Data:
		text, ok := o.Forms[display.MIMEText]
		return string(text) + "\n", ok && len(o.Forms) == 1 && o.ID == "" && o.Panel == nil
	}
	return "", false
}

func (h *holder) pass(o display.Output) {
	text, isText := textOf(o)
	if !isText {
		h.passOther(o)
		return
	}
	s, isStream := o.(display.Stream)
	if !isStream || h.lastStream == nil || *h.lastStream != s.Stderr {
		h.outputs++
	}
	if h.lastStream = nil; isStream {
		h.lastStream = &s.Stderr
		if start := h.startOf(text); start != "" && start != text {
			h.pass(display.Stream{Stderr: s.Stderr, Text: start})
			s.Text = text[len(start):]
			o, text = s, s.Text
		}
	}
	isStart := h.startOf(text) == text
	h.bytes, h.lines = h.bytes+len(text), h.lines+strings.Count(text, "\n")
	if isStart {
		h.send(o)
		return
	}

	h.held = append(h.held, o)
	switch {
	case h.cutBy != "":
		h.dropMiddle()
	case h.bytes > h.MaxText:
		h.cut(fmt.Sprintf("at the limit of %d MiB of text", h.MaxText>>20))
	case h.outputs > h.MaxText/bytesPerOutput:
		h.cut(fmt.Sprintf("at the limit of %d separate outputs", h.MaxText/bytesPerOutput))
	}
	if h.Latest != nil {
		h.Latest(h.latest())
	}
}

// startOf returns as much of the text as still belongs to the cell's start.
func (h *holder) startOf(text string) string {
	if h.bytes >= startBytes || h.lines >= startLines || h.outputs > startOutputs || len(h.held) > 0 {
		return ""
	}
	if room := startBytes - h.bytes; len(text) > room {
		if text = prefix(text, room); strings.Contains(text, "\n") {
			text = text[:strings.LastIndexByte(text, '\n')+1]
		}
	}
	end := 0
	for range startLines - h.lines {
		i := strings.IndexByte(text[end:], '\n')
		if i < 0 {
			return text
		}
		end += i + 1
	}
	return text[:end]
}

func (h *holder) passOther(o display.Output) {
	if _, erases := o.(display.Erase); erases {
		h.withdraw()
		*h = holder{Hold: h.Hold, emit: h.emit, warn: h.warn}
	} else if d, _ := o.(display.Data); !d.Update && h.cutBy == "" {
		h.release()
		h.lastStream = nil
	} else if d.Result {
		h.finish(false)
	}
	h.emit(o)
}

func (h *holder) send(o display.Output) {
	text, _ := textOf(o)
	h.midLine = !strings.HasSuffix(text, "\n")
	h.emit(o)
}

func (h *holder) cut(reason string) {
	h.cutBy = reason
	h.dropMiddle()
	if h.warn != nil {
		h.warn("a cell's output was cut " + reason)
	}
}

func (h *holder) dropMiddle() {
	last := lastOf(h.held)
	h.omitted += sizeOf(h.held) - sizeOf(last)
	h.held = last
}

func sizeOf(outputs []display.Output) (size int) {
	for _, o := range outputs {
		text, _ := textOf(o)
		size += len(text)
	}
	return size
}

// lastOf returns the outputs that hold the last lines.
func lastOf(outputs []display.Output) (last []display.Output) {
	lines, bytes := lastLines+1, lastBytes // the last line has a newline too
	for i := len(outputs) - 1; i >= 0 && lines > 0 && bytes > 0 && len(last) < 2*lastLines; i-- {
		text, _ := textOf(outputs[i])
		start := len(text)
		for ; start > 0 && bytes > 0; start, bytes = start-1, bytes-1 {
			if text[start-1] == '\n' {
				if lines--; lines == 0 {
					break
				}
			}
		}
		s, isStream := outputs[i].(display.Stream)
		if s.Text = strings.ToValidUTF8(text[start:], ""); isStream {
			last = append(last, s)
		} else if start < len(text) {
			last = append(last, outputs[i])
		}
	}
	slices.Reverse(last)
	return last
}

// latest returns the last lines as they stand on a terminal.
func (h *holder) latest() string {
	var all strings.Builder
	for _, o := range lastOf(h.held) {
		text, _ := textOf(o)
		all.WriteString(text)
	}
	lines := strings.Split(strings.TrimSuffix(all.String(), "\n"), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return fmt.Sprintf("[%d lines so far; the latest:]\n%s", h.lines, strings.Join(lines, "\n"))
}

func (h *holder) withdraw() {
	if len(h.held) > 0 && h.Latest != nil {
		h.Latest("")
	}
}

// release passes on what is held, with neighbouring pieces of a stream joined.
func (h *holder) release() {
	h.withdraw()
	var text strings.Builder
	for i, o := range h.held {
		if s, ok := o.(display.Stream); ok {
			text.WriteString(s.Text)
			if i+1 < len(h.held) && text.Len() < releasedPiece {
				if next, ok := h.held[i+1].(display.Stream); ok && next.Stderr == s.Stderr {
					continue
				}
			}
			o = display.Stream{Stderr: s.Stderr, Text: text.String()}
			text.Reset()
		}
		h.send(o)
	}
	h.held = nil
}

// finish passes on what is left at the end of the cell. One that had to be stopped
// gets a lower limit, since nobody wants to wait for the rest of a runaway loop.
func (h *holder) finish(stopped bool) {
	if stopped && h.cutBy == "" && (sizeOf(h.held) > h.MaxText/8 || h.outputs > h.MaxText/bytesPerOutput/16) {
		h.cut("because the cell was stopped")
	}
	if h.omitted > 0 {
		notice := fmt.Sprintf("[output cut: %d bytes are left out here, %s]\n", h.omitted, h.cutBy)
		if h.midLine {
			notice = "\n" + notice
		}
		h.held, h.omitted = slices.Insert(h.held, 0, display.Output(display.Stream{Stderr: true, Text: notice})), 0
	}
	h.release()
}
