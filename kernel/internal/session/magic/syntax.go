package magic

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// firstLine returns, trimmed, the first line of source that is neither blank
// nor a comment, with the text after it and the number of lines before it.
func firstLine(source string) (head, rest string, skipped int) {
	for rest = strings.TrimPrefix(source, "\ufeff"); rest != ""; skipped++ {
		head, rest, _ = strings.Cut(rest, "\n")
		if head = strings.TrimSpace(head); head != "" && !strings.HasPrefix(head, "//") {
			return head, rest, skipped
		}
	}
	return "", "", skipped
}

var wordPattern = text.LazyRegexp(`"([^"]+)"|'([^']+)'|([^\s\pZ]+)`)

// splitWords splits a magic's line at its spaces, but for those within quotes. A
// backslash is an ordinary character, as in a path on Windows.
func splitWords(line string) []string {
	return lists.Map(wordPattern().FindAllStringSubmatch(line, -1), func(m []string) string { return m[1] + m[2] + m[3] })
}

// GoStart returns the offset at which a cell's magics end, and whether what
// follows them is Go.
func GoStart(source string) (offset int, isGo bool) {
	for {
		head, rest, _ := firstLine(source[offset:])
		if !strings.HasPrefix(head, "%") {
			return offset, true
		}
		offset = len(source) - len(rest)
		if strings.Fields(head)[0] == stdinMagic {
			return offset, false
		}
	}
}
