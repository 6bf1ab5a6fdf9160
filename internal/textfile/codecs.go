//go:build !sharkbook_without_encodings

package textfile

import (
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
)

// codecNamed returns the encoding with an IANA name, or nil.
func codecNamed(name string) encoding.Encoding {
	codec, _ := lookup.LookupEncoding(name)
	return codec
}
