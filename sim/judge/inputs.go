package judge

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// An input is one input of a problem, with its right answer.
type input struct {
	name, text, answer string
	// work is a rough count of a plain solution's steps. The less it is, the
	// sooner the input runs and the easier it is to follow by hand.
	work int
}

// A source supplies the inputs on which a problem's solutions are tried: samples,
// edge cases, random ones, and simpler forms of any of them. All keep the
// judge's limits.
type source struct {
	number  string
	judging problem.Judging
}

// findSource returns the source for the problem with a number or a name.
func findSource(name string) (source, error) {
	p, ok := catalog.Find(name)
	if !ok {
		return source{}, validate.Errorf("unknown problem %q: use %s", name, catalog.Spellings())
	}
	return source{p.Number, p.Judging}, nil
}

func (s source) solved(name, text string) (input, error) {
	answer, work, err := s.judging.Solve(text)
	return input{name, text, strconv.Itoa(answer), work}, err
}

// read returns the input in a user's text, which must keep the judge's limits.
func (s source) read(name, text string) (input, error) {
	normal, err := s.judging.Normalize(text)
	if err != nil {
		return input{}, err
	}
	// Normalizing may sort lines, whose order may be what trips a solution.
	sorted := func(s string) []string { return slices.Sorted(strings.Lines(s)) }
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r", "")) + "\n"; slices.Equal(sorted(text), sorted(normal)) {
		normal = text
	}
	return s.solved(name, normal)
}

// samples returns the examples of the statement.
func (s source) samples() []input {
	var all []input
	for i, text := range s.judging.Samples() {
		all = append(all, validate.Must(s.solved(fmt.Sprint("sample-", i+1), text)))
	}
	return all
}

// edges returns the edge cases, the least work first.
func (s source) edges() []input {
	var all []input
	for _, paragraph := range strings.Split(strings.ReplaceAll(s.judging.Edges, "\r", ""), "\n\n")[1:] {
		name, text, _ := strings.Cut(strings.TrimSpace(paragraph), "\n")
		all = append(all, validate.Must(s.solved("edge-"+name, text+"\n")))
	}
	return byWork(all)
}

// random returns input i of a seed. It depends on nothing else.
func (s source) random(seed, i int) input {
	return validate.Must(s.solved(fmt.Sprintf("random-%d-%d", seed, i), s.judging.Random(seed, i)))
}

// simpler yields simpler forms of an input, the boldest cuts first.
func (s source) simpler(in input) iter.Seq[input] {
	return func(yield func(input) bool) {
		if s.judging.Simpler == nil {
			return
		}
		for text := range s.judging.Simpler(in.text) {
			if next, err := s.solved(in.name, text); err == nil && !yield(next) {
				return
			}
		}
	}
}

// variants returns the programs that make the problem's known mistakes.
func (s source) variants() []variant.Variant {
	if s.judging.Variants == nil {
		return nil
	}
	return s.judging.Variants()
}

// byWork returns the inputs in rising order of work.
func byWork(inputs []input) []input {
	return slices.SortedStableFunc(slices.Values(inputs), func(a, b input) int { return a.work - b.work })
}
