// Package editor reads text of several lines from a terminal in raw mode, with
// history, completion and the common keys of Emacs.
//
// It only writes to the terminal, and never asks where the cursor is, since keys
// can get lost among the answers. The editor of x/term will not do: it edits one
// line, takes Hangul to be one column wide, and cannot tell Ctrl-C from Ctrl-D.
package editor

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Options say what is being edited. All are required.
type Options struct {
	// Prompts returns what starts the first line, and what starts each other.
	Prompts func() (first, later string)
	// Size returns the terminal's columns and rows.
	Size func() (width, height int)
	// Finished reports whether Enter ends the text, or adds a line to it.
	Finished func(text string) bool
	// Complete returns the words that could replace text[start:cursor].
	Complete func(text string, cursor int) (start int, words []string)
}

// An Editor reads one text after another.
type Editor struct {
	options Options
	keys    keyReader
	screen  screen
	buffer
	entries []string // the history and then the new text, as they have been edited
	entry   int      // the one in the buffer
	note    string   // shown under the text until the next key
}

// New returns an editor for the two sides of a terminal.
func New(in io.Reader, out io.Writer, options Options) *Editor {
	return &Editor{options: options, keys: keyReader{in: bufio.NewReader(in)}, screen: screen{out: out, options: options}}
}

// Read returns what is typed, or io.EOF for Ctrl-D. After Ctrl-C it returns "".
// The history is the earlier texts, oldest first.
func (e *Editor) Read(history []string) (string, error) {
	e.entries, e.entry = append(slices.Clone(history), ""), len(history)
	e.set("")
	e.screen.write(markPastes)
	defer e.screen.write(unmarkPastes)
	for {
		k, err := e.nextKey()
		if err == nil && k.name == ctrl('R') {
			k, err = e.search()
		}
		switch {
		case err != nil:
			e.screen.finish(e.text, "")
			return "", err
		case k.name == ctrl('D') && e.text == "":
			e.screen.finish("", "")
			return "", io.EOF
		case k.name == ctrl('C'):
			e.screen.finish(e.text, "^C")
			return "", nil
		case k.name == enter && e.options.Finished(e.text):
			e.screen.finish(e.text, "")
			return e.text, nil
		}
		e.press(k)
	}
}

// nextKey returns a key. If it has to wait for one, it first brings the screen up to date.
func (e *Editor) nextKey() (key, error) {
	if e.keys.in.Buffered() == 0 {
		e.screen.draw(e.text, e.cursor, e.note)
	}
	e.note = ""
	return e.keys.read()
}

func (e *Editor) press(k key) {
	switch k.name {
	case "":
		e.insert(k.text)
	case enter, alt + enter:
		e.insert("\n")
	case tab:
		e.complete()
	case left, ctrl('B'):
		e.cursor = e.previous()
	case right, ctrl('F'):
		e.cursor = e.next()
	case alt + left, alt + "b":
		e.cursor = e.wordStart()
	case alt + right, alt + "f":
		e.cursor = e.wordEnd()
	case home, ctrl('A'):
		e.cursor = e.lineStart()
	case end, ctrl('E'):
		e.cursor = e.lineEnd()
	case up, ctrl('P'):
		if !e.moveUp() {
			e.recall(e.entry - 1)
		}
	case down, ctrl('N'):
		if !e.moveDown() {
			e.recall(e.entry + 1)
		}
	case backspace:
		e.replace(e.previous(), e.cursor, "")
	case deleteKey, ctrl('D'):
		e.replace(e.cursor, e.next(), "")
	case ctrl('W'), alt + backspace:
		e.cut(e.wordStart(), e.cursor)
	case ctrl('U'):
		e.cut(e.lineStart(), e.cursor)
	case ctrl('K'):
		e.cut(e.cursor, max(e.lineEnd(), e.next()))
	case ctrl('Y'):
		e.insert(e.lastCut)
	case ctrl('L'):
		e.screen.clear()
	}
}

// recall puts another entry in the buffer, if there is such a one.
func (e *Editor) recall(entry int) {
	if 0 <= entry && entry < len(e.entries) {
		e.entries[e.entry], e.entry = e.text, entry
		e.set(e.entries[entry])
	}
}

// search recalls the latest entry that holds what is typed, and an earlier one at
// each Ctrl-R. It returns the key that ended it.
func (e *Editor) search() (key, error) {
	var query buffer
	began, found := e.entry, true
	for {
		if e.note = "search: " + query.text; !found {
			e.note += " (no more matches)"
		}
		k, err := e.nextKey()
		from := began
		switch {
		case err != nil:
			return k, err
		case k.name == "":
			query.insert(k.text)
		case k.name == backspace:
			query.replace(query.previous(), query.cursor, "")
		case k.name == ctrl('R'):
			from = e.entry
		case k.name == ctrl('G'), k.name == enter && !found && !strings.Contains(e.text, query.text):
			e.recall(began)
			return key{name: ctrl('G')}, nil
		default:
			return k, nil
		}
		match := from - 1
		for match >= 0 && !strings.Contains(e.entries[match], query.text) {
			match--
		}
		found = match >= 0
		e.recall(match)
	}
}

// complete adds what all the words that fit have in common, and lists them. After a space, it indents.
func (e *Editor) complete() {
	if last, _ := utf8.DecodeLastRuneInString(e.text[:e.cursor]); e.cursor == 0 || unicode.IsSpace(last) {
		e.insert("\t")
		return
	}
	start, words := e.options.Complete(e.text, e.cursor)
	if len(words) == 0 {
		return
	}
	common := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, common) {
			_, size := utf8.DecodeLastRuneInString(common)
			common = common[:len(common)-size]
		}
	}
	if len(common) >= e.cursor-start {
		e.replace(start, e.cursor, common)
	}
	if len(words) > 1 {
		width, _ := e.options.Size()
		e.note = columns(words, width-1)
	}
}
