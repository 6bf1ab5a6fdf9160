package textfile

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/lookup"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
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
	if codec, _ := lookup.LookupEncoding(iana.Replace(strings.ToLower(name))); codec != nil {
		return Encoding{strings.ToLower(name), codec}, nil
	}
	return Encoding{}, fmt.Errorf("unknown encoding %q; some names are cp949, gbk, big5, shift_jis, windows-1252 and utf-16le", name)
}

func (e Encoding) isUnicode() bool { return strings.HasPrefix(e.name, "utf") }

// detect returns the encoding of data, or the zero value if the library is not sure.
//
// Only its answers of Unicode and Korean count. It takes small tables of Korean
// names for Chinese, and English with curly apostrophes for Japanese, at any
// confidence. So those two models are also asked alone, for their weaker answers.
func detect(data string) Encoding {
	evidence := sample(data)
	found, wide, korean := chardet.Detect(evidence), probe.NewUTF1632Probe(), probe.NewCP949Probe()
	wide.ExpectedRatio = 0.25 // of ASCII characters, in UTF-16 with no byte order mark
	wide.Feed(evidence)
	korean.Feed(evidence)
	var name string
	switch k := korean.GetConfidence(); {
	case strings.HasPrefix(found.Charset, "UTF-"):
		name = found.Charset
	case wide.GetConfidence() > 0:
		name = wide.CharSetName()
	case k > 0.15 && (found.Confidence < 0.99 || k >= found.Confidence):
		name = "cp949"
	}
	e, _ := ParseEncoding(name)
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
