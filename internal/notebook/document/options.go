package document

// The text forms write a cell's metadata on the line that opens it:
//
//	[TITLE] key=JSON key=JSON ...
//	[TITLE] {JSON object}

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// attachmentsKey is the option that carries a cell's attachments.
const attachmentsKey = "attachments"

var (
	optionKey   = text.LazyRegexp(`^[\w.@/-]+`)
	optionStart = text.LazyRegexp(`(^|\s)([\w.@/-]+\s*=|\{)`)
	plainTitle  = text.LazyRegexp(`^[^\s%.={}\[\]]([^={}\[\]\r\n]*[^\s={}\[\]])?$`)
)

// newCell makes a cell from its lines and its options.
func newCell(kind Kind, options Metadata, source []string, line int) *Cell {
	c := &Cell{Kind: kind, Metadata: options, Source: strings.Join(source, "\n"), Line: line}
	if attachments, ok := options[attachmentsKey].(Metadata); ok && kind != Code {
		c.Attachments = attachments
		delete(options, attachmentsKey)
	}
	return c
}

// parseTitled reads options that may follow a title.
func parseTitled(text string) (Metadata, error) {
	title, options := text, Metadata{}
	if at := optionStart().FindStringIndex(text); at != nil {
		parsed, err := parseOptions(text[at[0]:])
		switch {
		case err == nil:
			title, options = text[:at[0]], parsed
		case strings.Contains(text, "tags"):
			// Anything else may be a title with an equals sign, but to take
			// tags for one would change the run in silence.
			return nil, err
		}
	}
	if title = strings.TrimSpace(title); title != "" {
		options["title"] = title
	}
	return options, nil
}

func parseOptions(text string) (Metadata, error) {
	options := Metadata{}
	text = strings.TrimSpace(plainSpaces(text))
	if strings.HasPrefix(text, "{") {
		value, rest, err := parseValue(text)
		if err != nil || !isBlank(rest) {
			return nil, fmt.Errorf("the cell's options are not a JSON object: %s", text)
		}
		options, text = value.(Metadata), ""
	}
	for text != "" {
		key := optionKey().FindString(text)
		if key == "" {
			return nil, fmt.Errorf(`expected a cell option such as tags=["parameters"], found %s`, text)
		}
		text = strings.TrimSpace(text[len(key):])
		options[key] = nil
		if value, ok := strings.CutPrefix(text, "="); ok {
			var err error
			if options[key], text, err = parseValue(strings.TrimSpace(value)); err != nil {
				return nil, fmt.Errorf(`the value of the cell option %s is not JSON, as in tags=["parameters"]`, key)
			}
			text = strings.TrimSpace(text)
		}
	}
	return options, checkTags(options)
}

// parseValue reads the JSON value that text starts with. Like Jupytext it
// takes Python's single quotes, and it takes a bare word for a string.
func parseValue(text string) (value any, rest string, err error) {
	if text == "" || text[0] == '=' {
		return nil, "", errors.New("no value")
	}
	if !strings.ContainsAny(text[:1], `[{"'`) {
		word, rest, _ := strings.Cut(text, " ")
		if !json.Valid([]byte(word)) {
			return word, rest, nil
		}
	}
	for _, attempt := range []string{text, strings.ReplaceAll(text, "'", `"`)} {
		decoder := json.NewDecoder(strings.NewReader(attempt))
		decoder.UseNumber()
		if err = decoder.Decode(&value); err == nil {
			return value, text[decoder.InputOffset():], nil
		}
	}
	return nil, "", err
}

func checkTags(m Metadata) error {
	value, present := m["tags"]
	if tags, ok := value.([]any); present && (!ok || !allText(tags)) {
		return errors.New(`tags must be a list of strings, as in tags=["parameters"]`)
	}
	return nil
}

// cellOptions returns what the line that opens a cell must carry.
func cellOptions(c *Cell) Metadata {
	options := cloneMetadata(c.Metadata)
	if len(c.Attachments) > 0 {
		options[attachmentsKey] = c.Attachments
	}
	return options
}

// takeTitle removes and returns a title that can stand before the options.
func takeTitle(options Metadata) string {
	title, _ := options["title"].(string)
	if !plainTitle().MatchString(title) || title != strings.TrimSpace(title) {
		return ""
	}
	delete(options, "title")
	return title
}

func formatOptions(options Metadata) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if key == "" || optionKey().FindString(key) != key {
			return formatValue(options)
		}
		pairs = append(pairs, key+"="+formatValue(options[key]))
	}
	return strings.Join(pairs, " ")
}

// formatValue writes JSON on one line, spaced as Jupytext spaces it, and with
// nothing that would end a fence's or a comment's opening line.
func formatValue(value any) string {
	data, _ := marshal(value) // it was decoded from JSON
	var spaced bytes.Buffer
	_ = json.Indent(&spaced, data, "", "")
	return strings.NewReplacer(",\n", ", ", "\n", "", "`", `\u0060`, "-->", `--\u003e`).Replace(spaced.String())
}

// marshal is json.Marshal without the escapes meant for HTML.
func marshal(value any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return b.Bytes(), err
}

// joinWords joins the words that are not empty.
func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " ")
}
