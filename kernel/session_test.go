package kernel_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the outputs in testdata/session")

// A notebook is a session under test.
type notebook struct {
	*kernel.Session
	t *testing.T
}

func openNotebook(t *testing.T, options kernel.Options) notebook {
	t.Helper()
	s, err := kernel.NewSession(options)
	testenv.Must(t, err)
	t.Cleanup(func() { s.Close() })
	return notebook{s, t}
}

// transcript runs a cell. It returns standard output as it is, and all else
// between angle brackets.
func (n notebook) transcript(ctx context.Context, c kernel.Cell) string {
	var b strings.Builder
	var ids []string
	err := n.Execute(ctx, c, func(o display.Output) {
		switch o := o.(type) {
		case display.Stream:
			fmt.Fprintf(&b, map[bool]string{false: "%s", true: "<stderr %s>"}[o.Stderr], o.Text)
		case display.Erase:
			b.WriteString("<erase>\n")
		case display.Data:
			label := map[bool]string{false: "show", true: "result"}[o.Result]
			if o.ID != "" {
				if !slices.Contains(ids, o.ID) {
					ids = append(ids, o.ID)
				}
				label = fmt.Sprint(map[bool]string{false: "new #", true: "update #"}[o.Update], slices.Index(ids, o.ID)+1)
			}
			for _, mediaType := range slices.Sorted(maps.Keys(o.Forms)) {
				if mediaType != display.MIMEText {
					label += " " + mediaType
				}
			}
			fmt.Fprintf(&b, "<%s: %s>\n", label, o.Forms[display.MIMEText])
		}
	})
	if err != nil {
		fmt.Fprintf(&b, "<error %v>\n", err)
	}
	return b.String()
}

// expect runs a cell, whose transcript must hold each of the parts.
func (n notebook) expect(c kernel.Cell, parts ...string) {
	n.t.Helper()
	got := n.transcript(n.t.Context(), c)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			n.t.Errorf("%.200s\ngot  %.500q\nwant %q in it", c.Source, got, part)
		}
	}
}

func source(text string) kernel.Cell { return kernel.Cell{Source: text} }

// TestTranscripts runs each archive in testdata/session as a notebook. Its
// files take turns: a cell, then that cell's output. A cell may be named
// "cell id A" or "cell id A deleted B C", to send what JupyterLab would.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/session/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			openNotebook(t, kernel.Options{}).replay(path, *rewrite)
		})
	}
}

func TestInteractiveTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/interactive/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			openNotebook(t, kernel.Options{Interactive: true, Dir: t.TempDir()}).replay(path, *rewrite)
		})
	}
}

// replay runs the cells of an archive, and compares or else rewrites their outputs.
func (n notebook) replay(path string, rewrite bool) {
	t, duration := n.t, regexp.MustCompile(`Wall time: [\d.]+[µnm]?s`)
	archive, err := txtar.ParseFile(path)
	testenv.Must(t, err)
	for pair := range slices.Chunk(archive.Files, 2) {
		c := source(string(pair[0].Data))
		if words := strings.Fields(pair[0].Name); len(words) > 2 && words[1] == "id" {
			c.ID, c.Deleted = words[2], words[min(4, len(words)):]
		}
		got := n.transcript(t.Context(), c)
		got = duration.ReplaceAllString(got, "Wall time: ...")
		if rewrite {
			pair[1].Data = []byte(got)
		} else if got != string(pair[1].Data) {
			t.Errorf("%sgot:\n%swant:\n%s", pair[0].Data, got, pair[1].Data)
		}
	}
	if rewrite {
		testenv.Must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
	}
}

func TestHelpListsTheMagics(t *testing.T) {
	openNotebook(t, kernel.Options{}).expect(source("%help"), "%help", "%who", "%reset", "%%time", "%%stdin", "NAME?")
}

func TestQuestions(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source("// twice doubles n.\nfunc twice(n int) int { return 2 * n }\ntank := wizardshark.Sample(1)"))
	n.expect(source("twice?"), "func twice(n int) int", "twice doubles n.")
	n.expect(source("?strings.Repeat"), "Repeat(s string, count int) string", "copies")
	n.expect(source("tank.Run(3).Population??"), "Population(round int)")
	n.expect(source("%%stdin?"), "standard input")
	n.expect(source("nothing?"), "nothing is known about nothing")
	n.expect(source("twice(2) // really?"), "<result: 4>")
}

func TestCompleteAroundMagics(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	for text, want := range map[string]string{
		"%res|":                       "%reset",
		"%ti|":                        "%%time",
		"%%time\n%%std|\n1":           "%%time\n%%stdin\n1",
		"%%time\nstrings.HasPre|":     "%%time\nstrings.HasPrefix",
		"%%stdin\nstrings.HasPre|":    "",
		"x := `\n%res|":               "",
		"%%time strings.HasPre|\nx":   "",
		"// 상어\nif strings.HasPre| {": "// 상어\nif strings.HasPrefix {",
	} {
		offset := strings.Index(text, "|")
		code := text[:offset] + text[offset+1:]
		c, err := n.Complete(t.Context(), code, offset)
		got := ""
		for _, candidate := range c.Candidates {
			got += code[:c.Start] + candidate.Text + code[c.End:]
		}
		if err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCheckSyntax(t *testing.T) {
	for want, sources := range map[kernel.Syntax][]string{
		kernel.WellFormed: {"", "x := 1", "func f() {}\nf()", "%who", "\ufeff%who", "fmt.Println?", "!go version", "%%stdin\n{ 1\n", "%%time\nf()\n"},
		kernel.Unfinished: {"for {", "f(1,", "x := 1 +", "s := `a", "/* a", "%%stdin\n1", "%%time\nfor {\n", "%reset\nif x {"},
		kernel.Malformed:  {"x := )", "x := := 1", "}", `s := "a`},
	} {
		for _, text := range sources {
			if got := kernel.CheckSyntax(text); got != want {
				t.Errorf("%q: got %v, want %v", text, got, want)
			}
		}
	}
}

func TestWorkingFolderAndEnvironment(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "board.txt"), "9 0")
	n := openNotebook(t, kernel.Options{Dir: dir})
	n.expect(source("data, _ := os.ReadFile(`board.txt`)\nstring(data)"), "<result: 9 0>")
	n.expect(source("strings.Contains(fmt.Sprint(os.Environ()), `SHARKBOOK_WORKER`)"), "<result: false>")
	if _, err := kernel.NewSession(kernel.Options{Dir: filepath.Join(dir, "missing")}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("in a missing folder: %v", err)
	}
}

const scanCell = "var n int\nfmt.Scan(&n)\nn"

func TestUnreadInputGoesToTheNextCell(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	stdin := strings.NewReader("1 2 3")
	n.expect(kernel.Cell{Source: "0", Stdin: stdin})
	if stdin.Len() != 5 {
		t.Error("input was taken for a cell that reads none")
	}
	n.expect(kernel.Cell{Source: scanCell, Stdin: stdin}, "<result: 1>")
	n.expect(kernel.Cell{Source: "%%stdin\n8 9", Stdin: stdin})
	n.expect(kernel.Cell{Source: scanCell, Stdin: stdin}, "<result: 8>")
	n.expect(kernel.Cell{Source: scanCell, Stdin: stdin}, "<result: 2>")
	n.expect(kernel.Cell{Source: scanCell, Stdin: strings.NewReader("7")}, "<result: 7>")
}

type readerFunc func([]byte) (int, error)

func (f *readerFunc) Read(p []byte) (int, error) { return (*f)(p) }

func TestInterruptedReadLosesNoInput(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	ctx, interrupt := context.WithCancelCause(t.Context())
	reason := errors.New("enough waiting")
	r, w := io.Pipe()
	stdin := readerFunc(func(p []byte) (int, error) {
		interrupt(reason)
		return r.Read(p)
	})
	err := n.Execute(ctx, kernel.Cell{Source: scanCell, Stdin: &stdin}, func(display.Output) {})
	if !errors.Is(err, reason) || !strings.Contains(err.Error(), "enough waiting") {
		t.Errorf("got %v", err)
	}
	fmt.Fprintln(w, 42)
	n.expect(kernel.Cell{Source: scanCell, Stdin: &stdin}, "<result: 42>")
}

func TestCancelledContextRunsNothing(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), -time.Second)
	defer cancel()
	testenv.Equal(t, openNotebook(t, kernel.Options{}).transcript(ctx, source("fmt.Println(1)")), "<error cell 1: timed out>\n")
}

func TestProgressIsNoOutputAndAlwaysEnds(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var last [2]int
	got := openNotebook(t, kernel.Options{}).transcript(ctx, kernel.Cell{
		Source: "wizardshark.Sweep{Boards: 1000000, Seed: 1, Rounds: 500}.Run()",
		Progress: func(done, total int) {
			last = [2]int{done, total}
			interrupt()
		},
	})
	if last != [2]int{1e6, 1e6} || !strings.HasPrefix(got, "<error ") {
		t.Errorf("last report %v, transcript %q", last, got)
	}
}

func TestCloseEndsARunningCell(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	for _, text := range []string{"fmt.Println(1)\nfor {}", "1"} {
		err := n.Execute(t.Context(), source(text), func(display.Output) { go n.Close() })
		if !errors.Is(err, kernel.ErrClosed) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// The worker's heap has a floor of 24 MB, which must not appear between a cell's measurements.
func TestCellMeasuresItsOwnHeap(t *testing.T) {
	openNotebook(t, kernel.Options{}).expect(source(`var before, after runtime.MemStats
runtime.ReadMemStats(&before)
runtime.GC()
time.Sleep(20 * time.Millisecond)
runtime.ReadMemStats(&after)
after.HeapAlloc < before.HeapAlloc+12<<20`), "<result: true>")
}
