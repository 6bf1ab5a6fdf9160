package document

// The keys of the YAML header that describe the notebook to its readers.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	looseKey = text.LazyRegexp(`^\s*["']?(?i:(title|authors?|date|description|tags|lang))["']?\s*[:：]\s*(.*?)\s*$`)
	// headerRule also matches dashes that an editor joined into a long one.
	headerRule = text.LazyRegexp(`^\s*(?:-{2,}|\+{3}|-*[—–][—–-]*)\s*$`)
	// hashInText matches "title: BOJ #16236", in which YAML sees a comment.
	hashInText = text.LazyRegexp(`^[^"'\[{|>#][^#]*\s#\S`)
)

// A Header is what a notebook says of itself.
type Header struct {
	Title, Date, Description string
	Authors, Tags            []string
	// Lang is "" if the header names no language, or one that we do not have.
	Lang i18n.Lang
}

// A headerFault is a line of the header, counted from 0, that YAML cannot read
// or would misread.
type headerFault struct {
	line    int
	message string
}

// HasHeader reports whether the first cell is a YAML header. Unlike
// [Notebook.frontMatter], it takes one as people type it into a raw cell.
func (n *Notebook) HasHeader() bool {
	if len(n.Cells) == 0 || n.Cells[0].Kind != Raw {
		return false
	}
	lines := strings.Split(strings.TrimSpace(n.Cells[0].Source), "\n")
	return headerLength(lines) == len(lines)
}

// Header returns the keys of the YAML header, or else the title and authors
// in the notebook's metadata. What cannot be read is among the Warnings.
func (n *Notebook) Header() Header {
	h, _ := n.readHeader()
	title, _ := n.Metadata["title"].(string)
	h.Title = cmp.Or(h.Title, title)
	if authors, _ := n.Metadata["authors"].([]any); h.Authors == nil {
		for _, author := range authors {
			author, _ := author.(Metadata)
			if name, ok := author["name"].(string); ok {
				h.Authors = append(h.Authors, name)
			}
		}
	}
	return h
}

func (n *Notebook) readHeader() (h Header, faults []headerFault) {
	if !n.HasHeader() {
		return h, nil
	}
	source := strings.ReplaceAll(n.Cells[0].Source, "\u00a0", " ")
	lines := strings.Split(source, "\n")
	// asWritten takes the rest of a key's line for its value.
	asWritten := func(line int) (key, value string) {
		m := looseKey().FindStringSubmatch(lines[line])
		if m == nil || lines[line][0] == ' ' {
			return "", ""
		}
		return m[1], m[2]
	}

	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source), &root); err != nil || len(root.Content) == 0 {
		for i := range lines {
			key, value := asWritten(i)
			var alone yaml.Node
			if yaml.Unmarshal([]byte("key: "+value), &alone) == nil {
				if values, ok := texts(alone.Content[0].Content[1]); ok {
					h.set(key, values)
					continue
				}
			}
			h.set(key, []string{value})
		}
		return h, []headerFault{yamlFault(err, lines)}
	}
	for pair := range slices.Chunk(root.Content[0].Content, 2) {
		if len(pair) < 2 {
			break
		}
		line := min(pair[0].Line, len(lines)) - 1
		key, written := asWritten(line)
		values, ok := texts(pair[1])
		if key != "" && (!ok || hashInText().MatchString(written) || isText(key) && pair[1].Kind == yaml.SequenceNode) {
			values = []string{written}
			faults = append(faults, headerFault{line, "YAML does not read the header's " + key + " as text; put it in quotes"})
		}
		h.set(pair[0].Value, values)
		if strings.EqualFold(pair[0].Value, "lang") && h.Lang == "" && len(values) > 0 {
			faults = append(faults, headerFault{line, "sharkbook's own words are in en or ko, so it ignores the header's lang, " + strconv.Quote(values[0])})
		}
	}
	return h, faults
}

func yamlFault(err error, lines []string) headerFault {
	fault := headerFault{message: "it is empty"}
	if err != nil {
		fault.message = strings.TrimPrefix(err.Error(), "yaml: ")
	}
	if m := yamlError().FindStringSubmatch(fault.message); m != nil {
		line, _ := strconv.Atoi(m[1])
		fault = headerFault{min(line, len(lines)) - 1, m[2]}
	}
	// YAML often blames the line before the one at fault. A line that is bad on
	// its own is a better guess.
	if i := slices.IndexFunc(lines, func(line string) bool {
		return looseKey().MatchString(line) && yaml.Unmarshal([]byte(line), new(yaml.Node)) != nil
	}); i >= 0 {
		fault.line = i
	}
	fault.message = "the header is not valid YAML (" + fault.message + "), so it is read a line at a time; put text with a colon or brackets in quotes"
	return fault
}

// texts returns a scalar as written, a list of them, or the names in mappings
// such as {name: Ann}.
func texts(node *yaml.Node) (values []string, ok bool) {
	switch node.Kind {
	case yaml.AliasNode:
		return []string{node.Alias.Value}, node.Alias.Kind == yaml.ScalarNode
	case yaml.ScalarNode:
		if node.Tag == "!!null" {
			return nil, true
		}
		return []string{strings.Join(strings.Fields(node.Value), " ")}, true
	case yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			if node.Content[i].Value == "name" {
				return texts(node.Content[i+1])
			}
		}
		return nil, false
	}
	for _, item := range node.Content {
		more, ok := texts(item)
		if values = append(values, more...); !ok {
			return nil, false
		}
	}
	return values, true
}

func isText(key string) bool {
	return slices.Contains([]string{"title", "date", "description"}, strings.ToLower(key))
}

func (h *Header) set(key string, values []string) {
	values = slices.DeleteFunc(values, isBlank)
	switch text := strings.Join(values, ", "); strings.ToLower(key) {
	case "title":
		h.Title = text
	case "date":
		h.Date = text
	case "description":
		h.Description = text
	case "author", "authors":
		h.Authors = values
	case "tags":
		h.Tags = values
	case "lang":
		h.Lang, _ = i18n.Parse(text) // readHeader warns of any other
	}
}

// warnOfHeader adds warnings for a header that cannot be read, and for what
// looks like a header and is not one. The text is the whole file's.
func (n *Notebook) warnOfHeader(text string) {
	if len(n.Cells) == 0 || n.Program {
		return
	}
	first := n.Cells[0]
	lines := strings.Split(first.Source, "\n")
	_, faults := n.readHeader()
	if start := skipBlank(lines, 0); !n.HasHeader() && first.Kind != Code && looksLikeHeader(lines[start:]) {
		faults = append(faults, headerFault{start,
			`this is not read as a header, which opens the file (or is a raw cell) with ---, has lines such as "title: Text", and closes with ---`})
	}
	for _, f := range faults {
		w := first.ErrorAt("", f.line, f.message)
		if first.Line > 0 && n.HasHeader() {
			// The cell lacks the header's "jupyter" section, so its lines may not be the file's.
			w.Line = max(w.Line, lineOf(text, max(0, strings.Index(text, lines[f.line]))))
		}
		n.Warnings = append(n.Warnings, w)
	}
}

// looksLikeHeader reports whether the lines open with a rule, and the
// paragraph under it has one of a header's keys. Hugo's +++ counts too.
func looksLikeHeader(lines []string) bool {
	if len(lines) == 0 || !headerRule().MatchString(lines[0]) {
		return false
	}
	for _, line := range lines[skipBlank(lines, 1):] {
		if isBlank(line) || headerRule().MatchString(line) {
			break
		}
		if looseKey().MatchString(strings.Replace(line, "=", ":", 1)) {
			return true
		}
	}
	return false
}
