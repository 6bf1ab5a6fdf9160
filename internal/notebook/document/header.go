package document

// A text form may open with YAML between two lines of dashes. Its "jupyter"
// section is the notebook's metadata. The rest, such as a blog's front matter,
// is kept as written in a raw cell, as Jupytext does.

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

const dashes = "---"

var (
	yamlKey   = text.LazyRegexp(`^[\pL_][\pL\d_.-]*\s*:(\s|$)`)
	yamlError = text.LazyRegexp(`line (\d+): (.*)`)
)

// headerLength returns how many lines the header takes, dashes included, or 0.
// Dashes around prose are rules, not a header.
func headerLength(lines []string) int {
	isDashes := func(line string) bool { return strings.TrimRight(line, " \t") == dashes }
	if len(lines) == 0 || !isDashes(lines[0]) {
		return 0
	}
	inner := lines[1:]
	first := slices.IndexFunc(inner, func(line string) bool { return !isBlank(line) && line[0] != '#' })
	end := slices.IndexFunc(inner, isDashes)
	if end < 0 || !yamlKey().MatchString(inner[first]) {
		return 0
	}
	return end + 2
}

// parseHeader starts a notebook from the lines that open its file, the first
// of which has the given number, and returns how many it used.
func parseHeader(lines []string, firstLine int) (*Notebook, int, error) {
	n := &Notebook{Metadata: noMetadata()}
	length := headerLength(lines)
	if length == 0 {
		if len(lines) > 1 && lines[0] == dashes && isJupyterKey(lines[1]) {
			return nil, 0, errorAt(firstLine, "the header has no closing ---")
		}
		return n, 0, nil
	}

	inner := lines[1 : length-1]
	start, end := jupyterSection(inner)
	if start < end {
		var err error
		if n.Metadata, err = parseJupyter(inner[start:end], firstLine+1+start); err != nil {
			return nil, 0, err
		}
	}
	if rest := slices.Concat(inner[:start], inner[end:]); skipBlank(rest, 0) < len(rest) {
		source := slices.Concat([]string{dashes}, rest, []string{dashes})
		n.Cells = append(n.Cells, newCell(Raw, nil, source, firstLine))
	}
	return n, length, nil
}

// noMetadata is Jupytext's note that a file had no metadata and should get none.
func noMetadata() Metadata { return Metadata{"jupytext": Metadata{"notebook_metadata_filter": "-all"}} }

func isJupyterKey(line string) bool { return strings.TrimRight(line, " \t") == "jupyter:" }

// jupyterSection returns the range of the lines under the key "jupyter".
func jupyterSection(lines []string) (start, end int) {
	if start = slices.IndexFunc(lines, isJupyterKey); start < 0 {
		return 0, 0
	}
	for end = start + 1; end < len(lines); end++ {
		if line := lines[end]; line != "" && strings.TrimSpace(string([]rune(line)[:1])) != "" {
			break
		}
	}
	return start, end
}

func parseJupyter(lines []string, firstLine int) (Metadata, error) {
	var header struct{ Jupyter Metadata }
	text := strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\u00a0", " ")
	if err := yaml.Unmarshal([]byte(text), &header); err != nil {
		if m := yamlError().FindStringSubmatch(err.Error()); m != nil {
			line, _ := strconv.Atoi(m[1])
			return nil, errorAt(firstLine+line-1, "bad YAML in the header: %s", m[2])
		}
		return nil, errorAt(firstLine, "bad YAML in the header: %v", err)
	}
	data, err := json.Marshal(header.Jupyter)
	if err != nil {
		return nil, errorAt(firstLine, "the header holds a value that a notebook's metadata cannot: %v", err)
	}
	value, _, _ := parseValue(string(data))
	metadata, _ := value.(Metadata)
	return metadata, nil
}

// encodeHeader returns the lines of the header, if one is needed, and the
// cells that it leaves to be written.
func encodeHeader(n *Notebook, form Form) (lines []string, cells []*Cell, err error) {
	cells = n.Cells
	if front := n.frontMatter(); front != nil {
		source := strings.Split(front.Source, "\n")
		lines, cells = source[1:len(source)-1], cells[1:]
	}
	metadata := maps.Clone(n.Metadata)
	if reflect.DeepEqual(metadata["language_info"], languageInfo()) {
		delete(metadata, "language_info") // writing an .ipynb adds it again
	}
	if metadata = retarget(metadata, form); !needsHeader(metadata) {
		metadata = nil
	}
	if form == Script && needsFormatNote(cells) && !namesFormat(metadata) {
		if metadata == nil {
			metadata = noMetadata()
		}
		metadata = withFormatNote(metadata)
	}
	if metadata != nil {
		var b strings.Builder
		encoder := yaml.NewEncoder(&b)
		encoder.SetIndent(2)
		if err := encoder.Encode(forYAML(Metadata{"jupyter": metadata})); err != nil {
			return nil, nil, fmt.Errorf("writing the header: %w", err)
		}
		lines = append(lines, fileLines(b.String())...)
	}
	if len(lines) == 0 {
		return nil, cells, nil
	}
	return slices.Concat([]string{dashes}, lines, []string{dashes}), cells, nil
}

// frontMatter returns the raw cell that holds the YAML header's own keys, such
// as a title, or nil.
func (n *Notebook) frontMatter() *Cell {
	if len(n.Cells) == 0 {
		return nil
	}
	c := n.Cells[0]
	if c.Kind != Raw || len(cellOptions(c)) > 0 {
		return nil
	}
	lines := strings.Split(c.Source, "\n")
	if headerLength(lines) != len(lines) || lines[0] != dashes || lines[len(lines)-1] != dashes || slices.ContainsFunc(lines, isJupyterKey) {
		return nil
	}
	return c
}

// needsHeader reports whether the metadata says more than a file with no
// header would.
func needsHeader(m Metadata) bool {
	jupytext, _ := m["jupytext"].(Metadata)
	if jupytext["notebook_metadata_filter"] != "-all" {
		return len(m) > 0
	}
	for key, value := range m {
		kernel, _ := value.(Metadata)
		ours := key == "kernelspec" && kernel["name"] == kernelName
		if !ours && key != "jupytext" && key != "language_info" {
			return true
		}
	}
	return false
}

// retarget makes Jupytext's note of the file's form, if there is one, true of
// the form being written. Jupytext trusts that note over the content.
func retarget(m Metadata, form Form) Metadata {
	jupytext, _ := m["jupytext"].(Metadata)
	note, ok := jupytext[formatKey].(Metadata)
	if !ok {
		return m
	}
	m, jupytext, note = maps.Clone(m), maps.Clone(jupytext), maps.Clone(note)
	m["jupytext"], jupytext[formatKey] = jupytext, note
	note["extension"], note["format_name"], note["format_version"] = string(form), "markdown", "1.3"
	if form == Script {
		note["format_name"] = "percent"
	}
	return m
}

// forYAML returns a JSON value whose numbers YAML will write as numbers.
func forYAML(value any) any {
	switch v := value.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: v.String()}
	case []any:
		return lists.Map(v, forYAML)
	case Metadata:
		object := Metadata{}
		for key := range v {
			object[key] = forYAML(v[key])
		}
		return object
	}
	return value
}
