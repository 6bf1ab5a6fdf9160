package document

// nbformat's schema gives a type to some keys of metadata, which a header or a cell's
// options can set to anything. This file makes them valid and drops nothing: a value
// with no plain repair moves to a key that starts with invalidPrefix.

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/nbpicture"
)

const invalidPrefix = "invalid_"

// A schemaRule returns a value as the schema wants it, or false if it cannot.
type schemaRule func(value any) (any, bool)

// conform returns a copy of the metadata that keeps the rules for its keys.
func conform(m Metadata, rules map[string]schemaRule) Metadata {
	m = cloneMetadata(m)
	for key, schemaRule := range rules {
		value, present := m[key]
		if !present {
			continue
		}
		if valid, ok := schemaRule(value); ok {
			m[key] = valid
		} else {
			delete(m, key)
			m[invalidPrefix+key] = value
		}
	}
	return m
}

func is[T any](value any) (any, bool) {
	_, ok := value.(T)
	return value, ok
}

// asText also takes what YAML read as a number, such as the title 16236.
func asText(value any) (any, bool) {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value), true
	}
	return nil, false
}

func asName(value any) (any, bool) {
	text, _ := asText(value)
	name, _ := text.(string)
	return name, name != "" && !strings.ContainsAny(name, "\r\n")
}

func objectWith(rules map[string]schemaRule) schemaRule {
	return func(value any) (any, bool) {
		object, ok := value.(Metadata)
		return conform(object, rules), ok
	}
}

func validNotebookMetadata(m Metadata) Metadata {
	return conform(m, map[string]schemaRule{
		"kernelspec": objectWith(map[string]schemaRule{"name": asText, "display_name": asText}),
		"language_info": objectWith(map[string]schemaRule{
			"name": asText, "file_extension": asText, "mimetype": asText, "pygments_lexer": asText,
			"codemirror_mode": func(value any) (any, bool) {
				if object, ok := value.(Metadata); ok {
					return object, true
				}
				return asText(value)
			},
		}),
		"orig_nbformat": func(value any) (any, bool) {
			number, _ := value.(json.Number)
			n, err := number.Int64()
			return value, err == nil && n >= 1
		},
		"title": asText,
		"authors": func(value any) (any, bool) {
			if name, ok := value.(string); ok {
				return []any{Metadata{"name": name}}, true
			}
			return is[[]any](value)
		},
	})
}

// validCellMetadata returns a cell's metadata and its attachments.
func validCellMetadata(c *Cell) (m, attachments Metadata) {
	rules := map[string]schemaRule{"name": asName, "jupyter": is[Metadata]}
	switch c.Kind {
	case Raw:
		rules["format"] = asText
	case Code:
		rules["collapsed"] = is[bool]
		rules["scrolled"] = func(value any) (any, bool) { return value, value == true || value == false || value == "auto" }
		rules["execution"] = func(value any) (any, bool) {
			times, ok := value.(Metadata)
			return value, ok && allText(slices.Collect(maps.Values(times)))
		}
	}
	m = conform(c.Metadata, rules)

	if tags, ok := m["tags"].([]any); ok {
		valid, invalid, seen := []any{}, []any{}, map[string]bool{}
		for _, value := range tags {
			switch tag, _ := value.(string); {
			case tag == "" || strings.Contains(tag, ","):
				invalid = append(invalid, value)
			case !seen[tag]:
				valid, seen[tag] = append(valid, tag), true
			}
		}
		if m["tags"] = valid; len(invalid) > 0 {
			m[invalidPrefix+"tags"] = invalid
		}
	}

	attachments, invalid := Metadata{}, Metadata{}
	for name, value := range c.Attachments {
		if c.Kind != Code && isBundle(value) {
			attachments[name] = value
		} else {
			invalid[name] = value
		}
	}
	if len(invalid) > 0 {
		m[invalidPrefix+attachmentsKey] = invalid
	}
	return m, attachments
}

// isBundle reports whether a value maps media types to text, or to lines of it.
func isBundle(value any) bool {
	forms, ok := value.(Metadata)
	for mediaType, form := range forms {
		lines, isList := form.([]any)
		if !isList {
			lines = []any{form}
		}
		ok = ok && (nbpicture.IsJSON(mediaType) || allText(lines))
	}
	return ok
}

func allText(values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool { _, ok := value.(string); return !ok })
}
