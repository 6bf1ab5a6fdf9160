package document

// nbformat 4. Fields are declared in alphabetical order and indented by one
// space, as Jupyter writes them, so that saving a file there changes little.

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

const kernelName = "sharkbook"

var validID = text.LazyRegexp(`^[\w-]+$`)

type jsonNotebook struct {
	Cells    []jsonCell `json:"cells"`
	Metadata Metadata   `json:"metadata"`
	Major    int        `json:"nbformat"`
	Minor    int        `json:"nbformat_minor"`
}

type jsonCell struct {
	Attachments Metadata       `json:"attachments,omitempty"`
	Kind        Kind           `json:"cell_type"`
	Count       executionCount `json:"execution_count,omitzero"`
	ID          string         `json:"id"`
	Metadata    Metadata       `json:"metadata"`
	Outputs     []jsonOutput   `json:"outputs,omitzero"`
	Source      multiline      `json:"source"`
}

// An executionCount is absent where it does not apply, and null before a run.
type executionCount struct {
	applies bool
	n       int
}

func (c executionCount) MarshalJSON() ([]byte, error) {
	if c.n <= 0 {
		return []byte("null"), nil
	}
	return json.Marshal(c.n)
}

func (c *executionCount) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &c.n) }

// A multiline is text, stored as a string or as a list of lines.
type multiline string

func (m multiline) MarshalJSON() ([]byte, error) {
	return marshal(slices.AppendSeq([]string{}, strings.Lines(string(m))))
}

func (m *multiline) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*string)(m))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

func parseIPYNB(text string) (*Notebook, error) {
	// Cells are decoded one by one, so that an error can say which is at fault.
	var file struct {
		Cells    []json.RawMessage `json:"cells"`
		Metadata Metadata          `json:"metadata"`
		Major    int               `json:"nbformat"`
	}
	if err := unmarshal(text, &file); err != nil {
		return nil, placeJSONError(text, err)
	}
	switch {
	case file.Major != 0 && file.Major != 4:
		return nil, errorAt(0, "this is nbformat %d, not 4; convert it with 'jupyter nbconvert --to notebook'", file.Major)
	case file.Cells == nil:
		return nil, errorAt(0, `not a notebook: it has no list of "cells"`)
	}

	n := &Notebook{Metadata: file.Metadata, fromIPYNB: true}
	for i, raw := range file.Cells {
		cell, err := parseJSONCell(string(raw))
		if err != nil {
			return nil, errorAt(lineOf(text, strings.Index(text, string(raw))), "cell %d: %s", i+1, describeJSONError(err))
		}
		n.Cells = append(n.Cells, cell)
	}
	loadValues(n.Cells)
	return n, nil
}

func parseJSONCell(text string) (*Cell, error) {
	var c jsonCell
	if err := unmarshal(text, &c); err != nil {
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field == "" {
			e.Field = faultyMember(text)
		}
		return nil, err
	}
	if c.Kind != Code && c.Kind != Prose && c.Kind != Raw {
		return nil, fmt.Errorf("cell_type is %q, not code, markdown or raw", c.Kind)
	}
	cell := &Cell{
		Kind: c.Kind, Source: textfile.UnixLines(string(c.Source)), Metadata: c.Metadata,
		Attachments: c.Attachments, ID: c.ID, Count: c.Count.n,
	}
	for i, o := range c.Outputs {
		output, err := o.decode()
		if err != nil {
			return nil, fmt.Errorf("output %d: %w", i+1, err)
		}
		cell.Outputs = append(cell.Outputs, output)
	}
	return cell, checkTags(c.Metadata)
}

// faultyMember names a member of a cell that does not decode, or returns "".
// Since Go 1.27, package json does not say where an UnmarshalJSON method failed.
func faultyMember(cell string) string {
	var members map[string]json.RawMessage
	_ = json.Unmarshal([]byte(cell), &members) // What is not an object has none.
	for _, name := range slices.Sorted(maps.Keys(members)) {
		alone, _ := json.Marshal(map[string]json.RawMessage{name: members[name]})
		if json.Unmarshal(alone, new(jsonCell)) != nil {
			return name
		}
	}
	return ""
}

// unmarshal is json.Unmarshal with numbers kept exact.
func unmarshal(text string, into any) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if rest := strings.TrimLeft(text[decoder.InputOffset():], " \t\r\n"); rest != "" {
		return errorAt(lineOf(text, len(text)-len(rest)), "text follows the end of the notebook")
	}
	return nil
}

func placeJSONError(text string, err error) error {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(lineOf(text, max(int(e.Offset)-1, 0)), "bad JSON: %v", e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errorAt(lineOf(text, int(e.Offset)), "not a notebook: %s", describeJSONError(e))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errorAt(lineOf(text, len(text)), "bad JSON: the file ends too soon")
	}
	return err
}

func describeJSONError(err error) string {
	e, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err.Error()
	case e.Field == "":
		return fmt.Sprintf("found a JSON %s where an object belongs", e.Value)
	default:
		return fmt.Sprintf("%q cannot be a JSON %s", e.Field, e.Value)
	}
}

func encodeIPYNB(n *Notebook) ([]byte, error) {
	file := jsonNotebook{Cells: []jsonCell{}, Metadata: withKernel(n), Major: 4, Minor: 5}
	ids := cellIDs(n.Cells)
	prints := sync.OnceValue(func() []string { return fingerprints(n.Cells) })
	for i, c := range n.Cells {
		cell := jsonCell{Kind: c.Kind, ID: ids[i], Source: multiline(c.Source)}
		if cell.Metadata, cell.Attachments = validCellMetadata(c); len(c.Values) > 0 {
			cell.Metadata[valuesKey] = savedValues{prints()[i], c.Values}
		}
		if c.Kind == Code {
			cell.Count = executionCount{true, c.Count}
			cell.Outputs = lists.Map(flatten(c.Outputs), func(o Output) jsonOutput { return encodeOutput(o, c.Count) })
		}
		file.Cells = append(file.Cells, cell)
	}
	data, err := marshal(file)
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, data, "", " ")
	return indented.Bytes(), err
}

// withKernel returns the notebook's metadata, naming our kernel unless it
// names another, so that Jupyter opens the file without asking.
func withKernel(n *Notebook) Metadata {
	m, language := validNotebookMetadata(n.Metadata), n.Language()
	ours := Metadata{"display_name": "Go (sharkbook)", "language": "go", "name": kernelName}
	kernel, hasKernel := m["kernelspec"].(Metadata)
	switch name := cmp.Or(kernel["name"], any(kernelName)); {
	case language == "go" && name == kernelName && kernel["display_name"] == nil:
		maps.Copy(ours, kernel)
		m["kernelspec"] = ours
	case hasKernel:
		if kernel["name"] == nil && language != "go" {
			name = language
		}
		kernel["name"], kernel["display_name"] = name, cmp.Or(kernel["display_name"], name)
	}
	if info, ok := m["language_info"].(Metadata); ok {
		info["name"] = cmp.Or(info["name"], any(language))
	} else if language == "go" && !n.fromIPYNB {
		m["language_info"] = languageInfo()
	}
	return m
}

// languageInfo is what viewers need to highlight cells as Go.
func languageInfo() Metadata {
	return Metadata{"codemirror_mode": "go", "file_extension": ".go", "mimetype": "text/x-go", "name": "go", "pygments_lexer": "go"}
}

// cellIDs keeps each cell's id if it has a good one, and otherwise derives one
// from its source, so that the same notebook always gives the same file.
func cellIDs(cells []*Cell) []string {
	ids, taken := make([]string, len(cells)), map[string]bool{}
	for i, c := range cells {
		if validID().MatchString(c.ID) && len(c.ID) <= 64 && !taken[c.ID] {
			ids[i], taken[c.ID] = c.ID, true
		}
	}
	tries := map[string]int{}
	for i, c := range cells {
		for ids[i] == "" {
			tries[c.Source]++
			sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", tries[c.Source], c.Source))
			if id := fmt.Sprintf("%x", sum[:4]); !taken[id] {
				ids[i], taken[id] = id, true
			}
		}
	}
	return ids
}

// cloneMetadata is [maps.Clone], but its result is never nil.
func cloneMetadata(m Metadata) Metadata { return maps.Collect(maps.All(m)) }
