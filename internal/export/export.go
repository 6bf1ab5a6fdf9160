// Package export renders a notebook, with the outputs that it holds, as an HTML
// report or as a Markdown post. It never runs a cell, and writes no file.
//
// Prose and rich outputs are the author's, and may hold any HTML. What a
// program printed is always shown as text.
package export

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/document"
)

// Options configure a rendering.
type Options struct {
	// File is the notebook's file. Local images are found from its folder, and
	// its name is the title of a report with no other.
	File string
	// ECharts, if not nil, is the copy of the library for a report to carry.
	ECharts []byte
	// IsTaken, if not nil, reports whether writing a post's picture to the named
	// file would destroy something. The picture then gets another name.
	IsTaken func(name string, data []byte) bool
	// Warn, if not nil, is told of whatever falls short, such as a missing image.
	Warn func(message string)
}

func (o Options) warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// A visibility is how a part of a cell appears.
type visibility int

const (
	shown visibility = iota
	folded
	removed
)

// A view is how a cell's tags have it appear. The input of a cell of prose is
// all there is to it.
type view struct{ cell, input, output visibility }

func viewOf(c *document.Cell) view {
	of := func(remove, hide string) visibility {
		switch {
		case c.HasTag(remove):
			return removed
		case c.HasTag(hide):
			return folded
		}
		return shown
	}
	v := view{
		cell:   of(document.TagRemoveCell, document.TagHideCell),
		input:  of(document.TagRemoveInput, document.TagHideInput),
		output: of(document.TagRemoveOutput, document.TagHideOutput),
	}
	if strings.TrimSpace(c.Source) == "" {
		v.input = removed
	}
	if len(c.ShownOutputs()) == 0 {
		v.output = removed
	}
	if c.Kind != document.Code {
		v.cell = max(v.cell, v.input)
	}
	if v.input == removed && v.output == removed {
		v.cell = removed
	}
	return v
}

// isRawFor reports whether a raw cell is meant for the given media type. As in
// nbconvert, a raw cell says so in its metadata; other raw cells are left out.
func isRawFor(c *document.Cell, mime string) bool {
	return c.Metadata["raw_mimetype"] == mime || c.Metadata["format"] == mime
}

// labels are the few words that a rendering adds to the author's.
type labels struct{ Language, Contents, Cell, Code, Output string }

// labelsFor picks Korean if a good part of the prose is Korean.
func labelsFor(n *document.Notebook) labels {
	hangul, latin := 0, 0
	for _, c := range n.Cells {
		if c.Kind != document.Prose {
			continue
		}
		for _, r := range c.Source {
			switch {
			case '가' <= r && r <= '힣':
				hangul++
			case 'a' <= r && r <= 'z':
				latin++
			}
		}
	}
	if 4*hangul > latin {
		return labels{"ko", "목차", "펼쳐 보기", "코드", "출력"}
	}
	return labels{"en", "Contents", "Details", "Code", "Output"}
}

var terminalEscape = regexp.MustCompile("\x1b(\\[[0-9;?]*[ -/]*[@-~]|\\][^\a\x1b]*(\a|\x1b\\\\))?")

// screenText returns what a terminal would be left showing of the text, without
// colours: a carriage return starts its line again.
func screenText(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
	if strings.Contains(text, "\x1b") {
		text = terminalEscape.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "\r") {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			line = strings.TrimRight(line, "\r")
			lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
		}
		text = strings.Join(lines, "\n")
	}
	return strings.TrimSuffix(text, "\n")
}

// failureText returns the whole text of an error. Most kernels repeat the
// message in the traceback.
func failureText(f document.Failure) string {
	text, message := screenText(strings.Join(f.Traceback, "\n")), screenText(f.Message)
	switch {
	case text == "":
		return f.Name + ": " + message
	case !strings.Contains(text, message):
		return message + "\n" + text
	}
	return text
}
