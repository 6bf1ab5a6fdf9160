package textfile

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// A Stream reads text of any length in bounded memory. Read converts UTF-16.
// The caller splits the result into lines, and passes those that are not plain
// ASCII to [Stream.DecodeLine].
type Stream struct {
	// Unreadable is whether DecodeLine has met bytes that it could not read.
	Unreadable bool

	source   *bufio.Reader
	decoded  io.Reader // set at the first Read
	encoding Encoding
	detected bool // whether a line has been used to detect the encoding
}

// NewStream returns a stream that reads from r. If r is a *Stream, it returns
// r, which keeps the encoding that its maker gave it.
func NewStream(r io.Reader, e Encoding) *Stream {
	if s, ok := r.(*Stream); ok {
		return s
	}
	return &Stream{source: bufio.NewReader(r), encoding: e}
}

func (s *Stream) Read(p []byte) (int, error) {
	if s.decoded == nil {
		s.decoded = s.source
		head, err := s.source.Peek(2)
		if err != nil {
			n, _ := s.source.Read(p[:min(len(p), len(head))])
			return n, err // Peek reports an error only once
		}
		if min(head[0], head[1]) == 0 || head[0] >= 0xFE || strings.HasPrefix(s.encoding.name, "utf") {
			if s.encoding.codec == nil {
				head, _ = s.source.Peek(64) // a terminal, which would make this wait, sends no such bytes
				s.encoding = detect(string(head))
			}
			s.decoded = transform.NewReader(s.source, s.encoding.decoder())
		}
	}
	return s.decoded.Read(p)
}

// DecodeLine returns a line of the stream as UTF-8. The first line that is not
// UTF-8 decides the encoding. Bytes that cannot be read become U+FFFD.
func (s *Stream) DecodeLine(line []byte) string {
	text := string(line)
	if utf8.Valid(line) {
		return text
	}
	if s.encoding.codec == nil && !s.detected {
		s.encoding, s.detected = detect(text), true
	}
	text, _, _ = transform.String(s.encoding.decoder(), text)
	s.Unreadable = s.Unreadable || strings.ContainsRune(text, utf8.RuneError)
	return text
}
