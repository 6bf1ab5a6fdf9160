package export

// Errors and warnings quote code: a line under each place, and expressions within
// a message. This file takes out what they quote of cells whose input is removed.
// It goes by the text alone, which is all that a saved notebook has.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/download"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export/terminal"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// ellipsis stands for a quotation that was taken out.
const ellipsis = "…"

var (
	// token matches a place, quoted text, a word, a number or one mark. The type
	// checker cuts a long string to 72 characters, and leaves its quotes unclosed.
	token = text.LazyRegexp(`(?:cell|line) \d+|(?::\d+)+:|".{68}\.\.\.|"(?:[^"\\\n]|\\.)*"|` + "`[^`\n]*`" + `|\d[\w.]*|[\pL_][\pL\pN_]*|\S`)
	// compileError matches a message at a line and a column, and stackFrame a call in a cell.
	compileError = text.LazyRegexp(`^\s*(?:cell \d+|In ?\[\d+\]|injected parameters).*:\d+:\d+: `)
	stackFrame   = text.LazyRegexp(`^  in .*, line \d+`)
	// valuesLine matches a line that starts the values of variables, under a call in a stack.
	valuesLine = text.LazyRegexp(`^      (?:with \S+ = |\.\.\. \d+ more call)`)
	// inertLine matches a line that leaves no value behind.
	inertLine = text.LazyRegexp(`^\s*(?:$|//|%(?:show|check|program|replay)\b)`)
	// firstLineLead matches the line above the first line of a cell to rerun.
	firstLineLead = text.LazyRegexp(`^  \S.* starts with\n?$`)
)

// A codeSet is the source of some cells.
type codeSet struct {
	text    string
	lines   map[string]bool // trimmed
	phrases map[string]bool // each token, and each phraseLength of them in a row
}

// phraseLength is how many tokens in a row make a quotation. A name alone is none.
const phraseLength = 3

func newCodeSet(sources []string) codeSet {
	s := codeSet{strings.Join(sources, "\n"), map[string]bool{}, map[string]bool{}}
	for line := range strings.Lines(s.text) {
		s.lines[strings.TrimSpace(line)] = true
	}
	s.addPhrases(s.text)
	return s
}

// addPhrases also looks inside strings, since a message may give one, such as an
// import path, with no quotes.
func (s codeSet) addPhrases(code string) {
	tokens := token().FindAllString(code, -1)
	for i, t := range tokens {
		s.phrases[t] = true
		s.phrases[strings.Join(tokens[i:min(i+phraseLength, len(tokens))], " ")] = true
		if len(t) > 2 && t[0] == '"' && !strings.Contains(t, " ") {
			s.addPhrases(strings.ReplaceAll(t, `"`, " "))
		}
	}
}

// holdsLine reports whether the source has a line, which may be cut short.
func (s codeSet) holdsLine(line string) bool {
	start, cut := strings.CutSuffix(line, ellipsis)
	return s.lines[line] || cut && strings.Contains(s.text, start)
}

// holdsQuoted reports whether the source has the text of a quoted token, which may be cut short.
func (s codeSet) holdsQuoted(quoted string) bool {
	text, _ := strconv.Unquote(quoted)
	return slices.ContainsFunc([]string{text, quoted[1 : len(quoted)-1]}, func(text string) bool {
		text = strings.TrimRight(text, ". "+ellipsis)
		return text != "" && strings.Contains(s.text, text)
	})
}

// A redactor knows which code a reader may see.
type redactor struct {
	shown, removed codeSet
	noInput        bool
	// keepsValues says that a stack keeps the values of its variables.
	keepsValues bool
}

func (o Options) removesInput(c *document.Cell) bool {
	return o.NoInput || c.HasTag(document.TagRemoveInput) || c.HasTag(document.TagRemoveCell)
}

// redactorFor returns false if no code is removed.
func (o Options) redactorFor(n *document.Notebook) (redactor, bool) {
	var shown, removed []string
	for _, c := range n.Cells {
		if c.Kind == document.Code && o.removesInput(c) {
			removed = append(removed, c.Source)
		} else if c.Kind == document.Code {
			shown = append(shown, c.Source)
		}
	}
	if removed == nil {
		return redactor{}, false
	}
	return redactor{shown: newCodeSet(shown), removed: newCodeSet(removed), noInput: o.NoInput}, true
}

// redacted returns the notebook with no quotation of removed code in its outputs.
func (o Options) redacted(n *document.Notebook) *document.Notebook {
	r, ok := o.redactorFor(n)
	if !ok {
		return n
	}
	clean := *n
	clean.Cells = nil
	makers := slices.DeleteFunc(slices.Clone(n.Cells), func(c *document.Cell) bool { return !o.hidesValues(c) })
	belowMaker := false
	for _, original := range n.Cells {
		c := *original
		c.Outputs = c.ShownOutputs() // in which no line is split between two outputs
		// Any variable may hold what removed code has made, once that has run.
		belowMaker = belowMaker || o.hidesValues(original)
		r.keepsValues = !belowMaker && !slices.ContainsFunc(makers, func(m *document.Cell) bool { return 0 < m.Count && m.Count < c.Count })
		for i, output := range c.Outputs {
			c.Outputs[i] = r.output(output, o.removesInput(&c))
		}
		clean.Cells = append(clean.Cells, &c)
	}
	return &clean
}

// hidesValues reports whether a cell's code is removed, and may make values.
func (o Options) hidesValues(c *document.Cell) bool {
	return c.Kind == document.Code && o.removesInput(c) && lists.Any(strings.Lines(c.Source), func(line string) bool { return !inertLine().MatchString(line) })
}

// RemovesCode reports whether a rendering leaves out the code of any cell.
func (o Options) RemovesCode(n *document.Notebook) bool {
	return slices.ContainsFunc(n.Cells, func(c *document.Cell) bool { return c.Kind == document.Code && o.removesInput(c) })
}

// Published returns copies of the notebook's cells, with only the outputs and inline values
// that its report shows, and as it shows them. They are safe to show among any other cells.
func (o Options) Published(n *document.Notebook) (cells []*document.Cell) {
	for _, original := range o.redacted(n).Cells {
		c, v := *original, o.viewOf(original)
		c.Outputs = slices.Clone(c.Outputs)
		if v.cell == removed || c.HasTag(document.TagRemoveOutput) && c.Kind == document.Code {
			c.Outputs, c.Values = nil, nil
		}
		for i, output := range c.Outputs {
			if v.input == removed {
				c.Outputs[i] = withoutUnshownRows(output)
			}
		}
		cells = append(cells, &c)
	}
	return cells
}

// withoutUnshownRows removes an output's downloads that hold more than it shows.
func withoutUnshownRows(output document.Output) document.Output {
	switch o := output.(type) {
	case document.Panel:
		return o.Map(withoutUnshownRows)
	case document.Data:
		if o.Forms[display.MIMEHTML] != nil {
			o.Forms = maps.Clone(o.Forms)
			o.Forms[display.MIMEHTML] = []byte(download.RemoveUnshown(string(o.Forms[display.MIMEHTML])))
		}
		return o
	}
	return output
}

// ErrorText returns an error of the notebook's run as its report may show it.
func ErrorText(n *document.Notebook, f document.Failure, options Options) string {
	if r, ok := options.redactorFor(n); ok {
		f = r.failure(f, options.NoInput)
	}
	return failureText(f)
}

func (r redactor) output(output document.Output, ownInputRemoved bool) document.Output {
	switch o := output.(type) {
	case document.Stream:
		o.Text = r.stream(o)
		return o
	case document.Failure:
		return r.failure(o, ownInputRemoved)
	case document.Data:
		return r.data(o)
	case document.Panel:
		return o.Map(func(inner document.Output) document.Output { return r.output(inner, ownInputRemoved) })
	}
	return output
}

func (r redactor) failure(f document.Failure, ownInputRemoved bool) document.Failure {
	traceback := terminal.Print(strings.Join(f.Traceback, "\n")).String()
	message := terminal.Print(f.Message).String()
	// These two carry the program's own words, which may well be like its code.
	ownWords := f.Name == "panic" || f.Name == "error"
	f.Message = r.lines(message, ownWords)
	switch ours := message != "" && strings.HasPrefix(traceback, message); {
	case ours && r.noInput:
		f.Traceback = []string{f.Message}
	case ours:
		f.Traceback = []string{r.lines(traceback, ownWords)}
	case ownInputRemoved || r.hasRemovedLine(traceback): // another kernel lays out its code in its own way
		f.Traceback = nil
	}
	return f
}

func (r redactor) hasRemovedLine(text string) bool {
	for line := range r.removed.lines {
		if line != "" && !r.shown.lines[line] && strings.Contains(text, line) {
			return true
		}
	}
	return false
}

// lines redacts the text of an error. An excerpt stays only if it is a line of
// shown code, since its cell may have been edited after the error was saved.
func (r redactor) lines(text string, ownWords bool) string {
	var kept []string
	dropped, inValues := false, false
	for line := range strings.SplitSeq(text, "\n") {
		if inValues = valuesLine().MatchString(line) || inValues && strings.HasPrefix(line, "      "); inValues {
			if r.keepsValues && !dropped {
				kept = append(kept, line)
			}
			continue
		}
		code := strings.TrimSpace(line)
		switch isCaret := code != "" && strings.Trim(code, "^~") == ""; {
		case isCaret && dropped, !isCaret && isExcerpt(line) && !r.shown.holdsLine(code):
			if last := len(kept) - 1; last >= 0 && firstLineLead().MatchString(kept[last]) {
				kept = kept[:last]
			}
			dropped = true
			continue
		case !isExcerpt(line) && !stackFrame().MatchString(line):
			line = r.message(line, ownWords)
		}
		kept, dropped = append(kept, line), false
	}
	return strings.Join(kept, "\n")
}

func isExcerpt(line string) bool { return strings.HasPrefix(line, "    ") }

// stream redacts the errors and warnings among printed text, such as a check's
// compile errors, or the stack of a goroutine that outlived its cell.
func (r redactor) stream(s document.Stream) string {
	var b, diagnostic strings.Builder
	flush := func() {
		b.WriteString(r.lines(diagnostic.String(), false))
		diagnostic.Reset()
	}
	for line := range strings.Lines(s.Text) {
		if compileError().MatchString(line) || stackFrame().MatchString(line) ||
			s.Stderr && strings.HasPrefix(line, "warning: ") || (s.Stderr || diagnostic.Len() > 0) && firstLineLead().MatchString(line) ||
			diagnostic.Len() > 0 && (isExcerpt(line) || strings.HasPrefix(strings.TrimLeft(line, " "), "\t")) {
			diagnostic.WriteString(line)
			continue
		}
		flush()
		b.WriteString(line)
	}
	flush()
	return b.String()
}

// message replaces what one line of a message quotes of removed code.
func (r redactor) message(line string, ownWords bool) string {
	spans, tokens := token().FindAllStringIndex(line, -1), token().FindAllString(line, -1)
	isRemoved := func(phrase string) bool { return r.removed.phrases[phrase] && !r.shown.phrases[phrase] }
	// A compiler's message has no values but those of the code, and may respell a string.
	fromCompiler := compileError().MatchString(line)
	var b strings.Builder
	written, quotedUntil := 0, -1 // an offset in the line, and the index of a token
	for i, t := range tokens {
		inQuotation := i <= quotedUntil+1 && quotedUntil >= 0
		switch {
		case !ownWords && i+phraseLength <= len(tokens) && isRemoved(strings.Join(tokens[i:i+phraseLength], " ")):
			quotedUntil = i + phraseLength - 1
		case len(t) > 1 && (t[0] == '"' || t[0] == '`') && (fromCompiler || r.removed.holdsQuoted(t)) && !r.shown.holdsQuoted(t),
			fromCompiler && '0' <= t[0] && t[0] <= '9' && isRemoved(t):
			quotedUntil = max(quotedUntil, i)
		}
		if i > quotedUntil {
			continue
		}
		if !inQuotation {
			b.WriteString(line[written:spans[i][0]] + ellipsis)
		}
		written = spans[i][1]
	}
	return b.String() + line[written:]
}
