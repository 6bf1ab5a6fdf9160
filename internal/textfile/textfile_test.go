package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
)

func TestEncodings(t *testing.T) {
	const clean = "# 아기 상어\n1 2\n"
	for label, e := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, no mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"CP949":             korean.EUCKR,
	} {
		want := Text{Content: clean, CP949: label == "CP949"}
		for _, end := range []string{"\r\n", "\r", "\n"} {
			saved, _ := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", end))
			if got, err := Decode("a", []byte(saved)); got != want || err != nil {
				t.Errorf("%s with %q: got %+v, %v", label, end, got, err)
			}
		}

		saved, _ := e.NewEncoder().String(clean)
		stream := NewStream(iotest.OneByteReader(strings.NewReader(saved)))
		data, err := io.ReadAll(NewStream(stream))
		content := strings.TrimPrefix(stream.DecodeLine(data), byteOrderMark)
		if got := (Text{content, stream.CP949}); got != want || err != nil {
			t.Errorf("%s as a stream: got %+v, %v", label, got, err)
		}
	}
}

func TestWhatIsNotText(t *testing.T) {
	for data, want := range map[string]string{
		"a\n상어 \xb0\xa1":        "a.md:2: the byte 0xB0 is not text",
		"a\nb\n\xff":            "a.md:3: the byte 0xFF is not text",
		"\xff\xfea\x00\n\x00b":  "a.md:2: the UTF-16 text is cut short",
		"some text\nand a \x00": "a.md:2: a NUL byte",
	} {
		if _, err := Decode("a.md", []byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	name := filepath.Join(t.TempDir(), "huge.md")
	if err := errors.Join(os.WriteFile(name, nil, 0o666), os.Truncate(name, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(name); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v, want an error that names the limit", err)
	}
}
