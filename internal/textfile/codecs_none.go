//go:build sharkbook_without_encodings

package textfile

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// codecNamed knows only UTF-8 in this build, which is for a page whose files are all in that.
func codecNamed(name string) encoding.Encoding {
	if name == "utf-8" {
		return unicode.UTF8
	}
	return nil
}
