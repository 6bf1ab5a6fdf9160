package editor

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

const (
	upKey, downKey, leftKey = "\x1b[A", "\x1bOB", "\x1b[D"
	width, height           = 12, 5
)

var options = Options{
	Prompts:  func() (string, string) { return "> ", ". " },
	Size:     func() (int, int) { return width, height },
	Finished: func(text string) bool { return strings.Count(text, "{") <= strings.Count(text, "}") },
	Complete: func(text string, cursor int) (int, []string) {
		start := strings.LastIndexAny(text[:cursor], " .") + 1
		words := []string{"Print", "Printf", "상어", "상자"}
		return start, slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, text[start:cursor]) })
	},
}

func paste(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func TestKeys(t *testing.T) {
	history := []string{"old 하나", "f{\nx\n}", "new 하나"}
	for _, test := range []struct{ name, keys, want string }{
		{"Hangul in the middle", "()" + leftKey + "상어x", "(상어x)"},
		{"backspace", "a한e\u0301👨‍👩‍👧\x7f\x7f\b", "a"},
		{"delete", "한글x\x01\x1b[3~\x04", "x"},
		{"home and end", "b\x1b[Ha\x1b[Fc", "abc"},
		{"words", "ab.cd ef\x1bb\x1b[1;5D1\x1bf2", "ab.1cd2 ef"},
		{"cut and put back", "ab cd\x17\x01\x19\x0b", "cd"},
		{"cut the line", "{\rab\x15}", "{\n}"},
		{"unfinished", "{\r\n\tx\n}", "{\n\tx\n}"},
		{"Alt-Enter", "a\x1b\rb", "a\nb"},
		{"up and down keep the column", "{한글\rabc" + upKey + "1" + downKey + "}", "{한1글\nabc}"},
		{"paste", paste("a~\r\n\tb\tc\r"), "a~\n\tb\tc\n"},
		{"other keys do nothing", "a\x1b[15~\x1b[1;2Q\x1bx\x00b", "ab"},
		{"Ctrl-C", "{\ra\x03", ""},
		{"history", upKey, "new 하나"},
		{"history has an end", strings.Repeat(upKey, 9), "old 하나"},
		{"a draft is kept", "draft" + upKey + downKey + downKey, "draft"},
		{"search", "\x12하나", "new 하나"},
		{"search again", "\x12하나\x12\x12", "old 하나"},
		{"search, then edit", "\x12olx\x7f\x05!", "old 하나!"},
		{"a failed search runs nothing", "draft\x12newt\r!", "draft!"},
		{"complete", "fmt.P\t", "fmt.Print"},
		{"complete whole characters", "상\t", "상"},
		{"complete before the end", "P)" + leftKey + "\t(", "Print()"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := New(strings.NewReader(test.keys+"\r"), io.Discard, options).Read(history)
			if got != test.want || err != nil {
				t.Errorf("got %q and %v, want %q", got, err, test.want)
			}
		})
	}
}

func TestNothingTypedAheadIsLost(t *testing.T) {
	long := strings.Repeat("상어 ", 5000)
	for in, want := range map[io.Reader][]string{
		strings.NewReader(long + "\r" + paste(long) + "\rz\r\x04never\r"): {long, long, "z"},
		iotest.OneByteReader(strings.NewReader("상어\r\n\x1bz\r")):          {"상어", "z"},
	} {
		e := New(in, io.Discard, options)
		for i, want := range want {
			if got, err := e.Read(nil); got != want || err != nil {
				t.Errorf("text %d: got %.20q and %v, want %.20q", i, got, err, want)
			}
		}
		if _, err := e.Read(nil); !errors.Is(err, io.EOF) {
			t.Errorf("got %v at the end", err)
		}
	}
}

// A terminal gives out keys, a string at a time, and obeys the codes that the editor writes.
type terminal struct {
	keys        []string
	rows        []string // those that have scrolled away too
	row, column int
	shown       string // when the keys ran out, and then the cursor
}

func (m *terminal) Read(p []byte) (int, error) {
	if len(m.keys) == 0 {
		m.shown = fmt.Sprintf("%s|%d,%d", strings.Join(m.rows, "\n"), m.row, m.column)
		return 0, io.EOF
	}
	n := copy(p, m.keys[0])
	m.keys = m.keys[1:]
	return n, nil
}

var codes = regexp.MustCompile(`(?s)\x1b\[\??(\d*)([A-Za-z])|.`)

func (m *terminal) Write(p []byte) (int, error) {
	for _, code := range codes.FindAllStringSubmatch(string(p), -1) {
		steps, _ := strconv.Atoi(code[1])
		switch {
		case code[2] == "A":
			m.row = max(m.row-steps, len(m.rows)-height, 0)
		case code[2] == "C":
			m.column += steps
		case code[2] == "J":
			m.rows = append(m.rows[:m.row], "")
		case code[0] == "\r":
			m.column = 0
		case code[0] == "\n":
			m.rows, m.row = append(m.rows, ""), m.row+1
		case code[2] == "":
			m.rows[m.row] += code[0]
			m.column += widthOf(code[0])
		}
	}
	return len(p), nil
}

func TestDrawing(t *testing.T) {
	tall := paste("1\n2\n3\n4\n5\n6\n7\n8")
	for _, test := range []struct {
		name string
		keys []string
		want string
	}{
		{"wide characters", []string{"상어x", leftKey}, "> 상어x|0,6"},
		{"a wide character at the edge", []string{"가나다라마", leftKey}, "> 가나다라\n마|1,0"},
		{"a long line among others", []string{"{123456789\r", "\tx", upKey}, "> {12345678\n9\n.     x|0,7"},
		{"shorter again", []string{"1234567890", "\x7f\x7f"}, "> 12345678|0,10"},
		{"taller than the terminal", []string{tall, "9"}, ". 4\n. 5\n. 6\n. 7\n. 89|4,4"},
		{"back at its top", []string{tall, strings.Repeat(upKey, 7)}, "> 1\n. 2\n. 3\n. 4\n. 5|0,3"},
		{"words that fit", []string{"P\t"}, "> Print\nPrint\nPrintf|0,7"},
		{"which then go", []string{"P\t", "("}, "> Print(|0,8"},
		{"pasted codes are not obeyed", []string{paste("\x1b[Ja")}, "> \ufffd[Ja|0,6"},
	} {
		t.Run(test.name, func(t *testing.T) {
			m := &terminal{keys: test.keys, rows: []string{""}}
			if _, err := New(m, m, options).Read(nil); !errors.Is(err, io.EOF) || m.shown != test.want {
				t.Errorf("got %v and\n%s\nwant\n%s", err, m.shown, test.want)
			}
		})
	}
}
