package textfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// A Stream reads text of any length in bounded memory. Read converts UTF-16.
// The caller splits the result into lines, and passes those that are not plain
// ASCII to [Stream.DecodeLine].
type Stream struct {
	// CP949 is whether any line so far was read as CP949.
	CP949 bool

	source  io.Reader
	decoded io.Reader // set at the first Read
}

// NewStream returns a stream that reads from r. If r is a *Stream, it returns
// r, so that whoever made it can tell afterwards whether CP949 was used.
func NewStream(r io.Reader) *Stream {
	if s, ok := r.(*Stream); ok {
		return s
	}
	return &Stream{source: r}
}

func (s *Stream) Read(p []byte) (int, error) {
	if s.decoded == nil {
		buffered := bufio.NewReader(s.source)
		s.decoded = buffered
		if head, err := buffered.Peek(2); err != nil {
			n, _ := buffered.Read(p[:min(len(p), len(head))])
			return n, err // Peek reports an error only once
		}
		head, _ := buffered.Peek(buffered.Buffered())
		if utf16 := utf16Decoder(head); utf16 != nil {
			s.decoded = utf16.Reader(buffered)
		}
	}
	return s.decoded.Read(p)
}

// DecodeLine returns a line of the stream as UTF-8. Bytes that are not text
// become U+FFFD.
func (s *Stream) DecodeLine(line []byte) string {
	if utf8.Valid(line) {
		return string(line)
	}
	if decoded, ok := fromCP949(line); ok {
		s.CP949 = true
		return string(decoded)
	}
	return string(bytes.ToValidUTF8(line, []byte("\ufffd")))
}

// headSize is the number of bytes by which UTF-16 is told.
const headSize = 4096

// utf16Decoder returns a decoder for the text that starts with head, or nil if
// it is not UTF-16. UTF-16 has a byte order mark, or else shows by the zero
// byte in each of its ASCII characters.
func utf16Decoder(head []byte) *encoding.Decoder {
	head = head[:min(len(head), headSize)]
	var zeros [2]int // at even and at odd offsets
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	marked := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	if !marked && max(zeros[0], zeros[1]) <= len(head)/8 {
		return nil
	}
	order := unicode.LittleEndian
	if zeros[0] > zeros[1] {
		order = unicode.BigEndian
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder() // a mark overrides order
}
