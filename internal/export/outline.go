package export

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// deepestListed is the lowest level of heading in the table of contents.
const deepestListed = 3

var (
	headingElement = regexp.MustCompile(`(?s)<h([1-6])>(.*?)</h[1-6]>`)
	notText        = regexp.MustCompile(`(?s)<annotation.*?</annotation>|<sup id="fnref.*?</sup>|<[^>]*>`)
)

// An outline collects the headings of a report.
type outline struct {
	headings []heading
	uses     map[string]int // of each id
}

type heading struct {
	Level    int
	ID, Text string
}

// anchor gives an id to each heading in the markup, and notes it.
func (o *outline) anchor(markup string) string {
	return headingElement.ReplaceAllStringFunc(markup, func(match string) string {
		m := headingElement.FindStringSubmatch(match)
		level, text := m[1], html.UnescapeString(notText.ReplaceAllString(m[2], ""))
		h := heading{Level: int(level[0] - '0'), ID: o.newID(text), Text: text}
		o.headings = append(o.headings, h)
		return "<h" + level + ` id="` + h.ID + `">` + m[2] + "</h" + level + ">"
	})
}

// newID makes the id that GitHub would, so that a link works in both places.
func (o *outline) newID(text string) string {
	slug := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
	if slug == "" {
		slug = "section"
	}
	if o.uses == nil {
		o.uses = map[string]int{}
	}
	id := slug
	for o.uses[id] > 0 {
		id = slug + "-" + strconv.Itoa(o.uses[slug])
		o.uses[slug]++
	}
	o.uses[id]++
	return id
}

// contents returns the entries of the table of contents, with levels from 1.
func contents(headings []heading) []heading {
	top := deepestListed
	for _, h := range headings {
		top = min(top, h.Level)
	}
	var listed []heading
	for _, h := range headings {
		if h.Level <= deepestListed {
			h.Level -= top - 1
			listed = append(listed, h)
		}
	}
	return listed
}
