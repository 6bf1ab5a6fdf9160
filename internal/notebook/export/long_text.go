package export

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/terminal"
)

// A browser takes seconds to lay out a megabyte of short lines, and no time for a
// closed fold. So printed text past maxOpenText has its middle in folds.
const (
	maxOpenText = 1 << 20
	openEnd     = 16 << 10
	foldedPiece = 256 << 10
)

// textBlock returns the HTML for printed text.
func (r *report) textBlock(class, printed string) string {
	key := cacheKey{kind: class + " " + r.Language, source: printed}
	known, ok := r.Cache.get(key)
	if !ok {
		known.markup = r.layOutText(class, printed)
		r.Cache.put(key, known)
	}
	return known.markup
}

func (r *report) layOutText(class, printed string) string {
	block := func(s terminal.Screen) string {
		return `<pre class="` + class + `"><samp>` + s.HTML() + "</samp></pre>\n"
	}
	if screen := terminal.Print(printed); len(printed) <= maxOpenText || len(screen.String()) <= maxOpenText {
		return block(screen)
	}
	start, rest := cutLines(printed, openEnd)
	middle, end := cutLines(rest, len(rest)-openEnd)
	var b strings.Builder
	b.WriteString(block(terminal.Print(start)))
	for line := 1 + strings.Count(start, "\n"); middle != ""; {
		var piece string
		piece, middle = cutLines(middle, foldedPiece)
		last := line + strings.Count(strings.TrimSuffix(piece, "\n"), "\n")
		label := fmt.Sprintf(i18n.Lang(r.Language).Text("Lines %d to %d"), line, last)
		b.Write(Join(fold(folded, label, plain(block(terminal.Print(piece))))))
		line += strings.Count(piece, "\n")
	}
	return b.String() + block(terminal.Print(end))
}

// cutLines cuts text at the end of a line shortly before an offset, or else of a character.
func cutLines(text string, at int) (before, after string) {
	if at >= len(text) {
		return text, ""
	}
	if i := strings.LastIndexByte(text[:at], '\n'); i >= 0 && i >= at-openEnd/2 {
		return text[:i+1], text[i+1:]
	}
	for back := 1; back < utf8.UTFMax && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return text[:at], text[at:]
}
