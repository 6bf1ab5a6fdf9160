package document

// Jupytext's Markdown. A code cell is a fence opened by ```go at the start of a
// line. A region, between <!-- #region --> and <!-- #endregion -->, is one
// cell of prose whatever it holds. Other prose runs up to the next of those,
// or up to two blank lines.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	codeStart   = text.LazyRegexp("^(```+)[ \t\u00a0]*(?:go|GO)([\\s\u00a0][^`]*)?$")
	regionStart = text.LazyRegexp(`^<!--\s*#(region|markdown|md|raw)(\s.*)?-->\s*$`)
	regionEnd   = text.LazyRegexp(`^<!--\s*#end(region|markdown|md|raw)\s*-->\s*$`)
	fenceStart  = text.LazyRegexp("^ {0,3}(?:(```+)[^`]*|(~~~+).*)$")
	goLikeFence = text.LazyRegexp("(?i)^[\\s>]*(```|~~~)[`~]*\\s*(\\{?\\.?(go|golang)\\b|\\{code-cell\\})")
)

func parseMarkdown(lines []string) (*Notebook, error) {
	n, i, err := parseHeader(lines, 1)
	if err != nil {
		return nil, err
	}
	for i = skipBlank(lines, i); i < len(lines); i = skipBlank(lines, i) {
		var cell *Cell
		switch {
		case opensCode(lines[i]):
			cell, i, err = parseFence(lines, i)
		case regionStart().MatchString(lines[i]):
			cell, i, err = parseRegion(lines, i)
		default:
			end := i + proseLength(lines[i:])
			cell, i = newCell(Prose, nil, lines[i:end], i+1), end
		}
		if err != nil {
			return nil, err
		}
		n.Cells = append(n.Cells, cell)
	}
	warnOfNoCells(n, lines)
	return n, nil
}

func opensCode(line string) bool {
	return strings.HasPrefix(line, "```") && codeStart().MatchString(line) && !isNoEval(line)
}

func isNoEval(line string) bool { return slices.Contains(strings.Fields(line), ".noeval") }

// parseFence reads the code cell that opens at lines[start].
func parseFence(lines []string, start int) (cell *Cell, next int, err error) {
	m := codeStart().FindStringSubmatch(lines[start])
	fence := m[1]
	options, err := parseOptions(m[2])
	if err != nil {
		return nil, 0, errorAt(start+1, "%v", err)
	}
	for i := start + 1; i < len(lines); i++ {
		if !strings.HasPrefix(lines[i], fence) {
			continue
		}
		if !closes(lines[i], fence) {
			return nil, 0, errorAt(start+1, "this cell has no closing %s before the next fence, on line %d", fence, i+1)
		}
		return newCell(Code, options, lines[start+1:i], start+2), i + 1, nil
	}
	return nil, 0, errorAt(start+1, "this cell has no closing %s", fence)
}

func closes(line, fence string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == ""
}

// parseRegion reads the prose or raw cell that opens at lines[start].
func parseRegion(lines []string, start int) (cell *Cell, next int, err error) {
	m := regionStart().FindStringSubmatch(lines[start])
	options, err := parseTitled(m[2])
	if err != nil {
		return nil, 0, errorAt(start+1, "%v", err)
	}
	body := lines[start+1:]
	length := regionLength(body, m[1])
	if length < 0 {
		return nil, 0, errorAt(start+1, "this region has no closing <!-- #end%s -->", m[1])
	}
	kind := Prose
	if m[1] == "raw" {
		kind = Raw
	}
	return newCell(kind, options, body[:length], start+2), start + length + 2, nil
}

// regionLength returns the index of the line that ends the named region, or -1.
func regionLength(lines []string, name string) int {
	return slices.IndexFunc(lines, func(line string) bool {
		m := regionEnd().FindStringSubmatch(line)
		return m != nil && m[1] == name
	})
}

// proseLength returns how many of the lines make up the prose that they start
// with. Blank lines inside a fenced or indented block end nothing.
func proseLength(lines []string) int {
	fence, blanks := "", 0
	for i, line := range lines {
		switch {
		case fence != "":
			if closes(line, fence) {
				fence = ""
			}
		case isBlank(line):
			blanks++
			continue
		case opensCode(line) || regionStart().MatchString(line):
			return i - min(blanks, 1)
		case blanks >= 2 && !strings.HasPrefix(line, "    "):
			return i - 2
		default:
			if m := fenceStart().FindStringSubmatch(line); m != nil {
				fence = m[1] + m[2]
			}
		}
		blanks = 0
	}
	return len(lines)
}

// warnOfNoCells explains why a file that seems to hold Go has nothing to run.
func warnOfNoCells(n *Notebook, lines []string) {
	if slices.ContainsFunc(n.Cells, func(c *Cell) bool { return c.Kind == Code }) {
		return
	}
	at := slices.IndexFunc(lines, func(line string) bool { return goLikeFence().MatchString(line) && !isNoEval(line) })
	if at < 0 {
		at = bareFence(lines)
	}
	if at >= 0 {
		n.Warnings = append(n.Warnings, errorAt(at+1,
			"no cells to run: this %s block is prose; a cell opens with ```go at the start of a line, outside any region",
			strings.TrimSpace(lines[at])))
	}
}

// bareFence returns the index of the first line that opens a block and names no language, or -1.
func bareFence(lines []string) int {
	fence := ""
	for i, line := range lines {
		if m := fenceStart().FindStringSubmatch(line); fence == "" && m != nil {
			if fence = m[1] + m[2]; closes(line, fence) { // A bare opener looks the same as its closer.
				return i
			}
		} else if fence != "" && closes(line, fence) {
			fence = ""
		}
	}
	return -1
}

// encodeMarkdown writes the cells. atTop says that no header precedes them.
func encodeMarkdown(cells []*Cell, atTop bool) []string {
	// Whether prose can stand bare depends on what follows it.
	blocks := make([][]string, len(cells))
	var following []string
	for i, c := range slices.Backward(cells) {
		source := strings.Split(c.Source, "\n")
		bare := c.Kind == Prose && len(cellOptions(c)) == 0 && (i > 0 || !atTop || !strings.HasPrefix(c.Source, dashes)) &&
			standsBare(source, following)
		switch {
		case bare:
			blocks[i] = source
		case c.Kind == Code:
			blocks[i] = encodeFence(c, source)
		default:
			blocks[i] = encodeRegion(c, source)
		}
		if following != nil {
			blocks[i] = append(blocks[i], "")
			if bare && len(following) == len(beforeProse()) {
				blocks[i] = append(blocks[i], "")
			}
		}
		if following = []string{"", "```go"}; bare {
			following = beforeProse()
		}
	}
	return slices.Concat(blocks...)
}

// beforeProse stands for the start of a next cell of bare prose.
func beforeProse() []string { return []string{"", "", "prose"} }

// standsBare reports whether both we and Jupytext would read the prose back as
// one cell, without a region around it.
func standsBare(source, following []string) bool {
	if isBlank(source[0]) || strings.HasPrefix(source[0], "    ") || slices.ContainsFunc(source, isJupytextCell) {
		return false
	}
	return proseLength(slices.Concat(source, following)) == len(source)
}

// isJupytextCell reports whether Jupytext may take a line for the start of a
// cell. It does so for a fence in any language that it knows.
func isJupytextCell(line string) bool {
	const languages = " bash c# c++ clojure coconut cs csharp cython f# fs fsharp gnuplot go groovy haskell html idl java " +
		"javascript js julia latex logtalk lua markdown matlab maxima ocaml octave perl powershell pypy " +
		"python python2 python3 q r robotframework ruby rust sage sas scala scheme script sh sos spark sql " +
		"stata svg tcl typescript wolfram language xonsh "
	if !strings.HasPrefix(line, "```") || isNoEval(line) {
		return false
	}
	info := strings.Fields(strings.ToLower(strings.TrimLeft(line, "`")))
	return len(info) > 0 && strings.Contains(languages, " "+info[0]+" ")
}

func encodeFence(c *Cell, source []string) []string {
	fence := fenceFor(c.Source)
	return slices.Concat([]string{joinWords(fence+"go", formatOptions(cellOptions(c)))}, source, []string{fence})
}

// fenceFor returns a Markdown code fence that no line of the text can close.
func fenceFor(text string) string {
	length := 3
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		length = max(length, len(line)-len(strings.TrimLeft(line, "`"))+1)
	}
	return strings.Repeat("`", length)
}

func encodeRegion(c *Cell, source []string) []string {
	name := "raw"
	if c.Kind == Prose {
		for _, name = range []string{"region", "markdown", "md"} {
			if regionLength(source, name) < 0 {
				break
			}
		}
	}
	options := cellOptions(c)
	title := takeTitle(options)
	open := joinWords("<!-- #"+name, title, formatOptions(options), "-->")
	return slices.Concat([]string{open}, source, []string{"<!-- #end" + name + " -->"})
}
