package kernel_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
)

func redirect(t *testing.T, content string) *os.File {
	path := testenv.TempFile(t, "input", content)
	f, err := os.Open(path)
	testenv.Must(t, err)
	t.Cleanup(func() { f.Close() })
	return f
}

func TestRedirectedInputIsARegularFile(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	stdin := redirect(t, strings.Repeat("0123456789", 500_000))
	for _, step := range [][2]string{
		{"info, _ := os.Stdin.Stat(); fmt.Sprint(info.Size(), info.Mode().IsRegular(), info.Name())", "5000000 truestdin"},
		{`info, _ = os.Stat("/dev/stdin"); info.Size()`, "5000000"},
		{"p := make([]byte, 1<<23); fmt.Sprint(os.Stdin.Read(p))", "5000000 <nil>"},
		{`string(p[:5000000]) == strings.Repeat("0123456789", 500000)`, "true"},
		{"fmt.Sprint(os.Stdin.Read(p))", "0 EOF"},
		{"fmt.Sprint(os.Stdin.Seek(-7, io.SeekEnd))", "4999993 <nil>"},
		{"fmt.Sprint(os.Stdin.ReadAt(p, 4999998)) + string(p[:2])", "2 EOF89"},
		{"fmt.Sprint(io.Reader(os.Stdin).(io.ReaderAt).ReadAt(p[:3], 11)) + string(p[:3])", "3 <nil>123"},
		{"fmt.Sprint(os.Stdin.Seek(-1, io.SeekStart))", "0 seek /dev/stdin: invalid argument"},
		{"os.Stdin.Seek(1, io.SeekCurrent); os.Stdin.Read(p[:2]); string(p[:2])", "45"},
	} {
		n.expect(kernel.Cell{Source: step[0], Stdin: stdin}, "<result: "+step[1]+">")
	}
	if rest, _ := io.ReadAll(stdin); string(rest) != "6789" {
		t.Errorf("cells left %q unread", rest)
	}
}

func TestPipedInputIsAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	testenv.Must(t, err)
	defer r.Close()
	_, _ = w.WriteString("4 5")
	w.Close()
	n := openNotebook(t, kernel.Options{})
	n.expect(kernel.Cell{Source: "info, _ := os.Stdin.Stat(); info.Mode().Type()", Stdin: r}, "<result: p---------")
	n.expect(kernel.Cell{Source: "_, err := os.Stdin.Seek(0, 0); err != nil", Stdin: r}, "<result: true>")
	n.expect(kernel.Cell{Source: scanCell, Stdin: r}, "<result: 4>")
	n.expect(kernel.Cell{Source: scanCell, Stdin: r}, "<result: 5>")
}

func TestStdinMagicWaitsForACellThatRuns(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source("%%stdin\n7 8"))
	for _, rejected := range []string{"fmt.Scna(new(int))", "if {", `import "net/smtp"`, "%whom"} {
		n.expect(source(rejected), "cell ")
	}
	n.expect(source("info, _ := os.Stdin.Stat(); fmt.Println(info.Size())\n"+scanCell), "4\n", "<result: 7>")
	n.expect(source(scanCell), "<result: 0>")
}
