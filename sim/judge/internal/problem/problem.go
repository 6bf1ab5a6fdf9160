// Package problem supplies the inputs on which solutions are tried: samples,
// edge cases, random ones, and simpler forms of any of them. All keep the
// judge's limits.
package problem

import (
	"embed"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/check"
	"github.com/sharkbook-go/sharkbook/sim/internal/seeded"
	"github.com/sharkbook-go/sharkbook/sim/judge/internal/variant"
)

// An Input is one input of a problem, with its right answer.
type Input struct {
	Name   string
	Text   string
	Answer string
	// Work is a rough count of a plain solution's steps. The less it is, the
	// sooner the input runs and the easier it is to follow by hand.
	Work int
}

// A Problem is one of the two problems.
type Problem struct {
	Number   string
	Variants []variant.Variant
	rules
}

// rules are what differs between the problems. All methods but tidy take the
// text of an input as the judge would write it.
type rules interface {
	samples() []string
	// tidy reads text as people save it, and writes it as the judge would.
	tidy(text string) (string, error)
	// solve fails if the input breaks the judge's limits.
	solve(text string) (answer, work int, err error)
	random(source *seeded.Source) string
	// simpler yields simpler inputs, the boldest cuts first.
	simpler(text string) iter.Seq[string]
	// Steps tells the right run of an input, step by step.
	Steps(text string) string
}

// Find returns the problem with a number or name.
func Find(name string) (Problem, error) {
	switch name {
	case "16236", "baby-shark":
		return Problem{"16236", variant.BabyShark(), baby{}}, nil
	case "23290", "wizard-shark":
		return Problem{"23290", variant.WizardShark(), wizard{}}, nil
	}
	return Problem{}, check.Errorf("unknown problem %q: use 16236 or baby-shark, 23290 or wizard-shark", name)
}

func (p Problem) input(name, text string) (Input, error) {
	answer, work, err := p.solve(text)
	return Input{name, text, fmt.Sprint(answer), work}, err
}

// Read returns the input in a user's text, which must keep the judge's limits.
func (p Problem) Read(name, text string) (Input, error) {
	tidied, err := p.tidy(text)
	if err != nil {
		return Input{}, err
	}
	// Tidying sorts the fish, whose order may be what trips a solution.
	sorted := func(s string) []string { return slices.Sorted(strings.Lines(s)) }
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r", "")) + "\n"; slices.Equal(sorted(text), sorted(tidied)) {
		tidied = text
	}
	return p.input(name, tidied)
}

// Samples returns the examples of the statement.
func (p Problem) Samples() []Input {
	var all []Input
	for i, text := range p.samples() {
		all = append(all, check.Must(p.input(fmt.Sprint("sample-", i+1), text)))
	}
	return all
}

//go:embed edges/*.txt
var edges embed.FS

// Edges returns the edge cases, the least work first. With the samples, they
// catch every variant.
func (p Problem) Edges() []Input {
	var all []Input
	file := string(check.Must(edges.ReadFile("edges/" + p.Number + ".txt")))
	// Each case is a paragraph under its name. The first paragraph is a comment.
	for _, paragraph := range strings.Split(strings.ReplaceAll(file, "\r", ""), "\n\n")[1:] {
		name, text, _ := strings.Cut(strings.TrimSpace(paragraph), "\n")
		all = append(all, check.Must(p.input("edge-"+name, text+"\n")))
	}
	return ByWork(all)
}

// Random returns input i of a seed. It depends on nothing else.
func (p Problem) Random(seed, i int) Input {
	source := seeded.New(seed, i)
	return check.Must(p.input(fmt.Sprintf("random-%d-%d", seed, i), p.random(&source)))
}

// Simpler yields simpler forms of an input, the boldest cuts first.
func (p Problem) Simpler(in Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for text := range p.simpler(in.Text) {
			if next, err := p.input(in.Name, text); err == nil && !yield(next) {
				return
			}
		}
	}
}

// ByWork returns the inputs in rising order of work.
func ByWork(inputs []Input) []Input {
	return slices.SortedStableFunc(slices.Values(inputs), func(a, b Input) int { return a.Work - b.Work })
}

// parts yields ranges of n things: all of them, then each half, each quarter,
// and so on down to each one.
func parts(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			for from := 0; from < n; from += length {
				if !yield(from, min(from+length, n)) {
					return
				}
			}
		}
	}
}

func pick(source *seeded.Source, choices ...int) int { return choices[source.Below(len(choices))] }
