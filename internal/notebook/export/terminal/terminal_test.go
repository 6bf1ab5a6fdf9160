package terminal

import "testing"

func TestPrint(t *testing.T) {
	for text, want := range map[string]string{
		"round 0\b1\b2\b3\n":                     "round 3",
		"a\n\bb 상어\b\b고래":                        "a\nb 고래",
		"abc\rX\r\nd\a":                          "Xbc\nd",
		"working\r\x1b[Kdone":                    "done",
		"\x1b[31m<\x1b[0m>\n\x1b[0m":             `<span style="color:#e75c58">&lt;</span>&gt;`,
		"\x1b[44m  \x1b[49m.\x1b[1;4mb":          `<span style="background-color:#208ffb">  </span>.<span style="font-weight:bold;text-decoration:underline">b</span>`,
		"\x1b[38;5;208;48;2;1;2;3ma\nb\x1b[m":    `<span style="color:#ff8700;background-color:#010203">a</span>` + "\n" + `<span style="color:#ff8700;background-color:#010203">b</span>`,
		"\x1b[7m \x1b[27m":                       `<span style="color:Canvas;background-color:CanvasText"> </span>`,
		"\x1b[38;5m\x1b[?25l\x1b]0;title\aa\x1b": "a",
	} {
		if got := Print(text).HTML(); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
