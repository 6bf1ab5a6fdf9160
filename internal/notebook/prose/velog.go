package prose

// Velog's parser, remark-parse 7, predates CommonMark: it pairs any two stars or
// underscores, and has its own rules for lists, escapes and breaks. So prose for Velog
// is written afresh from our tree, in the small part of Markdown that both read alike.
// This file writes the blocks.
//
// Velog also drops many tags. So <sup> and <sub> become Unicode's letters, or else raised and
// lowered text; merged cells become empty ones; a task list has ☐ and ☑; a video, or a frame from
// a host that it refuses, becomes a link; and align, split, multline, eqnarray and \tag become
// the nearest that its KaTeX draws.

import (
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// listBreak keeps two lists in a row from becoming one.
const listBreak = "<!-- -->"

// A velogWriter writes one document.
type velogWriter struct {
	*Doc
	anchor func(heading string) string // or nil
	tags   velogTags
}

// velog is [Doc.Markdown] for Velog.
func (d *Doc) velog(anchor func(string) string) (cells []string, footnotes string) {
	w := &velogWriter{Doc: d, anchor: anchor}
	if notes, ok := d.tree.LastChild().(*extast.FootnoteList); ok {
		footnotes = w.items(notes, func(i int) string { return fmt.Sprintf("%d. ", i+1) }, true)
	}
	cells, _ = d.cut(w.blocks(d.tree) + "\n")
	return lists.Map(cells, func(cell string) string { return strings.Trim(cell, "\n") + "\n" }), footnotes
}

// blocks writes the children of a node.
func (w *velogWriter) blocks(parent ast.Node) string {
	var b strings.Builder
	var previous ast.Node
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		text := w.block(node)
		if text == "" {
			continue
		}
		list, isList := node.(*ast.List)
		switch before, followsList := previous.(*ast.List); {
		case b.Len() == 0:
		case isList && followsList && list.IsOrdered() == before.IsOrdered():
			b.WriteString("\n\n" + listBreak + "\n\n")
		case isList && previous != nil && previous.Kind() == ast.KindTextBlock && list.FirstChild().HasChildren():
			b.WriteString("\n") // which keeps the outer list tight
		default:
			b.WriteString("\n\n")
		}
		if b.WriteString(text); text+"\n" != boundary {
			previous = node
		}
	}
	return b.String()
}

func (w *velogWriter) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return w.paragraph(node)
	case *ast.Heading:
		return w.heading(node)
	case *ast.ThematicBreak:
		return "***"
	case *ast.CodeBlock:
		return Fenced("", w.code(node))
	case *ast.FencedCodeBlock:
		if f, ok := w.fencedFormula(node); ok {
			return displayedFormula(f)
		}
		return Fenced(strings.ReplaceAll(string(node.Language(w.source)), "`", ""), w.code(node))
	case *ast.Blockquote:
		return "> " + strings.ReplaceAll(w.blocks(node), "\n", "\n> ")
	case *ast.List:
		return w.items(node, func(i int) string {
			if node.IsOrdered() {
				return fmt.Sprintf("%d. ", node.Start+i)
			}
			return "- "
		}, node.IsTight)
	case *extast.Table:
		return w.table(node)
	case *ast.HTMLBlock:
		return w.htmlBlock(node)
	}
	return "" // a link's definition, or the footnotes
}

// Fenced returns a block of code, in a fence longer than any that the code holds.
func Fenced(language, code string) string {
	longest, run := 2, 0
	for _, c := range []byte(code) {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + code + "\n" + fence
}

// paragraph writes one line, or several blocks if there are displayed formulas.
func (w *velogWriter) paragraph(node ast.Node) string {
	var blocks []string
	start := node.FirstChild()
	addText := func(end ast.Node) {
		text := strings.Trim(w.inlines(start, end), " ")
		if blockStart().MatchString(text) {
			text = asReference(text)
		}
		if text != "" {
			blocks = append(blocks, text)
		}
	}
	for child := start; child != nil; child = child.NextSibling() {
		if f, ok := child.(*formulaNode); ok && f.formula.Display {
			addText(child)
			blocks, start = append(blocks, displayedFormula(f.formula)), child.NextSibling()
		}
	}
	addText(nil)
	return strings.Join(blocks, "\n\n")
}

func displayedFormula(f Formula) string { return "$$\n" + f.forKaTeX() + "\n$$" }

func (w *velogWriter) heading(node *ast.Heading) string {
	text := w.inlines(node.FirstChild(), nil)
	if start, ok := strings.CutSuffix(text, "#"); ok {
		text = start + asReference("#")
	}
	if w.anchor != nil {
		// Velog would make the heading's id from the names of its tags too.
		if id := w.anchor(w.plainText(node)); strings.Contains(text, "<") {
			text = `<a id="` + id + `"></a>` + text
		}
	}
	return strings.Repeat("#", node.Level) + " " + text
}

// items writes the children of a node as a list.
func (w *velogWriter) items(list ast.Node, marker func(i int) string, tight bool) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		// Blank lines are indented too, since two bare ones would end the list.
		mark := marker(len(items))
		items = append(items, mark+strings.ReplaceAll(w.blocks(item), "\n", "\n"+strings.Repeat(" ", len(mark))))
	}
	if tight {
		return strings.Join(items, "\n")
	}
	return strings.Join(items, "\n\n")
}

func (w *velogWriter) table(table *extast.Table) string {
	var rows []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		line := "|"
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			line += " " + w.inlines(cell.FirstChild(), nil) + " |"
		}
		if rows = append(rows, line); len(rows) == 1 {
			line = "|"
			for _, alignment := range table.Alignments {
				line += map[extast.Alignment]string{
					extast.AlignNone: "---|", extast.AlignLeft: ":--|", extast.AlignCenter: ":-:|", extast.AlignRight: "--:|",
				}[alignment]
			}
			rows = append(rows, line)
		}
	}
	return strings.Join(rows, "\n")
}

func (w *velogWriter) htmlBlock(block *ast.HTMLBlock) string {
	formula := func(f Formula) string { return formulaElement(f, html.EscapeString) }
	markup := nodeRenderer{w.Doc, Renderers{Formula: formula}}.block(block)
	return strings.Trim(w.tags.translate(markup), " \t\n")
}

// formulaElement is for where dollars will not do. Velog draws whatever has these classes.
func formulaElement(f Formula, escape func(string) string) string {
	class := "math-inline"
	if f.Display {
		class = "math-display"
	}
	return `<span class="` + class + `">` + escape(f.forKaTeX()) + "</span>"
}
