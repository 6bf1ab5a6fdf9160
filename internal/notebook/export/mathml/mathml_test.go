package mathml

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"
)

// sketch shortens markup: <msup><mi>n</mi><mn>2</mn></msup> is "sup(n 2)".
func sketch(markup string) string {
	for _, rule := range [][2]string{
		{`<m(i|n|o|text|space)\b[^>]*>|</?mrow[^>]*>`, ""}, {`</m(i|n|o|text|space)>`, " "},
		{`<m(\w+)[^>]*>`, "$1("}, {` *</m\w+>`, ") "}, {` +`, " "}, {`\( `, "("}, {` \)`, ")"},
	} {
		markup = regexp.MustCompile(rule[0]).ReplaceAllString(markup, rule[1])
	}
	return strings.TrimSpace(markup)
}

func TestConvert(t *testing.T) {
	for tex, want := range map[string]string{
		`O(N^2 \log N)`:                                     "O (sup(N 2) log N)",
		`2^10 - 2^{10}`:                                     "sup(2 1) 0 − sup(2 10)",
		`\mathcal{O}(1{,}000)`:                              "𝒪 (1,000)",
		`a_i^2 < 1.5`:                                       "subsup(a i 2) &lt; 1.5",
		`\sum_{i=1}^n i`:                                    "underover(∑ i = 1 n) i",
		`\frac12 \sqrt[3]{x}`:                               "frac(1 2) root(x 3)",
		`\left\lfloor x \right.`:                            "⌊ x",
		`\{\alpha\} \text{상어 <}`:                            "{ α } 상어\u00a0&lt;",
		`\begin{cases}1&a\\2\end{cases}`:                    "{ table(tr(td(1) td(a)) tr(td(2)))",
		`_nC_r \not\equiv \mathbb{F}`:                       "sub(n) sub(C r) ≢ 𝔽",
		`\left\| x \right\| % norm`:                         "‖ x ‖",
		`a \\[4pt] \texttt{b\_c}`:                           "table(tr(td(a)) tr(td(b_c)))",
		`{n \choose k} + 1 \over 2`:                         "frac((frac(n k)) + 1 2)",
		`\sum_{\substack{i\\j}}`:                            "under(∑ table(tr(td(i)) tr(td(j))))",
		`{\color{red} a} \textcolor{blue}b \xrightarrow{c}`: "a b over(⟶ c)",
		`\begin{array}{|c|l}\hline a&b\\\hline\end{array}`:  "table(tr(td(a) td(b)))",
		`\begin{equation}\displaystyle\sum\limits_i\label{s}\end{equation}`: "table(tr(td(under(∑ i))))",
	} {
		markup, err := Convert(tex)
		if got := sketch(markup); err != nil || got != want {
			t.Errorf("%s: got %q (%v), want %q", tex, got, err, want)
		}
	}
}

func TestRefusesRatherThanGuesses(t *testing.T) {
	for _, tex := range []string{
		`\unknown`, `{a`, `a}`, `a^`, `a^b^c`, `\frac{a}`, `a & b`, `\left(a`, `\begin{cases}a`, `a\`, `\color{a"b}`, `\hspace{a"}`, `\xrightarrow[a]{b}`, strings.Repeat("{", 1e3), strings.Repeat("{", 1e5),
	} {
		if markup, err := Convert(tex); err == nil {
			t.Errorf("%.20s gave %s", tex, markup)
		}
	}
}

func FuzzMarkupIsWellFormed(f *testing.F) {
	f.Add(`\begin{pmatrix}\hat a_1 & \text{<} \\ \left(\frac12\right) \& \end{pmatrix}`)
	f.Fuzz(func(t *testing.T, tex string) {
		markup, err := Convert(tex)
		if err != nil || strings.ContainsFunc(tex, func(r rune) bool { return r < ' ' || r >= 0xFFFD }) {
			return
		}
		if err := xml.Unmarshal([]byte(markup), new(struct{})); err != nil {
			t.Errorf("%s gave %s: %v", tex, markup, err)
		}
	})
}
