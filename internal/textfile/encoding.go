package textfile

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Encoding says how to read text that is not UTF-8. The zero value has it detected.
type Encoding struct {
	name  string
	codec encoding.Encoding
}

// ParseEncoding returns the encoding with an IANA name, or a usual one such as cp949.
func ParseEncoding(name string) (Encoding, error) {
	// The decoder of EUC-KR reads all of CP949, and that of Shift JIS all of CP932.
	iana := strings.NewReplacer("cp949", "euc-kr", "ms949", "euc-kr", "windows-949", "euc-kr", "cp932", "shift_jis",
		"shift-jis", "shift_jis", "cp125", "windows-125", "latin-", "latin", "utf8", "utf-8", "-sig", "")
	if codec := codecNamed(iana.Replace(strings.ToLower(name))); codec != nil {
		return Encoding{strings.ToLower(name), codec}, nil
	}
	return Encoding{}, fmt.Errorf("unknown encoding %q; some names are cp949, gbk, big5, shift_jis, windows-1252 and utf-16le", name)
}

// decoder reads e, or UTF-8 if that is zero, unless a byte order mark says otherwise.
// Bad input becomes U+FFFD, not an error.
func (e Encoding) decoder() transform.Transformer {
	return unicode.BOMOverride(cmp.Or(e.codec, unicode.UTF8).NewDecoder())
}

// detect returns the encoding of data, or the zero value if the library is not sure.
// Its choice is between UTF-16 and CP949: given all the encodings that it knows, as by
// chardet.Detect, it takes some short lists of Korean names for Chinese.
func detect(data string) (e Encoding) {
	utf16 := probe.NewUTF1632Probe()
	utf16.ExpectedRatio = 0.25 // of ASCII characters
	detector := probe.NewCharSetGroupProbe(consts.AllLangFilter, []probe.Probe{utf16, probe.NewCP949Probe()})
	if detector.Feed(sample(data)); detector.GetConfidence() > 0.15 {
		e, _ = ParseEncoding(detector.CharSetName())
	}
	return e
}

// sample returns what the library is shown of data: the start of UTF-16, or else
// the words that are not ASCII. It gets each once, since a value that a table
// repeats is no more evidence.
func sample(data string) []byte {
	const size = 4 << 10
	if head := []byte(data[:min(len(data)&^1, size)]); bytes.IndexByte(head, 0) >= 0 {
		return head
	}
	var words []byte
	for word := range strings.FieldsFuncSeq(data, func(r rune) bool { return r < '@' }) {
		word = word[:min(len(word), size)]
		if strings.ContainsFunc(word, func(r rune) bool { return r > '~' }) && !bytes.Contains(words, []byte(word)) {
			if words = append(append(words, word...), ' '); len(words) > size {
				break
			}
		}
	}
	return words
}
