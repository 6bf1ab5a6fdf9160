// Package textfile reads the text that users give us: notebooks, boards, test
// cases and tables. It is the only place where bytes become text.
//
// Text is UTF-8 or UTF-16. Failing those it is read as CP949, in which Korean
// Windows saves files. That is a guess, since text in other legacy encodings is
// often valid CP949 too, so callers pass [CP949Notice] on to the user.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
)

// MaxSize is the size in bytes of the largest file that [Read] accepts.
const MaxSize = 256 << 20

// CP949Notice is what to tell the user about text that was read as CP949.
const CP949Notice = "not UTF-8, so it was read as CP949 (Korean); if its text looks wrong, save it as UTF-8"

const byteOrderMark = "\ufeff"

// Text is the decoded content of a file.
type Text struct {
	Content string // UTF-8, with LF line ends and no byte order mark
	CP949   bool   // whether the file was read as CP949
}

// An Error is a fault at a place in a text file.
type Error struct {
	File    string
	Line    int // from 1, or 0 if the fault is in no one line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Read reads the named file. A fault in its content or size is an [*Error].
func Read(name string) (Text, error) {
	f, err := os.Open(name)
	if err != nil {
		return Text{}, err
	}
	defer f.Close()

	tooLarge := &Error{File: name, Message: fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20)}
	var content strings.Builder // which, unlike a []byte, becomes a string without a copy
	if info, err := f.Stat(); err == nil {
		if info.Size() > MaxSize {
			return Text{}, tooLarge
		}
		content.Grow(int(info.Size()))
	}
	if _, err := io.Copy(&content, io.LimitReader(f, MaxSize+1)); err != nil { // a pipe has no size
		return Text{}, err
	}
	if content.Len() > MaxSize {
		return Text{}, tooLarge
	}
	return decode(name, content.String())
}

// Decode is like [Read] for a file whose content is already in memory.
func Decode(name string, data []byte) (Text, error) { return decode(name, string(data)) }

func decode(name, data string) (Text, error) {
	fail := func(offset int, message string) (Text, error) {
		return Text{}, &Error{File: name, Line: strings.Count(data[:offset], "\n") + 1, Message: message}
	}
	var text Text
	if utf16 := utf16Decoder([]byte(data[:min(len(data), headSize)])); utf16 != nil {
		odd := len(data)%2 != 0
		data, _ = utf16.String(data) // bad input becomes U+FFFD, not an error
		if odd {
			return fail(len(data), "the UTF-16 text is cut short")
		}
	} else if !utf8.ValidString(data) {
		decoded, ok := fromCP949([]byte(data))
		if !ok {
			at := firstInvalid(data)
			return fail(at, fmt.Sprintf("the byte 0x%02X is not text in UTF-8, UTF-16 or CP949; save the file as UTF-8", data[at]))
		}
		data, text.CP949 = string(decoded), true
	}
	if at := strings.IndexByte(data, 0); at >= 0 {
		return fail(at, "a NUL byte: this is not a text file")
	}
	text.Content = strings.TrimLeft(data, byteOrderMark)
	if strings.Contains(text.Content, "\n") {
		text.Content = UnixLines(text.Content)
	} else {
		text.Content = strings.ReplaceAll(text.Content, "\r", "\n")
	}
	return text, nil
}

// UnixLines replaces CRLF line ends with LF.
func UnixLines(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	var unix strings.Builder
	unix.Grow(len(text))
	for line := range strings.Lines(text) {
		if content, ended := strings.CutSuffix(line, "\n"); ended {
			unix.WriteString(strings.TrimRight(content, "\r"))
			unix.WriteByte('\n')
		} else {
			unix.WriteString(line)
		}
	}
	return unix.String()
}

// fromCP949 decodes data that is not valid UTF-8. It reports false if the data
// is not CP949 either, or is UTF-8 with some damage.
func fromCP949(data []byte) ([]byte, bool) {
	// CP949 forms two-byte UTF-8 sequences by chance, so only longer ones count.
	intact, damaged := 0, 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			damaged++
		} else if utf8.RuneLen(r) >= 3 {
			intact++
		}
	}
	if intact >= damaged || bytes.HasPrefix(data, []byte(byteOrderMark)) {
		return nil, false
	}
	decoded, err := korean.EUCKR.NewDecoder().Bytes(data)
	return decoded, err == nil && !bytes.ContainsRune(decoded, utf8.RuneError)
}

// firstInvalid returns the offset of the first byte that is not UTF-8.
func firstInvalid(data string) int {
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(data[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}
