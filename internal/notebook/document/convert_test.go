package document

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// The three awkward files are one notebook, so each must convert to the others.
func TestConvertsByteForByte(t *testing.T) {
	forms := []Form{Markdown, Script, IPYNB}
	for _, from := range forms {
		name := "awkward" + string(from)
		n := mustParse(t, name, testenv.ReadFile(t, "testdata/"+name))
		for _, to := range forms {
			if got := mustEncode(t, n, to); got != testenv.ReadFile(t, "testdata/awkward"+string(to)) {
				t.Errorf("%s to %s gives:\n%s", from, to, got)
			}
		}
	}
}

func TestNoHeaderIsGainedOnTheWay(t *testing.T) {
	const text = "# Title\n\n```go\nx := 1\n```\n"
	ipynb := mustEncode(t, mustParse(t, "a.md", text), IPYNB)
	if !strings.Contains(ipynb, `"name": "sharkbook"`) {
		t.Errorf("no kernel is named in:\n%s", ipynb)
	}
	testenv.Equal(t, mustEncode(t, mustParse(t, "a.ipynb", ipynb), Markdown), text)
}

func TestSavedOutputsSurvive(t *testing.T) {
	text := testenv.ReadFile(t, "testdata/outputs.ipynb")
	testenv.Equal(t, mustEncode(t, mustParse(t, "a.ipynb", text), IPYNB), text)
}

func TestAnyCellsSurvive(t *testing.T) {
	lines := []string{
		"", " ", "x", "    indented", "# 제목", "---", "title: a", "~~~", "s := `a`", "s := `\n// %%\n%d\n````\n`",
		"%%", "%% a", "// %%", "//%% [md]", "%who", "// %who", "//%who", "!ok", "//", "/*\n// %%\n*/",
		"<!-- #region -->", "<!-- #endregion -->", "<!-- #raw -->",
	}
	proseLines := append([]string{"```", "```go", "```go .noeval", "````", "`"}, lines...)
	values := []any{"a b", "-->", "`", "[md]", "a=b", " ", json.Number("12345678901234567890"), nil, true, []any{}, Metadata{"k": "{"}}
	cell := rapid.Custom(func(t *rapid.T) *Cell {
		c := &Cell{Kind: rapid.SampledFrom([]Kind{Code, Prose, Raw}).Draw(t, "kind")}
		choices := proseLines
		if c.Kind == Code {
			choices = lines
		}
		c.Source = strings.Join(rapid.SliceOfN(rapid.SampledFrom(choices), 0, 5).Draw(t, "lines"), "\n")
		c.Metadata = rapid.MapOfN(rapid.SampledFrom([]string{"title", "a", "odd key"}), rapid.SampledFrom(values), 0, 2).Draw(t, "metadata")
		return c
	})
	rapid.Check(t, func(t *rapid.T) {
		n := &Notebook{Cells: rapid.SliceOfN(cell, 1, 5).Draw(t, "cells")}
		for _, form := range []Form{Markdown, Script, IPYNB} {
			data, err := Encode(n, form)
			if err != nil {
				t.Fatalf("%q: %v", summary(n), err)
			}
			back, err := Parse("a"+string(form), data)
			if err != nil || !reflect.DeepEqual(summary(back), summary(n)) {
				t.Fatalf("%q did not survive (%v) as:\n%s", summary(n), err, data)
			}
		}
	})
}

func TestRefusesWhatAFormCannotHold(t *testing.T) {
	open := &Notebook{Cells: []*Cell{{Kind: Code, Source: "s := `"}, {Kind: Code, Source: "t := `"}}}
	_, err := Encode(open, Script)
	testenv.Fails(t, err, "cannot hold")
}

// TestJupytext has Jupytext read each of our forms and write each of its own.
func TestJupytext(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	python := filepath.Join(filepath.Dir(testenv.Tool(t, "jupytext")), "python")
	dir := t.TempDir()
	if out, err := exec.Command(python, "testdata/peer.py", "testdata", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	want := summary(mustParse(t, "a.md", testenv.ReadFile(t, "testdata/awkward.md")))
	files, _ := os.ReadDir(dir)
	if len(files) != 5 {
		t.Fatalf("Jupytext wrote %v", files)
	}
	for _, file := range files {
		n, err := ReadFile(filepath.Join(dir, file.Name()), textfile.Encoding{})
		testenv.Must(t, err)
		if got := summary(n); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", file.Name(), got, want)
		}
	}
}
