package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const byteOrderMark = "\ufeff"

// saved returns text in the named encoding.
func saved(t *testing.T, name, text string) (string, Encoding) {
	t.Helper()
	e, err := ParseEncoding(name)
	if err == nil {
		text, err = e.codec.NewEncoder().String(text)
	}
	testenv.Must(t, err)
	return text, e
}

func TestDetectedEncodings(t *testing.T) {
	const clean = "# 아기 상어\n1 2\n"
	for _, c := range [][2]string{
		{"utf-8", ""}, {"utf-8", byteOrderMark}, {"cp949", ""},
		{"utf-16le", ""}, {"utf-16le", byteOrderMark}, {"utf-16be", ""}, {"utf-16be", byteOrderMark},
	} {
		for _, end := range []string{"\r\n", "\r", "\n"} {
			data, _ := saved(t, c[0], c[1]+strings.ReplaceAll(clean, "\n", end))
			if got, err := Decode("a", data, Encoding{}); got != clean || err != nil {
				t.Errorf("%q with %q: got %q, %v", c, end, got, err)
			}
		}
		data, _ := saved(t, c[0], c[1]+clean)
		stream := NewStream(iotest.OneByteReader(strings.NewReader(data)), Encoding{})
		line, err := io.ReadAll(stream)
		if got := stream.DecodeLine(line); strings.TrimPrefix(got, byteOrderMark) != clean || err != nil {
			t.Errorf("%q as a stream: got %q, %v", c, got, err)
		}
	}
}

func TestOrdinaryKoreanTables(t *testing.T) {
	for _, table := range []string{
		"이름,점수\n김철수,90\n이영희,85\n박민수,70\n", // chardet.Detect says Big5
		"지역,매출\n서울,1\n부산,2\n대구,3\n",
		"똠방각하,햏\n김철수,90\n이영희,85\n", // beyond EUC-KR
		"name,n\n" + strings.Repeat("Ann,1\n", 50000) + "홍길동,2\n이순신,3\n강감찬,4\n",
		"이름,나이,과일\n" + strings.Repeat("Ann,1,귤\n", 1000),
	} {
		data, _ := saved(t, "cp949", table)
		if got, err := Decode("a", data, Encoding{}); got != table || err != nil {
			t.Errorf("%.30q: got %.30q, %v", table, got, err)
		}
	}
}

func TestWhatIsNotSureMustBeNamed(t *testing.T) {
	for _, c := range [][2]string{
		{"cp949", "상어,1\n"},
		{"gbk", "北京,21\n广州,18\n"},
		{"big5", "張三,1\n李四,2\n王五,3\n"},
		{"Shift-JIS", "山田太郎,1\nさとう,2\n"},
		{"cp1252", "O’Brien,1\nD’Arcy,2\n"},
		{"windows-1252", "Joe’s,1\nAnn’s,2\nTom’s,3\nBob’s,4\nEve’s,5\n"},
		{"windows-1252", strings.Repeat("m²Z,1\n", 20)},
		{"latin-1", "Málaga,3\nOrléans ,4\nCuraçao,5\nBogotá,6\n"},
		{"windows-1251", "Омск,1\nТула,2\nСочи,3\n"},
	} {
		table := "name,n\n" + c[1]
		data, e := saved(t, c[0], table)
		got, err := Decode("a.csv", data, Encoding{})
		if err = Advise(err, "-e"); err == nil || !strings.HasPrefix(err.Error(), "a.csv:2: the encoding") || !strings.Contains(err.Error(), "as in -e") {
			t.Errorf("%q: got %q, %v", c, got, err)
		}
		for _, data := range []string{data, table} {
			if got, err := Decode("a.csv", data, e); got != table || err != nil {
				t.Errorf("%q, named: got %q, %v", c, got, err)
			}
		}
	}
}

func TestWhatIsNotText(t *testing.T) {
	korean, _ := saved(t, "cp949", "이름,나이\n홍길동,30\n")
	for data, want := range map[string]string{
		"a\n상어 \xb0\xa1":        "a.md:2: the encoding",
		"\ufeff상어\nb\n\xff":     "a.md:3: the encoding",
		"a\rb\r\xff":            "a.md:3: the encoding",
		korean + "\xb0":         "a.md:3: the encoding",
		"\xff\xfea\x00\n\x00b":  "a.md:2: the encoding",
		"some text\nand a \x00": "a.md:2: a NUL byte",
	} {
		if _, err := Decode("a.md", data, Encoding{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	name := filepath.Join(t.TempDir(), "huge.md")
	testenv.Must(t, errors.Join(os.WriteFile(name, nil, 0o666), os.Truncate(name, MaxSize+1)))
	_, err := Read(name, Encoding{})
	testenv.Fails(t, err, "256 MiB")
}
