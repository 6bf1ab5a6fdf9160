package export

import (
	"cmp"
	"html"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

const deadLink = "the link to %s reaches no heading"

// deepestListed is the lowest level of heading in the table of contents.
const deepestListed = 3

var (
	headingElement = text.LazyRegexp(`(?s)<h([1-6])(\s[^<>]*)?>(.*?)</h[1-6]>`)
	notText        = text.LazyRegexp(`(?s)<annotation.*?</annotation>|<sup id="fnref.*?</sup>|<[^>]*>`)
	formulaElement = text.LazyRegexp(`(?s)<math [^>]*alttext="([^"]*)".*?</math>`)
	idAttribute    = text.LazyRegexp(`(?i)\s(?:id|name)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>&]+)`)
)

// An outline collects the headings of a report, and whatever else a link can reach.
type outline struct {
	headings []heading
	uses     map[string]int    // of each id
	targets  map[string]string // from what a link may say after "#" to the id that it means
}

func newOutline() *outline { return &outline{uses: map[string]int{}, targets: map[string]string{}} }

type heading struct {
	Level    int
	ID, Text string
}

// anchor gives an id to each heading in the markup, and notes it.
func (o *outline) anchor(markup string) string {
	o.noteIDs(markup)
	return headingElement().ReplaceAllStringFunc(markup, func(match string) string {
		m := headingElement().FindStringSubmatch(match)
		level, attributes, content := m[1], m[2], m[3]
		if idAttribute().MatchString(attributes) {
			return match
		}
		text := html.UnescapeString(notText().ReplaceAllString(content, ""))
		// Other sites make an id from a formula's TeX, and not from how it is drawn.
		typed := html.UnescapeString(notText().ReplaceAllString(formulaElement().ReplaceAllString(content, "$1"), ""))
		h := heading{Level: int(level[0] - '0'), ID: o.newID(typed), Text: text}
		o.headings = append(o.headings, h)
		o.targets[h.ID] = h.ID
		// A link may also use Jupyter's id, which has hyphens for spaces, or the text as drawn.
		for _, id := range []string{strings.ReplaceAll(typed, " ", "-"), slugOf(text)} {
			if o.targets[id] == "" {
				o.targets[id] = h.ID
			}
		}
		return "<h" + level + ` id="` + h.ID + `"` + attributes + ">" + content + "</h" + level + ">"
	})
}

// noteIDs notes the ids that the markup gives its own elements.
func (o *outline) noteIDs(markup string) { o.note(idsIn(markup)) }

func (o *outline) note(ids []string) {
	for _, id := range ids {
		o.targets[id] = id
	}
}

func idsIn(markup string) (ids []string) {
	// An embedded file can be megabytes long, and a regular expression is slow.
	for i, stretch := range strings.Split(markup, ";base64,") {
		if i > 0 {
			stretch = stretch[max(0, strings.IndexAny(stretch, "\"'> \t\r\n")):]
		}
		for _, m := range idAttribute().FindAllStringSubmatch(stretch, -1) {
			ids = append(ids, html.UnescapeString(strings.Trim(m[1], `"'`)))
		}
	}
	return ids
}

// resolve returns the address of what a link such as "#Rules" reaches, or false.
func (o *outline) resolve(address string) (string, bool) {
	name := unescape(address[1:])
	switch id, ok := o.targets[name]; {
	case ok && id != name:
		return "#" + id, true
	case ok || name == "" || strings.EqualFold(name, "top"): // browsers take the last two for the top of the page
		return address, true
	}
	return address, false
}

// mendLinks points the links that are spelled as in Jupyter at our headings.
func (o *outline) mendLinks(markup string) string {
	var mended strings.Builder
	written := 0
	for at := 0; ; {
		i := strings.IndexByte(markup[at:], '#')
		if i < 0 {
			break
		}
		if at += i + 1; !endsInHref(markup[:at-1]) {
			continue
		}
		length := strings.IndexByte(markup[at:], markup[at-2])
		if length < 0 {
			continue
		}
		address := html.UnescapeString(markup[at-1 : at+length])
		if resolved, _ := o.resolve(address); resolved != address {
			mended.WriteString(markup[written:at-2] + `"` + html.EscapeString(resolved) + `"`)
			written = at + length + 1
		}
		at += length + 1
	}
	if written == 0 {
		return markup
	}
	return mended.String() + markup[written:]
}

// endsInHref reports whether the markup ends with the quote that opens an href attribute's value.
func endsInHref(markup string) bool {
	const space = " \t\r\n\f"
	if !strings.HasSuffix(markup, `"`) && !strings.HasSuffix(markup, "'") {
		return false
	}
	name, assigned := strings.CutSuffix(strings.TrimRight(markup[:len(markup)-1], space), "=")
	name = strings.TrimRight(name, space)
	start := len(name) - len("href")
	return assigned && start > 0 && strings.EqualFold(name[start:], "href") && strings.Contains(space, name[start-1:start])
}

func slugOf(text string) string {
	slug := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
	return cmp.Or(slug, "section")
}

// newID makes the id that GitHub would, so that a link works in both places.
func (o *outline) newID(text string) string {
	slug := slugOf(text)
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
