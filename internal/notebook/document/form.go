package document

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// A Form is a file format for notebooks, named by its usual extension.
type Form string

// The forms of a notebook.
const (
	Markdown Form = ".md"
	Script   Form = ".go"
	IPYNB    Form = ".ipynb"
)

// FormOf tells a notebook's form from the name of its file.
func FormOf(name string) (Form, error) {
	switch ext := Form(strings.ToLower(filepath.Ext(name))); ext {
	case Markdown, Script, IPYNB:
		return ext, nil
	case ".markdown":
		return Markdown, nil
	}
	return "", fmt.Errorf("%s: a notebook's name ends in .md, .go or .ipynb", name)
}

// ReadFile reads the notebook in the named file. A fault in its content is an
// [*Error].
func ReadFile(name string, encoding textfile.Encoding) (*Notebook, error) {
	text, err := textfile.Read(name, encoding)
	if err != nil {
		return nil, err
	}
	return parseFile(name, text)
}

// Parse is like [ReadFile] for a file whose content is already in memory.
func Parse(name string, data []byte) (*Notebook, error) {
	text, err := textfile.Decode(name, string(data), textfile.Encoding{})
	if err != nil {
		return nil, err
	}
	return parseFile(name, text)
}

func parseFile(name, text string) (*Notebook, error) {
	form, err := FormOf(name)
	if err != nil {
		return nil, err
	}
	return ParseForm(name, form, text)
}

// ParseForm is like [Parse] for decoded text, whose name need not tell its form.
func ParseForm(name string, form Form, text string) (*Notebook, error) {
	n, err := parse(form, text)
	if err != nil {
		if e, ok := errors.AsType[*Error](err); ok {
			e.File = name
		}
		return nil, err
	}
	n.warnOfHeader(text)
	for _, w := range n.Warnings {
		w.File = name
	}
	return n, nil
}

func parse(form Form, text string) (*Notebook, error) {
	switch form {
	case Markdown:
		return parseMarkdown(fileLines(text))
	case Script:
		return parseScript(fileLines(text))
	default:
		return parseIPYNB(text)
	}
}

// Encode writes a notebook in the given form, as UTF-8.
func Encode(n *Notebook, form Form) ([]byte, error) {
	if form == IPYNB {
		return encodeIPYNB(n)
	}
	lines, cells, err := encodeHeader(n, form)
	if err != nil {
		return nil, err
	}
	var body []string
	if form == Markdown {
		body = encodeMarkdown(cells, len(lines) == 0)
	} else {
		lines, body = commentLines(lines), encodeScript(cells, needsFormatNote(cells) || needsHeader(n.Metadata) && namesFormat(n.Metadata))
	}
	if len(lines) > 0 && len(body) > 0 {
		lines = append(lines, "")
	}
	data := []byte(strings.Join(append(append(lines, body...), ""), "\n"))
	return data, checkReadsBack(n, form, data)
}

// checkReadsBack guards against the few cells that a text form cannot hold,
// such as one that leaves a raw string open across the next marker.
func checkReadsBack(n *Notebook, form Form, data []byte) error {
	back, err := Parse("notebook"+string(form), data)
	if err != nil {
		var message string
		if e, ok := errors.AsType[*Error](err); ok {
			message = e.Message
		}
		return fmt.Errorf("a %s file cannot hold this notebook: %s", form, message)
	}
	for i, c := range n.Cells {
		if i >= len(back.Cells) || !sameCell(c, back.Cells[i]) {
			first, _, _ := strings.Cut(c.Source, "\n")
			return fmt.Errorf("a %s file cannot hold the %s cell that starts %.40q unchanged", form, c.Kind, first)
		}
	}
	return nil
}

func sameCell(a, b *Cell) bool {
	same := func(a, b Metadata) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }
	return a.Kind == b.Kind && a.Source == b.Source && same(a.Metadata, b.Metadata) && same(a.Attachments, b.Attachments)
}

// fileLines splits a file into lines, without their ends.
func fileLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// skipBlank returns the index of the first line from i on that is not blank.
func skipBlank(lines []string, i int) int {
	for i < len(lines) && isBlank(lines[i]) {
		i++
	}
	return i
}

// lineOf returns the number of the line that holds the byte at an offset.
func lineOf(text string, offset int) int {
	return strings.Count(text[:min(offset, len(text))], "\n") + 1
}
