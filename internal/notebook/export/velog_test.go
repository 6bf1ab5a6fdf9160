package export

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/mathml"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// expectSameOnVelog renders each notebook's post with Velog's own packages, and
// compares its text and structure with the report's.
func expectSameOnVelog(t *testing.T, notebooks ...*document.Notebook) {
	t.Helper()
	packages := os.Getenv("SHARKBOOK_VELOG")
	if packages == "" {
		testenv.Missing(t, "SHARKBOOK_VELOG does not name a folder with the packages of testdata/velog installed")
	}
	type pair struct {
		Report string `json:"report"`
		Post   string `json:"post"`
	}
	var written, read []pair
	for _, n := range notebooks {
		report, err := newReport(n, Options{}).body(n)
		testenv.Must(t, err)
		files := postOf(t, n, "post.md", Options{Site: Sites()[0]})
		written = append(written, pair{string(Join(report)), string(files[len(files)-1].Data)})
	}
	input, _ := json.Marshal(written)
	node := exec.Command(testenv.Tool(t, "node"), "testdata/velog/read.js")
	node.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(packages, "node_modules"))
	node.Stdin, node.Stderr = bytes.NewReader(input), t.Output()
	output, err := node.Output()
	if err != nil || json.Unmarshal(output, &read) != nil || len(read) != len(written) {
		t.Fatalf("node failed: %v", err)
	}
	for i, sketch := range read {
		if sketch.Post != sketch.Report {
			t.Errorf("%.200q\nthe post:\n%s\nreads:%s\nand the report:%s", notebooks[i].Cells[0].Source, written[i].Post, sketch.Post, sketch.Report)
		}
	}
}

func TestVelogReadsAsTheReport(t *testing.T) {
	corpus, err := txtar.ParseFile("testdata/velog/prose.txtar")
	testenv.Must(t, err)
	notebooks := []*document.Notebook{
		notebook(markdown("- a"), markdown("- b[^c]"), markdown("[^c]: d")),
		notebook(code("a * b * c",
			document.Stream{Text: "```\n*a* <b> $c$\n"},
			data("", display.MIMEMarkdown, "1) a_b_c\n2) 10<sup>6</sup>"),
			data("", display.MIMEHTML, "x<sup>2</sup> * y * <kbd>z</kbd>"),
		)),
	}
	for _, file := range corpus.Files {
		notebooks = append(notebooks, notebook(markdown(string(file.Data))))
	}
	expectSameOnVelog(t, notebooks...)
}

func TestVelogDrawsEverySymbolThatAReportDoes(t *testing.T) {
	tables, err := os.ReadFile("mathml/symbols.go")
	testenv.Must(t, err)
	var formulas strings.Builder
	for _, name := range regexp.MustCompile(` ([a-zA-Z]+)\b`).FindAllSubmatch(tables, -1) {
		if tex := `a \` + string(name[1]) + ` b`; isDrawn(tex) {
			formulas.WriteString("$" + tex + "$\n\n")
		}
	}
	if formulas.Len() < 1000 {
		t.Fatalf("found only:\n%s", &formulas)
	}
	expectSameOnVelog(t, notebook(markdown(formulas.String())))
}

func isDrawn(tex string) bool {
	_, err := mathml.Convert(tex)
	return err == nil
}

func TestVelogReadsRandomProseAsTheReport(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"a", "상어", "1", " ", " ", "\n", "\n", "\n\n", "  \n", "\\\n", "*", "**", "_", "__", "~~", "~", "`", "\\", "(", ")", "[", "]", "!", "|", "#", ":", "&", "< ",
		"\n- ", "\n* ", "\n1. ", "\n2) ", "\n> ", "\n  - ", "\n   ", "\n    ", "\n# ", "\n---\n", "\n~~~\n", "\n-|-\n", "\t",
		" $x_1$", " $$y$$ ", "\\$", "[b](/c)", " http://d.com/e_f ", "&amp;",
	})
	source := rapid.Map(rapid.SliceOfN(piece, 8, 30), func(pieces []string) string { return strings.Join(pieces, "") })
	var notebooks []*document.Notebook
	for seed := range 400 {
		notebooks = append(notebooks, notebook(markdown(source.Example(seed))))
	}
	expectSameOnVelog(t, notebooks...)
}
