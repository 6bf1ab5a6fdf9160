package randprog

import (
	_ "embed"
	"regexp"
	"strings"
)

//go:embed idioms.txt
var idioms string

// hole matches what idioms.txt describes at its top.
var hole = regexp.MustCompile(`\$[A-Z]|<[A-Za-z]+>`)

func parseIdioms() []string {
	snippets := strings.Split(idioms, "\n-- ")[1:]
	for i, snippet := range snippets {
		_, snippets[i], _ = strings.Cut(snippet, "\n")
	}
	return snippets
}

// idiom fills a snippet's holes.
func (g *generator) idiom() string {
	// The snippet's own loops and functions must not catch a jump or a return.
	defer g.enter()()
	g.loops, g.results = nil, nil
	types := map[string]*typ{
		"T": g.typeWhere((*typ).boxable),
		"U": g.typeWhere((*typ).boxable),
		"P": g.typeWhere((*typ).plain),
		"K": g.typeWhere((*typ).hashable),
		"O": g.typeWhere((*typ).ordered),
		"N": g.typeWhere((*typ).numeric),
		"I": g.typeWhere((*typ).integral),

		"int":    g.integer,
		"string": g.text,
		"bool":   g.boolean,
	}
	return "{\n" + hole.ReplaceAllStringFunc(pick(g, g.idioms), func(hole string) string {
		switch name := strings.Trim(hole, "$<>"); {
		case hole[0] == '$':
			return types[name].name
		case name == "statements":
			return g.block()
		default:
			return "(" + g.operand(types[name], 1) + ")"
		}
	}) + "\n}"
}
