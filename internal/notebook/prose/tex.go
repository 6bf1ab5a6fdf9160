package prose

// This file rewrites TeX that our report draws, and that a site's renderer would refuse.

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	texComment = text.LazyRegexp(`(\\.)|%.*`)
	// texText matches a command whose argument is text.
	texText = text.LazyRegexp(`\\(text(?:rm|bf|it|tt|sf)?|mbox|tag\*?|label)\s*\{((?:[^{}\\]|\\.)*)\}`)
	// bracketAfterRow matches a row that starts with a bracket, which would be read as a gap.
	bracketAfterRow = text.LazyRegexp(`\\\\ \[`)
	// nestable turns the environments that must stand alone into those that go between dollars.
	nestable = strings.NewReplacer(
		"{align}", "{aligned}", "{align*}", "{aligned}", "{split}", "{aligned}", "{alignat}", "{alignedat}", "{alignat*}", "{alignedat}",
		"{gather}", "{gathered}", "{gather*}", "{gathered}", "{multline}", "{gathered}", "{multline*}", "{gathered}",
		`\begin{eqnarray}`, `\begin{array}{rcl}`, `\end{eqnarray}`, `\end{array}`,
		`\begin{eqnarray*}`, `\begin{array}{rcl}`, `\end{eqnarray*}`, `\end{array}`,
		`\begin{equation}`, "", `\end{equation}`, "", `\begin{equation*}`, "", `\end{equation*}`, "",
		"matrix*}", "matrix}", "{cases*}", "{cases}", `\nonumber`, "", `\notag`, "",
	)
	// withoutBars keeps a formula in its cell of a table.
	withoutBars = strings.NewReplacer(`\\`, `\\`, `\|`, `\Vert `, "|", `\vert `)
	// percentInText keeps a percent sign from starting a comment.
	percentInText = strings.NewReplacer(`\%`, `\%`, "%", `\%`)
	// marksInText escapes what KaTeX refuses in text, and MathJax takes as it is.
	marksInText = strings.NewReplacer(
		`\_`, `\_`, "_", `\_`, `\#`, `\#`, "#", `\#`, `\&`, `\&`, "&", `\&`, `\^`, `\^`, "^", `\textasciicircum `,
	)
)

// rewriteText replaces each command whose argument is text.
func rewriteText(tex string, rewrite func(command, text string) string) string {
	return texText().ReplaceAllStringFunc(tex, func(match string) string {
		m := texText().FindStringSubmatch(match)
		return rewrite(m[1], m[2])
	})
}

// compact returns the TeX of a formula on one line, in a form that can go between dollars.
func (f Formula) compact() string {
	tex := rewriteText(f.TeX, func(command, text string) string {
		switch text = percentInText.Replace(text); command {
		case "label":
			return ""
		case "tag": // A nested environment can have none.
			return `\qquad\text{(` + text + `)}`
		case "tag*":
			return `\qquad\text{` + text + `}`
		case "mbox":
			command = "text"
		}
		return `\` + command + "{" + text + "}"
	})
	tex = oneLine(nestable.Replace(texComment().ReplaceAllString(tex, "$1")))
	if isEscaped([]byte(tex), len(tex)) { // It ended with a backslash and a space.
		tex += " {}"
	}
	return bracketAfterRow().ReplaceAllLiteralString(tex, `\\ {}[`)
}

// forKaTeX is [Formula.compact] for Velog's KaTeX 0.11.
func (f Formula) forKaTeX() string {
	return rewriteText(f.compact(), func(command, text string) string {
		return `\` + command + "{" + marksInText.Replace(text) + "}"
	})
}
