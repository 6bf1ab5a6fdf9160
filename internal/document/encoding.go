package document

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
)

const bom = "\ufeff"

var lineEnd = regexp.MustCompile("\r+\n")

// decode turns a file saved as UTF-8, UTF-16 or CP949 into text with Unix
// line ends.
func decode(data []byte) (string, error) {
	text, err := toUTF8(data)
	if err != nil {
		return "", err
	}
	if i := strings.IndexByte(text, 0); i >= 0 {
		return "", errorAt(lineOf(text, i), "a NUL byte: this is not a text file")
	}
	text = strings.TrimLeft(text, bom)
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n"), nil
	}
	return unixLines(text), nil
}

func unixLines(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnd.ReplaceAllString(text, "\n")
}

func toUTF8(data []byte) (string, error) {
	if order, ok := utf16Order(data); ok {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return "", errorAt(bytes.Count(decoded, []byte("\n"))+1, "the UTF-16 text is cut short")
		}
		return string(decoded), nil
	}
	if utf8.Valid(data) {
		return string(data), nil
	}

	firstBad, mostlyUTF8 := surveyUTF8(data)
	if !mostlyUTF8 {
		decoded, err := korean.EUCKR.NewDecoder().Bytes(data)
		if err == nil && !bytes.ContainsRune(decoded, utf8.RuneError) {
			return string(decoded), nil
		}
	}
	return "", errorAt(lineOf(string(data), firstBad),
		"the byte 0x%02X is not text in UTF-8, UTF-16 or CP949; save the file as UTF-8", data[firstBad])
}

// utf16Order recognises UTF-16 by its byte order mark, or by the zero that
// every ASCII character has there. No other text has a zero byte.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	if len(data) < 2 {
		return unicode.LittleEndian, false
	}
	switch binary.BigEndian.Uint16(data) {
	case 0xFFFE:
		return unicode.LittleEndian, true
	case 0xFEFF:
		return unicode.BigEndian, true
	}
	var zeros [2]int
	head := data[:min(len(data), 4096)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return unicode.BigEndian, zeros[0] > len(head)/8
	}
	return unicode.LittleEndian, zeros[1] > len(head)/8
}

// surveyUTF8 finds the first byte that is not UTF-8, and tells a damaged UTF-8
// file, which must not be read as CP949, from one in another encoding. Only
// long sequences count, since CP949 forms short ones by chance.
func surveyUTF8(data []byte) (firstBad int, mostlyUTF8 bool) {
	good, bad := 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case size >= 3:
			good++
		case r == utf8.RuneError:
			if bad == 0 {
				firstBad = i
			}
			bad++
		}
		i += size
	}
	return firstBad, good >= bad || bytes.HasPrefix(data, []byte(bom))
}

// lineOf returns the number of the line that holds the byte at an offset.
func lineOf(text string, offset int) int {
	return strings.Count(text[:min(offset, len(text))], "\n") + 1
}
