// Package textfile reads the text that users give us: notebooks, boards, test
// cases and tables. It is the only place where bytes become text.
//
// Text comes out as UTF-8, with LF line ends and no byte order mark. A file that
// is not UTF-8 is read in the [Encoding] that the user named, or else in the one
// that a library detects. Where that is not sure, the file is refused.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest file that [Read] accepts.
const MaxSize = 256 << 20

// An Error is a fault at a place in a text file.
type Error struct {
	File    string
	Line    int // from 1, or 0 if the fault is in no one line
	Message string
	// Undecoded says that the encoding is the cause, so naming it could mend the fault.
	Undecoded bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Advise adds the caller's way to name an encoding, such as "--encoding cp949",
// to an [*Error] that the encoding caused. It returns err.
func Advise(err error, example string) error {
	if e, ok := errors.AsType[*Error](err); ok && e.Undecoded {
		e.Message += ", or name its encoding, as in " + example + " for Korean (others are gbk, shift_jis and windows-1252)"
	}
	return err
}

// Read returns the text of the named file. A fault in its content or size is an [*Error].
func Read(name string, e Encoding) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()

	tooLarge := &Error{File: name, Message: fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20)}
	var content strings.Builder // which, unlike a []byte, becomes a string without a copy
	if info, err := f.Stat(); err == nil {
		if info.Size() > MaxSize {
			return "", tooLarge
		}
		content.Grow(int(info.Size()))
	}
	if _, err := io.Copy(&content, io.LimitReader(f, MaxSize+1)); err != nil { // a pipe has no size
		return "", err
	}
	if content.Len() > MaxSize {
		return "", tooLarge
	}
	return Decode(name, content.String(), e)
}

// Decode is like [Read] for a file whose bytes are already in memory.
func Decode(name, data string, e Encoding) (string, error) {
	if utf8.ValidString(data) && !strings.Contains(data, "\x00") {
		return tidy(data), nil
	}
	if e.codec == nil {
		e = detect(data)
	}
	text, _, _ := transform.String(e.decoder(), data)
	problem := "the encoding is not UTF-8, and cannot be told for sure"
	if e.codec != nil {
		problem = "the encoding is taken to be " + e.name + ", but this line is not text in it"
	}
	wholeUTF16 := strings.Contains(data, "\x00") && len(data)%2 == 0 // where U+FFFD is the text's own
	at := strings.IndexByte(text, 0)
	if at >= 0 {
		problem = "a NUL byte: this is not a text file, or its encoding cannot be told"
	} else if at = strings.IndexRune(text, utf8.RuneError); at < 0 || wholeUTF16 {
		return tidy(text), nil
	}
	line := strings.Count(tidy(text[:at]), "\n") + 1
	return "", &Error{File: name, Line: line, Message: problem + "; save the file as UTF-8", Undecoded: true}
}

// tidy drops a byte order mark, and makes every line end LF.
func tidy(text string) string {
	if text = strings.TrimLeft(text, "\ufeff"); strings.Contains(text, "\n") {
		return UnixLines(text)
	}
	return strings.ReplaceAll(text, "\r", "\n")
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
