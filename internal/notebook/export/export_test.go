package export

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func notebook(cells ...*document.Cell) *document.Notebook { return &document.Notebook{Cells: cells} }

func markdown(source string) *document.Cell {
	return &document.Cell{Kind: document.Prose, Source: source}
}

func code(source string, outputs ...document.Output) *document.Cell {
	return &document.Cell{Kind: document.Code, Source: source, Outputs: outputs}
}

// data makes an output from pairs of media type and content.
func data(alt string, pairs ...string) document.Data {
	forms := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		forms[pairs[i]] = []byte(pairs[i+1])
	}
	return document.Data{Bundle: display.Bundle{Forms: forms, Alt: alt}}
}

func reportOf(t testing.TB, n *document.Notebook, options Options) string {
	t.Helper()
	page, err := HTML(n, options)
	testenv.Must(t, err)
	return strings.Replace(string(page), pageStyle, "", 1)
}

func postOf(t *testing.T, n *document.Notebook, name string, options Options) []File {
	t.Helper()
	files, err := Post(n, name, options)
	testenv.Must(t, err)
	return files
}

// expect checks that the text has the pieces in order. A piece that starts
// with "!" must be nowhere in it.
func expect(t *testing.T, text string, pieces ...string) {
	t.Helper()
	rest := text
	for _, piece := range pieces {
		if unwanted, ok := strings.CutPrefix(piece, "!"); ok {
			if strings.Contains(text, unwanted) {
				t.Errorf("found %q in:\n%s", unwanted, text)
			}
		} else if _, rest, ok = strings.Cut(rest, piece); !ok {
			t.Errorf("no %q, or not in order, in:\n%s", piece, text)
			return
		}
	}
}

func TestProse(t *testing.T) {
	tests := map[string]struct{ cells, want []string }{
		"table":          {[]string{"a|b\n-|-\n1|2"}, []string{"<table>", "<td>2</td>"}},
		"footnote":       {[]string{"a[^n]", "[^n]: note", "last"}, []string{`href="#fn:1"`, "last", `id="fn:1"`, "note"}},
		"link reference": {[]string{"[a][x]", "[x]: #there"}, []string{`<a href="#there">`}},
		"details":        {[]string{"<details><summary>s</summary>\n\n*a*", "</details>"}, []string{"<details>", "<em>a</em>", "<samp>0", "</details>"}},
		"open fence":     {[]string{"```\nopen", "*a*"}, []string{"open</code></pre>", "<samp>0", "<em>a</em>", "<samp>1"}},
		"open list":      {[]string{"- a\n  > b", "  c"}, []string{"</ul>", "<samp>0", "<p>c</p>"}},
		"range":          {[]string{"1~6, 2~20, ~~old~~"}, []string{"1~6, 2~20, <del>old</del>"}},
		"particle":       {[]string{"**(2, 3)**에서 (**상어**)"}, []string{"<strong>(2, 3)</strong>에서 (<strong>상어</strong>)"}},
		"formula":        {[]string{"$a_1 * b_2 * c$"}, []string{"<msub>", ">a_1 * b_2 * c</annotation>", "!<em>"}},
		"unknown TeX":    {[]string{`$\odd{*a*} < \{$`}, []string{`$\odd{*a*} &lt; \{$`}},
		"formula block":  {[]string{"a\n$$\nx\n- y\n=\n$$\n*b*"}, []string{`<math display="block"`, "<em>b</em>", "!<li>"}},
		"prices":         {[]string{"$5 and *so* $6, `$x$`, \\$y\\$"}, []string{"$5 and <em>so</em> $6, <code>$x$</code>, $y$"}},
		"highlighting":   {[]string{"```cpp\nreturn 0;\n```"}, []string{`<span class="tok-keyword">return</span>`}},
		"contents": {
			[]string{"# 아기 *상어* <3", "## 규칙 1\n### A & B\n#### Deep", "## 규칙 1"},
			[]string{
				`lang="ko"`, "<title>아기 상어 &lt;3</title>", "</h1>", "목차", `level-1"><a`, `level-2"><a href="#a--b">A &amp; B`,
				`<h2 id="규칙-1">`, `<h2 id="규칙-1-1">`, `!href="#deep"`,
			},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			n := notebook()
			for i, source := range test.cells {
				n.Cells = append(n.Cells, markdown(source), code("x", document.Stream{Text: fmt.Sprint(i)}))
			}
			expect(t, reportOf(t, n, Options{}), append(test.want, "!\ufdd0")...)
		})
	}
}

func TestOutputsStayText(t *testing.T) {
	const hostile = "</pre><script>alert(1)</script>\n```\n"
	n := notebook(code(hostile,
		document.Stream{Text: hostile},
		document.Stream{Stderr: true, Text: "\x1b[31m10%\r100%\x1b[0m\r\n\xff"},
		data("", display.MIMEText, hostile),
		data(`"><script>](`, display.MIMEPNG, "png"),
		document.Failure{Name: "panic", Message: hostile},
	))
	expect(t, reportOf(t, n, Options{File: "<script>.md"}), "!<script>", ">100%</span>\n\ufffd</samp>", "panic: &lt;/pre&gt;")
	expect(t, string(postOf(t, n, "post.md", Options{})[1].Data),
		"````go\n"+hostile+"````", "````text\n"+hostile+"````", `![">&lt;script>\](](post-figure-1.png)`[1:])
}

func TestTags(t *testing.T) {
	for tag, want := range map[string][]string{
		document.TagRemoveCell:   {"!INPUT", "!OUTPUT"},
		document.TagRemoveInput:  {"!INPUT", "OUTPUT"},
		document.TagRemoveOutput: {"INPUT", "!OUTPUT"},
		document.TagHideCell:     {"<details", "INPUT", "OUTPUT", "</details>"},
		document.TagHideInput:    {"<details", "INPUT", "</details>", "OUTPUT"},
		document.TagHideOutput:   {"INPUT", "<details", "OUTPUT", "</details>"},
	} {
		t.Run(tag, func(t *testing.T) {
			n := notebook(code("INPUT", document.Stream{Text: "OUTPUT"}))
			n.Cells[0].AddTag(tag)
			expect(t, reportOf(t, n, Options{}), want...)
			expect(t, string(postOf(t, n, "post.md", Options{})[0].Data), want...)
		})
	}

	n := notebook(markdown("# Secret"), markdown("folded"), &document.Cell{Kind: document.Raw, Source: "raw"})
	n.Cells[0].AddTag(document.TagRemoveCell)
	n.Cells[1].AddTag(document.TagHideCell)
	expect(t, reportOf(t, n, Options{}), "!Secret", "!raw", "<details", "folded", "</details>")
}

func TestImages(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"상어 1.png": "one", "b.svg": "two", "notes.txt": "private"} {
		testenv.WriteFile(t, filepath.Join(dir, name), content)
	}
	cell := markdown("![a](<상어 1.png>) <img width=9 src='b.svg'> ![c](attachment:c%201.png)\n" +
		"![web](https://example.com/a.png) ![](gone.png) ![](notes.txt) `<img src=code.png>`")
	cell.Attachments = document.Metadata{"c 1.png": document.Metadata{display.MIMEPNG: "c2l4"}}
	var warnings []string
	options := Options{File: filepath.Join(dir, "note.md"), Warn: func(w string) { warnings = append(warnings, w) }}

	expect(t, reportOf(t, notebook(cell), options), `src="data:image/png;base64,b25l"`, `width=9 src="data:image/svg+xml;base64,dHdv"`,
		`src="data:image/png;base64,c2l4"`, `src="https://example.com/a.png"`, `src="gone.png"`, `src="notes.txt"`)
	if expect(t, strings.Join(warnings, "\n"), "gone.png", "notes.txt"); len(warnings) != 2 {
		t.Errorf("warnings: %q", warnings)
	}

	// A post elsewhere takes copies; one beside the notebook needs none.
	files := postOf(t, notebook(cell), filepath.Join(t.TempDir(), "내 글.md"), options)
	if len(files) != 4 || filepath.Base(files[1].Name) != "내 글-figure-2.svg" || string(files[1].Data) != "two" {
		t.Fatalf("got %q", files)
	}
	expect(t, string(files[3].Data), "[a](내%20글-figure-1.png)", `src="내%20글-figure-2.svg"`, "[c](내%20글-figure-3.png)")
	files = postOf(t, notebook(cell), filepath.Join(dir, "post.md"), options)
	expect(t, string(files[1].Data), "[a](<상어 1.png>)", "[c](post-figure-1.png)")
}

func TestPost(t *testing.T) {
	const script = "<div><script>draw()</script></div>"
	n := notebook(
		&document.Cell{Kind: document.Raw, Source: "---\ntitle: T\n---"},
		markdown("Prose with $a_1$.\n"),
		code("show()",
			data("A chart", display.MIMEHTML, script, display.MIMESVG, "svg", display.MIMEPNG, "png"),
			data("A replay", display.MIMEHTML, script, display.MIMEPNG, "png", display.MIMEGIF, "gif"),
			data("", display.MIMEHTML, "<table>\n\n"+download.File{Name: "t.csv", MediaType: "text/csv", Content: []byte("a\n1\n")}.Link("CSV")+"</table>", display.MIMEText, "table"),
			data("", display.MIMEHTML, script, display.MIMEText, "widget"),
			data("", display.MIMEMarkdown, "**bold**"),
		))
	want := "---\ntitle: T\n---\n\nProse with $a_1$.\n\n```go\nshow()\n```\n\n![A chart](post-figure-1.png)\n\n" +
		"![A replay](post-figure-2.gif)\n\n<table>\n</table>\n\n```text\nwidget\n```\n\n**bold**\n"
	files := postOf(t, n, "post.md", Options{})
	testenv.Equal(t, fmt.Sprintf("%s", files), "[{post-figure-1.png png} {post-figure-2.gif gif} {post.md "+want+"}]")
	expect(t, reportOf(t, n, Options{}), "<title>T</title>", "<h1>T</h1>", script, "<strong>bold</strong>")
}

func TestPostOfAChartSavedByJupyter(t *testing.T) {
	var warning string
	n := notebook(code("show()", data("A chart", display.MIMEHTML, `<div class="sharkbook-picture"><script></script></div>`, display.MIMESVG, "svg")))
	files := postOf(t, n, "post.md", Options{Warn: func(w string) { warning += w }})
	expect(t, files[0].Name+" "+warning, "post-figure-1.svg", "without a PNG")
}

func BenchmarkHTML(b *testing.B) {
	for _, cells := range []int{1000, 10000} {
		n := notebook()
		for range cells / 2 {
			n.Cells = append(n.Cells, markdown("## Step\n\nSome *prose*, $n^2$."), code("x := f(1)", document.Stream{Text: "1\n"}))
		}
		b.Run(fmt.Sprintf("cells=%d", cells), func(b *testing.B) {
			for b.Loop() {
				reportOf(b, n, Options{})
			}
		})
	}
}
