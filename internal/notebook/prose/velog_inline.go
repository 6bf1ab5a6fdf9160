package prose

// This file writes the inside of a paragraph for Velog. It uses Markdown's marks where
// nothing near them could be misread, and HTML's tags elsewhere.

import (
	"bufio"
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	velogEscaper = strings.NewReplacer(
		`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "`", "\\`", "~", `\~`, "|", `\|`, "$", `\$`,
		"& ", "& ", "&", "&amp;", "<", "&lt;", "://", "&#58;//", "mailto:", "mailto&#58;", "\n", " ", "\r", " ", "\t", " ",
	)
	// plainEmphasis matches what stars or tildes can safely enclose.
	plainEmphasis = text.LazyRegexp(`^[\pL\pN]([^*~]*[\pL\pN])?$`)
	// plainAddress matches what can stand between a link's parentheses.
	plainAddress = text.LazyRegexp(`^[^\s()<>\\|;"'\x60]+$`)
	addressInTag = strings.NewReplacer("|", "%7C")
)

// velogText returns Markdown that shows the text.
func velogText(text string) string {
	var b strings.Builder
	for _, r := range velogEscaper.Replace(text) {
		if r != ' ' && unicode.IsSpace(r) { // which would be trimmed
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// inlines writes the siblings from first up to end.
func (w *velogWriter) inlines(first, end ast.Node) string {
	var pieces []string
	for node := first; node != end; {
		var piece, previous string
		if len(pieces) > 0 {
			previous = pieces[len(pieces)-1]
		}
		if text, next := w.textFrom(node, end); next != node {
			piece, node = velogText(text), next
		} else if script, next := w.script(node, end); next != node {
			piece, node = script, next
		} else {
			piece, node = w.inline(node, previous), node.NextSibling()
		}
		if piece == "" {
			continue
		}
		switch c := piece[0]; {
		case strings.HasSuffix(previous, "$") && !strings.HasSuffix(previous, `\$`) && util.IsNumeric(c):
			piece = asReference(piece) // No formula ends before a digit.
		case strings.HasSuffix(previous, "!") && c == '[':
			pieces[len(pieces)-1] = previous[:len(previous)-1] + `\!`
		}
		pieces = append(pieces, piece)
	}
	return strings.ReplaceAll(strings.Join(pieces, ""), noncharacter, "<br>")
}

// textFrom returns what a run of text nodes reads as, and the node after them. A hard
// break is a noncharacter, which no source holds.
func (w *velogWriter) textFrom(node, end ast.Node) (string, ast.Node) {
	var markup strings.Builder
	out := bufio.NewWriterSize(&markup, 64)
	for ; node != end && node.Kind() == ast.KindText; node = node.NextSibling() {
		text := node.(*ast.Text)
		if text.IsRaw() {
			goldhtml.DefaultWriter.RawWrite(out, text.Value(w.source))
		} else {
			goldhtml.DefaultWriter.Write(out, text.Value(w.source))
		}
		if text.HardLineBreak() {
			goldhtml.DefaultWriter.RawWrite(out, []byte(noncharacter))
		} else if text.SoftLineBreak() {
			goldhtml.DefaultWriter.RawWrite(out, []byte(" "))
		}
	}
	_ = out.Flush() // Writing to a Builder cannot fail.
	return html.UnescapeString(markup.String()), node
}

// script writes a sup or sub element that starts at the node in Unicode's own raised
// or lowered characters, if it can, and returns the node after it.
func (w *velogWriter) script(node, end ast.Node) (string, ast.Node) {
	if node.Kind() != ast.KindRawHTML {
		return "", node
	}
	text, closer := w.textFrom(node.NextSibling(), end)
	if closer == end || closer.Kind() != ast.KindRawHTML {
		return "", node
	}
	if script, ok := asScript(w.text(extent(node)) + html.EscapeString(text) + w.text(extent(closer))); ok {
		return script, closer.NextSibling()
	}
	return "", node
}

// inline writes a node that is not text. It follows what was written as previous.
func (w *velogWriter) inline(node ast.Node, previous string) string {
	switch node := node.(type) {
	case *ast.Emphasis:
		return w.emphasis(node, strings.Repeat("*", node.Level), []string{1: "em", 2: "strong"}[node.Level], previous)
	case *extast.Strikethrough:
		return w.emphasis(node, "~~", "del", previous)
	case *ast.CodeSpan:
		code := strings.ReplaceAll(w.plainText(node), "\n", " ")
		if strings.Contains(code, "`") || strings.Contains(code, "|") && isInside(node, extast.KindTableCell) ||
			code != strings.TrimSpace(code) || strings.HasSuffix(previous, "`") {
			return "<code>" + velogText(code) + "</code>"
		}
		return "`" + code + "`"
	case *ast.Link:
		return link(w.inlines(node.FirstChild(), nil), string(util.URLEscape(node.Destination, true)))
	case *ast.AutoLink:
		address := string(util.URLEscape(node.URL(w.source), false))
		if node.AutoLinkType == ast.AutoLinkEmail && !strings.HasPrefix(strings.ToLower(address), "mailto:") {
			address = "mailto:" + address
		}
		label := string(node.Label(w.source))
		if label == address && strings.HasPrefix(address, "http") && plainAddress().MatchString(address) && !strings.ContainsAny(address, "&@") {
			return "<" + address + ">"
		}
		return link(velogText(label), address)
	case *ast.Image:
		alt, address := w.altText(node), string(util.URLEscape(node.Destination, true))
		if plainAddress().MatchString(address) && velogText(alt) == alt {
			return "![" + alt + "](" + address + ")"
		}
		return `<img src="` + html.EscapeString(addressInTag.Replace(address)) + `" alt="` + strings.ReplaceAll(html.EscapeString(alt), "|", "&#124;") + `">`
	case *formulaNode:
		return inlineFormula(node)
	case *ast.RawHTML:
		tag := nodeRenderer{doc: w.Doc}.raw(node.Segments.Sliced(0, node.Segments.Len()))
		if strings.HasPrefix(tag, "<!--") {
			return ""
		}
		return w.tags.translate(oneLine(tag))
	case *extast.FootnoteLink:
		return fmt.Sprintf(`\[%d\]`, node.Index)
	case *extast.TaskCheckBox: // Velog would drop the tick of a real one.
		if node.IsChecked {
			return "☑ "
		}
		return "☐ "
	}
	return "" // a footnote's link back
}

func (w *velogWriter) emphasis(node ast.Node, mark, tag, previous string) string {
	content := w.inlines(node.FirstChild(), nil)
	if plainEmphasis().MatchString(content) && !strings.HasSuffix(previous, mark[:1]) {
		return mark + content + mark
	}
	return "<" + tag + ">" + content + "</" + tag + ">"
}

func link(content, address string) string {
	if plainAddress().MatchString(address) && !strings.ContainsAny(content, "[]`") {
		return "[" + content + "](" + address + ")"
	}
	return `<a href="` + html.EscapeString(addressInTag.Replace(address)) + `">` + content + "</a>"
}

func (w *velogWriter) altText(parent ast.Node) string {
	var alt strings.Builder
	for node := parent.FirstChild(); node != nil; {
		text, next := w.textFrom(node, nil)
		if next == node {
			text, next = w.altText(node), node.NextSibling()
		}
		alt.WriteString(strings.ReplaceAll(text, noncharacter, " "))
		node = next
	}
	return alt.String()
}

func inlineFormula(node *formulaNode) string {
	tex := node.formula.forKaTeX()
	if node.formula.Display {
		return formulaElement(node.formula, velogText)
	}
	if isInside(node, extast.KindTableCell) {
		tex = strings.TrimSpace(withoutBars.Replace(tex))
	}
	if tex == "" || strings.HasSuffix(tex, `\$`) { // which would make two dollars in a row
		tex += "{}"
	}
	return "$" + tex + "$"
}
