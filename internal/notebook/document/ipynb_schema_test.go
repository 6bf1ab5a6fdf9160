package document

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var everyKindOfForm = map[string][]byte{
	"text/plain":                   []byte("상어\n"),
	"application/json":             []byte(`12345678901234567890`),
	"application/vnd.vega.v5+json": []byte(`null`),
	"model/gltf+json":              []byte(`{"a":1}`),
	"application/pdf":              []byte("%PDF\xff\xfe"),
	"application/octet-stream":     []byte("text"),
	"audio/wav":                    {0, 0x80},
	"image/png":                    {},
}

func withForms(forms map[string][]byte) *Notebook {
	return &Notebook{Cells: []*Cell{{Kind: Code, Count: -1, Outputs: []Output{Data{Bundle: display.Bundle{Forms: forms}, Result: true}}}}}
}

func TestFormsStayWhole(t *testing.T) {
	text := mustEncode(t, withForms(everyKindOfForm), IPYNB)
	if back := mustParse(t, "a.ipynb", text).Cells[0].Outputs[0].(Data).Forms; !reflect.DeepEqual(back, everyKindOfForm) {
		t.Errorf("got back %q from:\n%s", back, text)
	}
	if !strings.Contains(text, `"application/pdf": "JVBERv/+"`) || !strings.Contains(text, `"application/json": 12345678901234567890`) {
		t.Errorf("Jupyter would misread:\n%s", text)
	}
}

func TestNbformatFindsEveryNotebookValid(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	files := []string{
		mustEncode(t, withForms(everyKindOfForm), IPYNB),
		mustEncode(t, withForms(map[string][]byte{"application/json": []byte("\"\xff\""), "a/b": {0xff}, "application/x+json": {'{'}, "image/gif": nil}), IPYNB),
	}
	add := func(name, text, kept string) {
		file := mustEncode(t, mustParse(t, name, text), IPYNB)
		if files = append(files, file); !strings.Contains(file, kept) {
			t.Errorf("%s\nlost %s in:\n%s", text, kept, file)
		}
	}
	for value, kept := range map[string]string{
		`null`: "", `true`: "true", `-77`: "-77", `""`: "", `"x\ny"`: `x\ny`, `[77]`: "77", `{"k": 77}`: "77", `{"k": {"image/png": 77}}`: "77",
		`{"name": [77], "display_name": null, "mimetype": 1, "codemirror_mode": []}`: "77", `{}`: "",
	} {
		for key := range strings.FieldsSeq("kernelspec language_info orig_nbformat title authors") {
			add("a.md", fmt.Sprintf("---\njupyter:\n  %s: %s\n---\n", key, value), kept)
		}
		for key := range strings.FieldsSeq("name jupyter format collapsed scrolled execution attachments") {
			add("a.go", fmt.Sprintf("// %%%% %s=%s\n1\n\n// %%%% [raw] %[1]s=%[2]s\n\n// %%%% [md] %[1]s=%[2]s\n", key, value), kept)
		}
	}
	add("a.md", "---\njupyter:\n  kernelspec:\n    name: sharkbook\n---\n\n```go tags=[\"a\",\"a\",\"\",\"b,c\"]\n1\n```\n", "b,c")
	add("a.ipynb", `{"cells": [{"cell_type": "code", "id": "상어", "attachments": {"a.png": {"image/png": "AAAA"}}},
		{"cell_type": "raw", "id": "a"}, {"cell_type": "markdown", "id": "a", "outputs": [], "execution_count": 3}]}`, "AAAA")

	dir := t.TempDir()
	for i, file := range files {
		testenv.WriteFile(t, filepath.Join(dir, fmt.Sprint(i, ".ipynb")), file)
	}
	const validate = `
import json, nbformat, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    nbformat.validate(json.loads(path.read_text("utf-8")))`
	python := filepath.Join(filepath.Dir(testenv.Tool(t, "jupyter")), "python")
	if out, err := exec.Command(python, "-W", "error::FutureWarning", "-c", validate, dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestInlineValuesLastAsLongAsTheirRun(t *testing.T) {
	values := []InlineValue{{"n", "7"}}
	text := mustEncode(t, &Notebook{Cells: []*Cell{
		{Kind: Code, Source: "n := 7"},
		{Kind: Prose, Source: "It is `{go} n`.", Values: values},
		{Kind: Code, Source: "later()", Outputs: []Output{Stream{Text: "printed \xff"}}},
	}}, IPYNB)
	for edited, want := range map[string][]InlineValue{"nothing": values, "It is": values, "later": values, "n := 7": nil, "printed": nil} {
		n := mustParse(t, "a.ipynb", strings.Replace(text, edited, "edited", 1))
		if got := n.Cells[1].Values; !reflect.DeepEqual(got, want) {
			t.Errorf("after an edit of %q, the values are %v", edited, got)
		}
		if markdown := mustEncode(t, n, Markdown); strings.Contains(markdown, valuesKey) {
			t.Errorf("the values reached:\n%s", markdown)
		}
	}
}
