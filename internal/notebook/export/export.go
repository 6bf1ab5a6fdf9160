// Package export renders a notebook, with the outputs that it holds, as an HTML
// report or as a Markdown post. It never runs a cell, and writes no file.
//
// Prose and rich outputs are the author's, and may hold any HTML. What a
// program printed is always shown as text.
package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/terminal"
)

// Options configure a rendering.
type Options struct {
	// File is the notebook's file. Its name is the title of a report with no other.
	// Local files are taken only from its folder and below, and no hidden ones.
	File string
	// Folders lists other folders that files may be taken from, in the same way.
	Folders []string
	// Took, if not nil, is told of each local file that is taken. The name of its
	// copy is "" if it is embedded.
	Took func(path, copyName string)
	// Lang is the language of the rendering's own words. If it is "", that is the
	// header's, or else the one that the prose seems to be in.
	Lang i18n.Lang
	// NoInput leaves out the code of every cell.
	NoInput bool
	// Warn, if not nil, is told of whatever falls short, such as a missing image.
	Warn func(message string)
	// Follow, if not nil, is told of each local file that is wanted, before it is read.
	Follow func(path string)

	// ECharts, if not nil, is the copy of the library for a report to carry.
	ECharts []byte
	// Embedded, if not nil, holds local files as a report embeds them, by the names that links give
	// them. A report takes a file from there if it can, and adds those that it reads.
	Embedded map[string]string
	// Cache, if not nil, spares a report the work on outputs that the one before it had.
	Cache *Cache

	// Site, if not nil, is where a post will be published.
	Site *Site
	// ImageBase, if not empty, is the address under which a post's pictures will
	// be hosted. It holds no space or parenthesis.
	ImageBase string
	// Outputs names the other files being written, which no file of a post may replace.
	Outputs []string
	// IsTaken, if not nil, reports whether writing a file of a post under that
	// name would destroy something. The file then gets another name.
	IsTaken func(name string, data []byte) bool
	// Remind, if not nil, is told each step that is left to do by hand, for a post
	// with a Site or an ImageBase.
	Remind func(step string)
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

func (o Options) viewOf(c *document.Cell) view {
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
	if strings.TrimSpace(c.Source) == "" || o.NoInput && c.Kind == document.Code {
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
type labels struct{ Language, Contents, Cell, Code, Output, StillChart string }

// LangOf returns the language of the words that a rendering adds to a notebook.
func (o Options) LangOf(n *document.Notebook) i18n.Lang {
	return cmp.Or(o.Lang, n.Header().Lang, guessLang(n))
}

func (o Options) labelsFor(n *document.Notebook) labels {
	lang := o.LangOf(n)
	return labels{string(lang), lang.Text("Contents"), lang.Text("Details"), lang.Text("Code"), lang.Text("Output"),
		lang.Text("This chart is a still picture because ECharts could not be loaded. A report made with --embed-resources needs no network.")}
}

// guessLang picks Korean if a good part of the prose is Korean.
func guessLang(n *document.Notebook) i18n.Lang {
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
		return i18n.Korean
	}
	return i18n.English
}

// byline returns the header's authors and date.
func byline(h document.Header) string {
	if len(h.Authors) == 0 || h.Date == "" {
		return strings.Join(h.Authors, ", ") + h.Date
	}
	return strings.Join(h.Authors, ", ") + " · " + h.Date
}

// failureText returns the text of an error, as printed. Most kernels repeat the
// message in the traceback, which also quotes the code.
func failureText(f document.Failure) string {
	traceback := strings.Join(f.Traceback, "\n")
	switch text := terminal.Print(traceback).String(); {
	case text == "":
		return f.Name + ": " + f.Message
	case !strings.Contains(text, terminal.Print(f.Message).String()):
		return f.Message + "\n" + traceback
	}
	return traceback
}
