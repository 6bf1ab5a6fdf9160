// Package randprog makes random Go programs for comparing an implementation
// with the compiler, and shrinks those that show a difference.
//
// A program is well typed, ends soon, and prints the same on every run and
// machine. That rests on a few rules:
//
//   - Expressions neither panic nor assign. They may print, in the order that
//     the language fixes for calls. Calls that assign are statements.
//   - Pointers, maps, functions and interfaces are never nil, and slices never
//     empty. The exceptions, and panics, come from idioms.txt and guards.go.
//   - Loops are bounded, functions call only earlier ones, and strings and
//     slices are cut short.
//   - No address is printed, and maps are walked in sorted order.
package randprog

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

//go:embed helpers.txt
var helpers string

// Generate returns the program for a seed.
func Generate(seed uint64) (string, error) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), idioms: parseIdioms()}
	g.inventTypes()
	g.declareGlobals()
	g.declareMethods()
	for range 2 + g.IntN(3) {
		g.declareFunction()
	}
	g.declare("func main() {\n%s}", g.mainBody())
	g.Shuffle(len(g.decls), func(i, j int) { g.decls[i], g.decls[j] = g.decls[j], g.decls[i] })
	return Tidy("package main\n" + helpers + strings.Join(g.decls, "\n\n"))
}

type generator struct {
	*rand.Rand
	idioms []string
	serial int // makes names unique
	types  []*typ
	decls  []string

	integer, text, boolean *typ
	scope
}

// A scope is what the code being written can see and do.
type scope struct {
	variables []variable
	functions []*function
	// own is the index of the first variable of the current function. A pure
	// function assigns to no others, and through no pointer, slice or map.
	own  int
	pure bool
	// leaf forbids calls of generated code, where they could recurse or
	// multiply the running time.
	leaf bool
	// bare asks for code that an interpreter would inline: no calls, no loops.
	bare    bool
	results []*typ
	loops   []*loop
	nesting int
}

type variable struct {
	name     string
	typ      *typ
	readOnly bool
}

type loop struct{ label string } // the label is empty until it is needed

// enter opens a scope, and returns the function that closes it.
func (g *generator) enter() (leave func()) {
	outer := g.scope
	g.nesting++
	return func() { g.scope = outer }
}

func (g *generator) name(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

// define puts a new variable in scope.
func (g *generator) define(t *typ) string {
	g.variables = append(g.variables, variable{name: g.name("v"), typ: t})
	return g.variables[len(g.variables)-1].name
}

func (g *generator) defineReadOnly(t *typ) string {
	name := g.define(t)
	g.variables[len(g.variables)-1].readOnly = true
	return name
}

func (g *generator) declare(format string, args ...any) {
	g.decls = append(g.decls, fmt.Sprintf(format, args...))
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) word(words string) string { return pick(g, strings.Fields(words)) }

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// A production writes one form of code, or "" if the form does not fit here.
type production = func() string

// try returns the first code written by the productions, in random order.
func (g *generator) try(productions ...production) string {
	for _, i := range g.Perm(len(productions)) {
		if code := productions[i](); code != "" {
			return code
		}
	}
	return ""
}

// list joins n pieces of code with commas.
func list(n int, piece func(i int) string) string {
	return strings.Join(lists.Of(n, piece), ", ")
}

// declareGlobals gives every scalar type a variable, so that there is always
// an operand that is not constant. Some depend on others, in shuffled order.
func (g *generator) declareGlobals() {
	defer func() { g.leaf = false }()
	g.leaf = true
	for _, t := range g.types {
		if t.scalar() {
			value := g.constant(t)
			g.declare("var %s %s = %s", g.define(t), t, value)
		}
	}
	for range 3 {
		t := g.anyType()
		value := g.expr(t, 2)
		g.declare("var %s %s = %s", g.define(t), t, value)
	}
}

func (g *generator) mainBody() string {
	defer g.enter()()
	g.nesting = 0
	globals := len(g.variables)
	var body strings.Builder
	for range 3 {
		body.WriteString(g.declaration() + "\n")
	}
	body.WriteString(g.statements(4))
	for _, f := range g.functions {
		body.WriteString(g.statementCalling(f) + "\n")
	}
	body.WriteString(g.statements(4))
	for _, v := range g.variables[globals-3:] {
		body.WriteString(g.show(v.name, v.typ) + "\n")
	}
	return body.String() + g.hazardStatement() + "\n"
}

func shuffled[T any](g *generator, items []T) []T {
	return lists.Map(g.Perm(len(items)), func(i int) T { return items[i] })
}
