package judge

// This file supplies the inputs of a check, with their right answers.

import (
	"cmp"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// An input is one input of a problem.
type input struct {
	name, text string
	// work is a rough count of a plain solution's steps, or else the text's length. The less
	// it is, the sooner the input runs and the easier it is to follow by hand.
	work   int
	random bool
	number int // among the random inputs of the check's seed

	answer string
	solved bool  // answer is known
	fault  error // of the problem, which could not make or solve the input
}

// A source is a problem whose functions any goroutine may call, and whose panics are errors.
type source struct {
	Problem
	turn    sync.Mutex // unless the problem is Concurrent
	answers sync.Map   // of func() input, by text
}

// call runs f, which calls a part of the problem, such as "the reference", for an input.
// f may give that input a better name.
func (s *source) call(part string, in *input, f func()) (err error) {
	if !s.Concurrent {
		s.turn.Lock()
		defer s.turn.Unlock()
	}
	defer func() {
		v := recover()
		if v == nil {
			return
		}
		cause := v
		if inCell, ok := v.(cellvalue.Panic); ok {
			cause = inCell.Value()
		}
		_, isCrash := cause.(runtime.Error)
		why := fmt.Sprint("panic: ", v)
		if refusal, ok := cellvalue.As[error](cause); ok && !isCrash {
			why = refusal.Error()
		}
		err = fault(*in, "%s failed on %s, so there is no verdict:\n%s", part, in.name, indent(why))
		if bad, ok := cause.(*sim.Error); ok && bad.Line > 0 { // as from a Reader
			err = fault(*in, "%s refuses the input %s, so there is no verdict:\n%s", part, in.name, indent(why))
		}
		cellvalue.EndPanic(v, err)
	}()
	f()
	return nil
}

// fault returns the error of a problem that fails on an input.
func fault(in input, format string, args ...any) error {
	if in.text == "" {
		return validate.Errorf(format, args...)
	}
	return validate.Errorf("%s\nInput:\n%s", fmt.Sprintf(format, args...), indent(shorten(in.text)))
}

// newInput returns an input that has not been solved.
func (s *source) newInput(name, text string) input {
	if text = textfile.UnixLines(text); text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	in := input{name: name, text: text, work: len(text)}
	if s.builtIn != nil {
		_, in.work, in.fault = s.builtIn.Solve(text)
	}
	return in
}

func (s *source) generate(name string, choices *choice.Source) input {
	var in input
	in.fault = s.call("the generator", &in, func() {
		defer func() { in.name = cmp.Or(choices.Label(), name) }()
		in.text = s.Generate((*Rand)(choices))
	})
	if in.fault != nil {
		return in
	}
	return s.newInput(in.name, in.text)
}

// random returns an input of a seed, not yet solved. It depends on nothing else.
func (s *source) random(seed, number int) input {
	in := s.generate(fmt.Sprintf("random-%d-%d", seed, number), choice.New(seed, number))
	in.random, in.number = true, number
	return in
}

// solve returns the input with its answer, or with a fault.
func (s *source) solve(in input) input {
	if in.solved || in.fault != nil || s.Solve == nil {
		return in
	}
	once, _ := s.answers.LoadOrStore(in.text, sync.OnceValue(func() input {
		out := in
		out.fault = s.call("the reference", &in, func() { out.answer = tidy(s.Solve(in.text)) })
		return out
	}))
	known := once.(func() input)()
	in.answer, in.fault, in.solved = known.answer, known.fault, true
	return in
}

// read returns the input of a case, with its answer or a fault.
func (s *source) read(c Case) input {
	in, want := s.newInput(c.Name, c.Input), tidy(c.Want)
	if in.fault != nil {
		in.fault = fmt.Errorf("case %s: %w", c.Name, in.fault)
	}
	if s.Solve == nil {
		in.answer, in.solved = want, true
	}
	if in = s.solve(in); in.fault != nil || want == "" {
		return in
	}
	switch right, err := s.accepts(in, want); {
	case err != nil || right:
		in.fault = err
	case s.builtIn != nil:
		in.fault = validate.Errorf("case %s wants %q, but the right answer is %s", c.Name, excerpt(want), in.answer)
	default:
		in.fault = fault(in, "the reference and case %s disagree, so there is no verdict: the case wants %q, and the reference gives %q",
			c.Name, excerpt(want), excerpt(in.answer))
	}
	return in
}

// readAll returns the inputs of some cases. Those with no name are numbered after a prefix.
func (s *source) readAll(cases []Case, prefix string) ([]input, error) {
	var makers []func() input
	for i, c := range cases {
		c.Name = cmp.Or(c.Name, fmt.Sprint(prefix, i+1))
		makers = append(makers, func() input { return s.read(c) })
	}
	all := slices.Collect(s.inTurn(makers))
	if n := len(all); n > 0 && all[n-1].fault != nil {
		return nil, all[n-1].fault
	}
	return all, nil
}

// given returns the inputs of a user's cases, which must keep the judge's limits.
func (s *source) given(cases []Case) ([]input, error) {
	cases = slices.Clone(cases)
	for i, c := range cases {
		if s.builtIn == nil {
			break
		}
		normal, err := s.builtIn.Normalize(c.Input)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", cmp.Or(c.Name, fmt.Sprint(i+1)), err)
		}
		// Normalizing may sort lines, whose order may be what trips a solution.
		sorted := func(s string) []string { return slices.Sorted(strings.Lines(s)) }
		if text := strings.TrimSpace(strings.ReplaceAll(c.Input, "\r", "")) + "\n"; slices.Equal(sorted(text), sorted(normal)) {
			normal = text
		}
		cases[i].Input = normal
	}
	return s.readAll(cases, "case-")
}

// fixed returns the samples, and the edge cases with the least work first.
func (s *source) fixed() (samples, edges []input, err error) {
	// A case in a raw string may well start on the line after its quote.
	asTyped := func(cases []Case, prefix string) (tidied []Case) {
		for _, c := range cases {
			if c.Name != "" {
				c.Name = prefix + c.Name
			}
			tidied = append(tidied, Case{c.Name, strings.TrimLeft(c.Input, "\r\n"), strings.TrimLeft(c.Want, "\r\n")})
		}
		return tidied
	}
	if samples, err = s.readAll(asTyped(s.Samples, ""), "sample-"); err == nil {
		edges, err = s.readAll(asTyped(s.Edges, "edge-"), "edge-")
	}
	return samples, byWork(edges), err
}

// inTurn yields what each function makes, up to the first fault. For a Concurrent problem,
// all cores work ahead.
func (s *source) inTurn(makers []func() input) iter.Seq[input] {
	return func(yield func(input) bool) {
		made := make([]func() input, len(makers))
		for i, maker := range makers {
			made[i] = sync.OnceValue(maker)
		}
		var next atomic.Int64
		stop := func() { next.Store(int64(len(made))) }
		defer stop()
		for n := 0; s.Concurrent && n < runtime.GOMAXPROCS(0); n++ {
			go func() {
				for i := next.Add(1) - 1; i < int64(len(made)); i = next.Add(1) - 1 {
					if made[i]().fault != nil {
						stop()
					}
				}
			}()
		}
		for _, get := range made {
			if in := get(); !yield(in) || in.fault != nil {
				return
			}
		}
	}
}

// solveEach yields the inputs with their answers, up to the first fault.
func (s *source) solveEach(inputs []input) iter.Seq[input] {
	var makers []func() input
	for _, in := range inputs {
		makers = append(makers, func() input { return s.solve(in) })
	}
	return s.inTurn(makers)
}

// variants returns the programs that make the problem's known mistakes.
func (s *source) variants() []variant.Variant {
	if s.builtIn == nil || s.builtIn.Variants == nil {
		return nil
	}
	return s.builtIn.Variants()
}

// withoutRepeats yields the first input with each text.
func withoutRepeats(inputs iter.Seq[input]) iter.Seq[input] {
	return func(yield func(input) bool) {
		seen := map[string]bool{}
		for in := range inputs {
			if (!seen[in.text] || in.fault != nil) && !yield(in) {
				return
			}
			seen[in.text] = true
		}
	}
}

// byWork returns the inputs in rising order of work.
func byWork(inputs []input) []input {
	return slices.SortedStableFunc(slices.Values(inputs), func(a, b input) int { return a.work - b.work })
}
