package prose

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// In these tests ´ stands for a backtick.
func parse(t testing.TB, cells ...string) *Doc {
	t.Helper()
	for i := range cells {
		cells[i] = strings.ReplaceAll(cells[i], "´", "`")
	}
	d, err := Parse(cells...)
	testenv.Must(t, err)
	return d
}

func equal(t *testing.T, source, got, want string) {
	t.Helper()
	if got = strings.TrimSpace(strings.ReplaceAll(got, "`", "´")); got != want {
		t.Errorf("%q:\n got %q\nwant %q", source, got, want)
	}
}

// sketch renders an inline formula as ‹TeX›, and a displayed one as «TeX».
func sketch(d *Doc) []string {
	cells, _ := d.HTML(Renderers{
		Code: func(_, code string) string { return "<pre>" + code + "</pre>" },
		Formula: func(f Formula) string {
			if f.Display {
				return "«" + f.TeX + "»"
			}
			return "‹" + f.TeX + "›"
		},
	})
	return cells
}

func TestHTML(t *testing.T) {
	tidy := strings.NewReplacer("<p>", "", "</p>", "", ">\n", ">", "<thead>\n", "", "</thead>\n", "", "<tbody>\n", "", "</tbody>\n", "")
	for source, want := range map[string]string{
		"a|$|x|$\n-|-\n$5|$6":                         "<table><tr><th>a</th><th>‹|x|›</th></tr><tr><td>$5</td><td>$6</td></tr></table>",
		"a ($)|b ($)\n-|-":                            "<table><tr><th>a ($)</th><th>b ($)</th></tr></table>",
		"$a =\nb$ and $$c\n- d\n# e\n> f$$.":          "‹a =\nb› and «c\n- d\n# e\n> f».",
		"$$\nx\n=\n    y\n$$":                         "«\nx\n=\n    y\n»",
		"> - $$a\n>   > b$$":                          "<blockquote><ul><li>«a\n   > b»</li></ul></blockquote>",
		`\\[ a \\] \\(b\\) \[c\] \(d\)`:               "« a » ‹b› [c] (d)",
		"\\begin{align*}\n[f](t) \\\\\n\\end{align*}": "«\\begin{align*}\n[f](t) \\\\\n\\end{align*}»",
		`$ x $, $2 $ and $a\$b$`:                      `‹ x ›, ‹2 › and ‹a\$b›`,
		"7$ or 8$, $5 and $6":                         "7$ or 8$, $5 and $6",
		`4$\times$4, 2 $\le$3, $n$2배`:                 `4‹\times›4, 2 ‹\le›3, ‹n›2배`,
		"$5-$6\n\n$DIR/$1":                            "$5-$6\n$DIR/$1",
		`$a \text{ if $b$ or $c$} $ $\frac{d$ $e$`:    `‹a \text{ if }{b}\text{ or }{c}\text{} › ‹\frac{d› ‹e›`,
		"´a\\|b\\|´|c\n-|-":                           "<table><tr><th><code>a|b|</code></th><th>c</th></tr></table>",
		"$HOME and $PATH":                             "$HOME and $PATH",
		"$5 for $x$":                                  "$5 for ‹x›",
		"$a ´b$´ \\$c\\$":                             "$a <code>b$</code> $c$",
		"$$a\n\nb$$":                                  "$$a\nb$$",
		"    $a$\n\n~~~\n$b$\n~~~":                    "<pre><code>$a$\n</code></pre><pre>$b$</pre>",
		"[$a$](u$v$) ![$b$](w)":                       `<a href="u$v$">‹a›</a> <img src="w" alt="$b$">`,
		"a <code>$b$</code> $c$":                      "a <code>$b$</code> ‹c›",
		"<div id='$a$'>$b\nc$<script>$d$</script>":    "<div id='$a$'>‹b\nc›<script>$d$</script>",
		"**$s$**가 상어**(1)**은 **상어**(2)":               "<strong>‹s›</strong>가 상어<strong>(1)</strong>은 <strong>상어</strong>(2)",
		"~~(a)~~는 1~6, 2~20":                          "<del>(a)</del>는 1~6, 2~20",
	} {
		equal(t, source, tidy.Replace(sketch(parse(t, source))[0]), want)
	}
}

func TestDialects(t *testing.T) {
	github := &Dialect{Math: GitHub}
	velog := &Dialect{Velog: true}
	joining := &Dialect{Math: PageScript, BreaksLines: true, NoFootnotes: true}
	script := &Dialect{Math: PageScript, Anchor: strings.ToLower}
	for _, test := range []struct {
		dialect      *Dialect
		source, want string
	}{
		{nil, "1~6\n$s$가 **(2)**에[^a]\n\n[^a]: b", "1~6\n$s$가 **(2)**에[^a]\n\n[^a]: b"},
		{github, `1~6 2\~20 ~~a~~ ´~´ http://a.com/~b`, `1\~6 2\~20 ~~a~~ ´~´ http://a.com/~b`},
		{github, "**(2, 3)**에서 ***(a)***은 **b**가", "<strong>(2, 3)</strong>에서 <em><strong>(a)</strong></em>은 **b**가"},
		{github, "http://a.com/1을 (www.a.com/b)에 <http://a.com>은 http://a.com/상어 http://a.com 끝",
			"<http://a.com/1>을 ([www.a.com/b](<http://www.a.com/b>))에 <http://a.com>은 http://a.com/상어 http://a.com 끝"},
		{script, `$5 and \$6 for $x$`, "<span>$</span>5 and <span>$</span>6 for $x$"},
		{github, "Split \\$100: $100/2$, \\$x\\$.\n\nOnly \\$5.\n\n$5 or $6",
			"Split <span>$</span>100: $100/2$, <span>$</span>x<span>$</span>.\n\nOnly \\$5.\n\n<span>$</span>5 or <span>$</span>6"},
		{github, `$s$가 $a_1$, $ \{b\} $`, `$´s´$가 $a_1$, $´\{b\}´$`},
		{github, "a|b\n-|-\n$|x|$ |$$y$$", "a|b\n-|-\n$\\vert x\\vert$ |$´\\displaystyle y´$"},
		{github, "> 1. a $$b\n>    - c$$ - d", "> 1. a\n>\n>    ´´´math\n>    b - c\n>    ´´´\n>\n>    &#45; d"},
		{velog, "a\n$$b % c\n$$\n\\\\[d\\\\]\ne\nf", "a\n\n$$\nb\n$$\n\n$$\nd\n$$\n\ne f"},
		{velog, "\\begin{align}\na &= b\n\\end{align}", "$$\n\\begin{aligned} a &= b \\end{aligned}\n$$"},
		{velog, "$$\\begin{alignat}{1} a &= b \\end{alignat}$$", "$$\n\\begin{alignedat}{1} a &= b \\end{alignedat}\n$$"},
		{velog, "- ´´´math\n  a\n  ´´´\n\n$5 and $6", "- $$\n  a\n  $$\n\n\\$5 and \\$6"},
		{joining, "a\nb  \nc\\\nd\n\n> e\n> f\n\n- g\n  h\n- i\n\n´´´\nj\nk\n´´´", "a b  \nc\\\nd\n\n> e f\n\n- g h\n- i\n\n´´´\nj\nk\n´´´"},
		{joining, "a![^y] b[^x] ´[^x]´\n\n[^x]: one\nline\n\n    more\n[^y]: 1~2\n[^z]: unused\n\nend",
			"a!<sup>\\[1\\]</sup> b<sup>\\[2\\]</sup> ´[^x]´\n\n\n\n\nend\n1. 1\\~2\n2. one line\n\n    more"},
		{velog, "<details>\n<summary>s</summary>\n\n´<details>´\n\n</details>", "<div>\n<div><b>s</b></div>\n\n´<details>´\n\n</div>"},
		{velog, "**a** *b*_c_ **(d)**는 move_fish N * N 10<sup>6</sup>\n1) e", "**a** *b*<em>c</em> <strong>(d)</strong>는 move\\_fish N \\* N 10⁶\n\n1. e"},
		{velog, `a <video src="b.mp4"></video>`, `a <a href="b.mp4">b.mp4</a></video>`},
		{script, "# A\n$a_1 * \\{$ $$b\\\\c$$", "# <a id=\"a\"></a>A\n$a\\_1 \\* \\\\{$\n\n$$b\\\\\\\\c$$"},
	} {
		cells, footnotes := parse(t, test.source).Markdown(test.dialect)
		equal(t, test.source, cells[0]+footnotes, test.want)
	}
}

func TestRelink(t *testing.T) {
	d := parse(t, "´![a](a)´ [![a](a)](<b c> 'b c') <!-- <a href=x> -->\n![d][e]", "\n[e]: e\\(\n[unused]: u\n\n<p>\n<img alt='src=x' src=f&amp;>")
	var seen []string
	d.Relink(func(l Link) string {
		seen = append(seen, fmt.Sprint(l))
		return fmt.Sprint(len(seen))
	})
	equal(t, "links", strings.Join(seen, ""), "{{0 0} b c false false}{{0 0} a true true}{{1 5} f& true true}{{1 1} e( true true}")
	cells, _ := d.Markdown(nil)
	equal(t, "Markdown", strings.Join(cells, ""),
		"´![a](a)´ [![a](2)](1 'b c') <!-- <a href=x> -->\n![d][e]\n\n[e]: 4\n[unused]: u\n\n<p>\n<img alt='src=x' src=\"3\">")
	equal(t, "HTML", strings.Join(sketch(d), ""), `<p><code>![a](a)</code> <a href="1" title="b c"><img src="2" alt="a"></a> <!-- <a href=x> -->`+
		"\n"+`<img src="4" alt="d"></p>`+"\n<p>\n"+`<img alt='src=x' src="3">`)
}

func TestRelinkHTML(t *testing.T) {
	const markup = `<img srcset="a.png 1x, b.png 2x"><object data=c></object><iframe src='d' title=e></iframe>`
	equal(t, markup, RelinkHTML([]byte(markup), func(l Link) string { return "x/" + l.Address }),
		`<img srcset="x/a.png 1x, x/b.png 2x"><object data="x/c"></object><iframe src="x/d" title=e></iframe>`)
}

func TestValuesStayText(t *testing.T) {
	for _, test := range []struct{ source, value, want string }{
		{"a ´{go} x´ ´´ ´{go} y´ ´´ ´{go}´ ´{go}z´", "1.5", "a 1.5 <code>´{go} y´</code> <code>{go}</code> <code>{go}z</code>"},
		{"´{go} x´", "<b>*a*\n_b_ [c](d) $e$ ~~f~~ &lt; \\ `g` https://h.com", "&lt;b&gt;*a* _b_ [c](d) $e$ ~~f~~ &amp;lt; \\ ´g´ https://h.com"},
		{"´{go} x´. Then", "5", "5. Then"},
		{"´{go} x´", "- a", "- a"},
		{"´{go} x´", "# a", "# a"},
		{"[a]´{go} x´", "(1,2)", "[a](1,2)"},
		{"**´{go} x´**에서", "(1, 2)", "<strong>(1, 2)</strong>에서"},
		{"´{go} x´", "a@b.com", "a@b.com"},
		{"$n = ´{go} x´$", "42", "‹n = 42›"},
		{"$2^´{go} x´$", "10", "‹2^{10}›"},
		{"$p = ´{go} x´ + 1$", "[5% 6%]", `‹p = [5\%\ 6\%] + 1›`},
		{"<p>´{go} x´ <code>´{go} y´</code></p>\n", "<b>*$a$", "&lt;b>*&#36;a&#36; <code>´{go} y´</code>"},
	} {
		d := parse(t, test.source)
		found := d.Expressions()
		if len(found) != 1 || found[0].Code != "x" {
			t.Fatalf("%q has the expressions %v", test.source, found)
		}
		filled := d.Fill(map[Expression]string{found[0]: test.value})
		equal(t, test.source, sketch(parse(t, filled...))[0], "<p>"+test.want+"</p>")
	}
}

func TestExpressionInAFootnoteThatAnotherCellUses(t *testing.T) {
	if found := parse(t, "[^a]: ´{go} x´").Expressions(); len(found) != 1 {
		t.Errorf("got %v, want one expression", found)
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"a\n$$b":                      "1: $$ is shown as text",
		"a\n\\[\nb = c\n\\]":          `1: \[ ... \] is shown as text, as in Jupyter: a formula takes \\[ ... \\]`,
		`\(a_1\)`:                     `0: \( ... \) is shown`,
		"a|b\n-|-\n´{go} x | 1´|c":    "2: ´{go} is shown as text",
		`\[1\] \[a\_b = 2\] \(c\) $5`: "",
		"´´ ´{go} x´ ´´ \\´{go} x\n\n<p>´{go} x´\n\n    ´{go} x": "",
	} {
		var got string
		for _, w := range parse(t, source).Warnings() {
			got += fmt.Sprintf("%d: %s\n", w.Line, strings.ReplaceAll(w.Message, "`", "´"))
		}
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestRefusesAWideTableOfShortRows(t *testing.T) {
	table := func(row string) string {
		return strings.Repeat("a|", 2000) + "\n" + strings.Repeat("-|", 2000) + "\n" + strings.Repeat(row+"\n", 60)
	}
	_, err := Parse(table("1"))
	if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Line != 52 {
		t.Errorf("got %#v, want a refusal at row 51", err)
	}
	parse(t, table(strings.Repeat("|", 1000)))
}

// Each of these took goldmark quadratic time.
func TestRefusesAParagraphOfMarks(t *testing.T) {
	for _, unit := range []string{"*a_ ", "a**b c* ", "[a](<", "[ ", "<!-- ", "[a]: b\n", "[^a]: b\n"} {
		_, err := Parse("first", "\nx\n\n"+strings.Replace(strings.Repeat(unit, 100_000), "<!--", "a", 1))
		if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Cell != 1 || limit.Line < 3 {
			t.Errorf("%q: got %#v, want a refusal", unit, err)
		}
	}
	parse(t, strings.Repeat("*a* [b](c)\n\n", maxMarks))
}

// FuzzProse checks that no prose hides or moves the cells after it.
func FuzzProse(f *testing.F) {
	for _, seed := range []string{
		"<!--", "<pre>", "$$", "[^a]: b\n\n[^a]", "[a]:", "a|b\n-|-", "> ```", "[a]: <", "# $`$", "-\t$$a\nb$$ [c](d)", "```math\na", "`{go} a`",
		"$^`{go} a`$", "<p>`{go} a", "`\\|`|b\n-|-", "www.a.com을",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		d, err := Parse(source, "next")
		if err != nil {
			t.Skip(err)
		}
		d.Relink(func(Link) string { return "moved" })
		values := map[Expression]string{}
		for _, e := range d.Expressions() {
			values[e] = "1"
		}
		got := sketch(d)[1] + d.Fill(values)[1]
		for _, dialect := range []*Dialect{nil, {Anchor: strings.TrimSpace}, {BreaksLines: true, NoFootnotes: true}, {Velog: true}} {
			cells, _ := d.Markdown(dialect)
			got += cells[1]
		}
		if got != "<p>next</p>\nnextnext\nnext\nnext\nnext\n" {
			t.Errorf("%q gave %q", source, got)
		}
	})
}

func TestWithoutUnused(t *testing.T) {
	for source, want := range map[string]string{
		"a\n\n[//]: # (why)\n\nb":                  "a\n\n\n\nb",
		"[//]: #\n  (why)\n[x]: /x\n[X] ![i][p]":   "\n\n[x]: /x\n[X] ![i][p]",
		"![i][p] [q][]\n\n[p]: p.png\n[q]: /q":     "![i][p] [q][]\n\n[p]: p.png\n[q]: /q",
		"a[^1]\n\n[^1]: one\n[^2]: two\n    more":  "a[^1]\n\n[^1]: one\n\n",
		"```\n[//]: # (shown)\n```\n\n    [a]: /b": "```\n[//]: # (shown)\n```\n\n    [a]: /b",
		"[far]: /used/in/the/next/cell":            "[far]: /used/in/the/next/cell",
	} {
		if got := parse(t, source, "[far]").WithoutUnused(); got[0] != want || got[1] != "[far]" {
			t.Errorf("%q becomes %q, want %q", source, got, want)
		}
	}
}
