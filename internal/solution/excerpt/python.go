package excerpt

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	pythonLiteral = text.LazyRegexp(`#.*|(?s:"""(?:\\.|[^\\])*?""")|(?s:'{3}(?:\\.|[^\\])*?'{3})|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'`)
	pythonHeader  = text.LazyRegexp(`^(?:async\s+)?(?:def|class)\s+([\pL\pN_]+)`)
)

// pythonDefinitions lists the functions and classes, at any depth.
func pythonDefinitions(source string) (all []definition) {
	// A string becomes one long bracket, so that its lines continue the statement.
	code := pythonLiteral().ReplaceAllStringFunc(source, func(match string) string {
		if match[0] == '#' {
			return fill(match, ' ')
		}
		return "(" + fill(match[1:len(match)-1], ' ') + ")"
	})
	type block struct{ index, indent int }
	var open []block
	offset, depth, continued, decorated := 0, 0, false, -1
	for line := range strings.Lines(code) {
		start, text := offset, strings.TrimSpace(line)
		if offset += len(line); text == "" {
			continue
		}
		if indent := strings.Index(line, text); depth <= 0 && !continued {
			open = slices.DeleteFunc(open, func(b block) bool { return b.indent >= indent })
			if decorated < 0 {
				decorated = start + indent
			}
			if match := pythonHeader().FindStringSubmatch(text); match != nil {
				d := definition{name: match[1], start: decorated}
				if len(open) > 0 {
					d.name = all[open[len(open)-1].index].name + "." + d.name
				}
				all, open = append(all, d), append(open, block{len(all), indent})
			}
			if text[0] != '@' {
				decorated = -1
			}
		}
		for _, b := range open {
			all[b.index].end = start + len(strings.TrimRightFunc(line, unicode.IsSpace))
		}
		continued = strings.HasSuffix(text, `\`)
		for _, r := range text {
			depth += nesting(r)
		}
	}
	return all
}

func nesting(r rune) int {
	switch r {
	case '(', '[', '{':
		return +1
	case ')', ']', '}':
		return -1
	}
	return 0
}
