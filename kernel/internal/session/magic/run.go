package magic

import (
	"context"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// Run runs a cell. One that fails gives a [*supervisor.Error].
func Run(ctx context.Context, sup *supervisor.Supervisor, cell supervisor.Cell, out Output) error {
	return execution{supervisor: sup, cell: cell, out: out}.runWhole(ctx)
}

// runWhole runs the cell, and has it remembered for %refresh if any of its Go compiles.
func (x execution) runWhole(ctx context.Context) error {
	input, compiled := x.supervisor.NextStdin(), x.supervisor.Compiled()
	err := x.run(ctx, x.cell.Source, x.cell.Line)
	if x.cell.Origin.ID != "" && x.supervisor.Compiled() > compiled {
		x.supervisor.Remember(supervisor.Remembered{Cell: x.cell, Input: input})
	}
	return err
}

// run runs a cell or what is left of one: its magics, then its Go.
func (x execution) run(ctx context.Context, source string, line int) error {
	for {
		if name, ok := question(source); ok {
			return x.answer(ctx, name)
		}
		head, rest, skipped := firstLine(source)
		if !strings.HasPrefix(head, "%") || isMainMarker(strings.Fields(head)[0]) {
			return x.runGo(ctx, source, line)
		}
		words := splitWords(head)
		c := call{execution: x, args: words[1:], line: line + skipped}
		m, err := c.find(words[0])
		if err != nil {
			return err
		}
		if strings.HasPrefix(m.name, "%%") {
			c.body = rest
			return m.run(ctx, c)
		}
		if err := m.run(ctx, c); err != nil {
			return err
		}
		source, line = rest, c.line+1
	}
}

// send hands Go to the worker.
func (x execution) send(ctx context.Context, source string, line int) error {
	if head, _, _ := firstLine(source); head == "" {
		return nil
	}
	cell := x.cell
	cell.Source, cell.Line = source, line
	return x.supervisor.Run(ctx, cell, x.out)
}

// maxTypos is the greatest edit distance at which an unknown magic is taken for a misspelling.
const maxTypos = 2

// find returns the named magic, or an error if there is none or it takes no such arguments.
func (c call) find(name string) (magic, error) {
	m, ok := lookup(name)
	switch {
	case !ok && otherKernelsAdvice(name) != "":
		return magic{}, c.errorf("%s belongs to another kernel; here, %s", name, otherKernelsAdvice(name))
	case !ok:
		bare := func(s string) string { return strings.ToLower(strings.TrimLeft(s, "%")) }
		nearest := slices.MinFunc(all(), func(a, b magic) int {
			return editDistance(bare(name), bare(a.name)) - editDistance(bare(name), bare(b.name))
		})
		if !strings.HasPrefix(bare(name), bare(nearest.name)) && editDistance(bare(name), bare(nearest.name)) > maxTypos {
			return magic{}, c.errorf("unknown magic %s (%%help lists them all)", name)
		}
		return magic{}, c.errorf("unknown magic %s; did you mean %s? (%%help lists them all)", name, nearest.name)
	case m.args == "" && len(c.args) > 0:
		return magic{}, c.errorf("%s takes nothing more on its line, but %q follows it", name, strings.Join(c.args, " "))
	}
	return m, nil
}

// editDistance counts the bytes to insert, delete or replace to turn a into b.
func editDistance(a, b string) int {
	row := lists.Indexes(len(b) + 1)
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
