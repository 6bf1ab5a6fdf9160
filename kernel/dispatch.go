package kernel

import (
	"context"
	"slices"
	"strings"
)

// run runs a cell or what is left of one: its magics, then its Go.
func (x *execution) run(ctx context.Context, source string, line int) error {
	for {
		if name, ok := question(source); ok {
			return x.describe(ctx, name)
		}
		head, rest, skipped := firstLine(source)
		if !strings.HasPrefix(head, "%") {
			break
		}
		words := strings.Fields(head)
		c := call{args: words[1:], line: line + skipped}
		m, err := x.findMagic(words[0], c)
		if err != nil {
			return err
		}
		if strings.HasPrefix(m.name, "%%") {
			c.body = rest
			return m.run(x, ctx, c)
		}
		if err := m.run(x, ctx, c); err != nil {
			return err
		}
		source, line = rest, c.line+1
	}
	if strings.TrimSpace(source) == "" {
		return nil
	}
	return x.runGo(ctx, source, line)
}

// firstLine returns, trimmed, the first line of source that is neither blank
// nor a comment, with the text after it and the number of lines before it.
func firstLine(source string) (head, rest string, skipped int) {
	for rest = strings.TrimPrefix(source, "\ufeff"); rest != ""; skipped++ {
		head, rest, _ = strings.Cut(rest, "\n")
		if head = strings.TrimSpace(head); head != "" && !strings.HasPrefix(head, "//") {
			return head, rest, skipped
		}
	}
	return "", "", skipped
}

func (x *execution) findMagic(name string, c call) (magic, error) {
	m, ok := lookupMagic(name)
	switch {
	case name == "%%":
		return magic{}, x.magicErrorf(c, "unknown magic %%%%; remove it, since statements run as they are (%%help lists the magics)")
	case !ok:
		bare := func(s string) string { return strings.ToLower(strings.TrimLeft(s, "%")) }
		nearest := slices.MinFunc(magics(), func(a, b magic) int {
			return editDistance(bare(name), bare(a.name)) - editDistance(bare(name), bare(b.name))
		})
		return magic{}, x.magicErrorf(c, "unknown magic %s; did you mean %s? (%%help lists them all)", name, nearest.name)
	case m.args == "" && len(c.args) > 0:
		return magic{}, x.magicErrorf(c, "%s takes nothing more on its line, but %q follows it", name, strings.Join(c.args, " "))
	}
	return m, nil
}

func lookupMagic(name string) (magic, bool) {
	for _, m := range magics() {
		if m.name == name {
			return m, true
		}
	}
	return magic{}, false
}

// editDistance counts the bytes to insert, delete or replace to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
