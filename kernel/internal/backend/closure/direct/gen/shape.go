package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A shape is what function types have in common if one generic function serves them.
type shape struct{ in, out int }

// An instance is a shape with the types of its parameters and results.
type instance struct {
	shape
	types []string
}

func (s shape) name() string { return fmt.Sprintf("%dTo%d", s.in, s.out) }

// generic returns the instance whose types are type parameters.
func (s shape) generic() instance {
	return instance{s, slices.Concat(each(s.in, "A%d"), each(s.out, "R%d"))}
}

// each formats the numbers from 0 up to n.
func each(n int, format string) []string {
	return lists.Of(n, func(i int) string { return fmt.Sprintf(format, i) })
}

func list(items []string) string { return strings.Join(items, ", ") }

// funcType returns the instance as a Go type.
func (i instance) funcType() string {
	return fmt.Sprintf("func(%s) (%s)", list(i.types[:i.in]), list(i.types[i.in:]))
}

// function returns the name of a generic function for the shape, with the types in brackets.
func (i instance) function(prefix, constraint string) string {
	if len(i.types) == 0 {
		return prefix + i.name()
	}
	return fmt.Sprintf("%s%s[%s%s]", prefix, i.name(), list(i.types), constraint)
}

func distinct(instances map[string]instance) []shape {
	shapes := map[shape]bool{}
	for _, i := range instances {
		shapes[i.shape] = true
	}
	return slices.SortedFunc(maps.Keys(shapes), func(a, b shape) int { return cmp.Compare(a.name(), b.name()) })
}

// caller returns the source of the generic function that makes a call's step.
func (s shape) caller() string {
	args, results := each(s.in, "*vm.At[A%[1]d](f, a%[1]d)"), list(each(s.out, "*vm.At[R%[1]d](f, r%[1]d)"))
	if results != "" {
		results += " = "
	}
	return fmt.Sprintf(`
//go:noinline
func %s(c Call, next vm.Step) vm.Step {
	%s := %s
	return func(f *vm.Frame) (*vm.Frame, vm.Step) {
		%s(*vm.At[%s](f, fn))(%s)
		return f, next
	}
}
`, s.generic().function("call", " any"),
		list(slices.Concat([]string{"fn"}, each(s.in, "a%d"), each(s.out, "r%d"))),
		list(slices.Concat([]string{"c.Fn"}, each(s.in, "c.Args[%d]"), each(s.out, "c.Results[%d]"))),
		results, s.generic().funcType(), list(args))
}

// exporter returns the source of the generic function that makes a Go function of a closure.
func (s shape) exporter() string {
	lines := slices.Concat(
		[]string{"f := c.Enter()"}, each(s.in, "*vm.At[A%[1]d](f, s.Params[%[1]d]) = a%[1]d"),
		[]string{"f.Run()"}, each(s.out, "r%[1]d := *vm.At[R%[1]d](f, s.Results[%[1]d])"),
		[]string{"f.Leave()", "return " + list(each(s.out, "r%d"))})
	return fmt.Sprintf(`
//go:noinline
func %s(s *vm.Signature, c *vm.Closure) any {
	return func(%s) (%s) {
		%s
	}
}
`, s.generic().function("export", " any"), list(each(s.in, "a%[1]d A%[1]d")), list(each(s.out, "R%d")), strings.Join(lines, "\n"))
}
