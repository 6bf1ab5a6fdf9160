package solution

import (
	"errors"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/solution/excerpt"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// ReadFile is [textfile.Read] for a program, whose comments may be in any encoding.
// Bytes that cannot be read elsewhere, as in a string, are an error.
func ReadFile(name string, e textfile.Encoding) (string, error) {
	text, err := textfile.Read(name, e)
	if fault, ok := errors.AsType[*textfile.Error](err); !ok || !fault.Undecoded {
		return text, err
	}
	data, readErr := os.ReadFile(name)
	if readErr != nil || strings.Contains(string(data), "\x00") {
		return "", err
	}
	language := ""
	if l, ok := LanguageOf(name); ok {
		language = l.Name
	}
	source := strings.ReplaceAll(textfile.UnixLines(string(data)), "\r", "\n")
	return textfile.Decode(name, excerpt.ReplaceComments(language, source, maskUnreadable), e)
}

// maskUnreadable reduces a comment that is not UTF-8 to ASCII.
func maskUnreadable(comment string) string {
	if utf8.ValidString(comment) {
		return comment
	}
	comment = strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			return '?'
		}
		return r
	}, comment)
	// In Shift JIS, GBK and Big5 a character can end in a backslash, which in C would join the next line to the comment.
	return strings.ReplaceAll(comment, `?\`, "??")
}
