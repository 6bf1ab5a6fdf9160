package randedit

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A notebook is what a user has written, and what Go would make of it.
type notebook struct {
	rand  *rand.Rand
	items []*item // by rank
	cells []*cell

	// latest holds each item's last version that compiled.
	latest map[*item]*version
	// kept holds the version of the function that each storedVar took.
	kept map[*item]*version
	// inputs holds, for each variable, a digest of the code that its value came from.
	// It is "" if the variable's cell failed, and so may or may not have got to it.
	inputs map[*item]string
}

// A cell holds versions of some items, by rank.
type cell struct{ versions []*version }

func newNotebook(seed uint64) *notebook {
	n := &notebook{
		rand:   rand.New(rand.NewPCG(seed, 0)),
		latest: map[*item]*version{}, kept: map[*item]*version{}, inputs: map[*item]string{},
	}
	for _, k := range []kind{constant, function, structType} { // what other kinds rely on
		n.addItem(k)
	}
	kinds := []kind{
		constant, alias, arrayType, structType, function, function, function, method, method,
		intVar, intVar, sequenceVar, structVar, boxedVar, closureVar, storedVar,
	}
	for range 8 + n.rand.IntN(10) {
		n.addItem(kinds[n.rand.IntN(len(kinds))])
	}
	for _, it := range n.items {
		if len(n.cells) == 0 || n.rand.IntN(3) == 0 {
			n.cells = append(n.cells, &cell{})
		}
		last := n.cells[len(n.cells)-1]
		last.versions = append(last.versions, n.write(it))
	}
	return n
}

func (n *notebook) addItem(k kind) {
	it := &item{kind: k, rank: len(n.items), noVariables: !k.isVariable()}
	prefix := map[kind]string{constant: "c", alias: "A", arrayType: "R", structType: "T", function: "f", method: "M", embedder: "W"}[k]
	if k.isVariable() {
		prefix = "v"
	}
	it.name = fmt.Sprint(prefix, it.rank)
	switch k {
	case method, structVar, boxedVar:
		structs := slices.DeleteFunc(slices.Clone(n.items), func(t *item) bool { return t.kind != structType })
		it.of = structs[n.rand.IntN(len(structs))]
	case stringMethod, embedder:
		it.of = n.items[it.rank-1]
	}
	if k == function || k == method {
		it.noVariables = n.rand.IntN(3) == 0
	}
	n.items = append(n.items, it)
	switch {
	case k == structType && n.rand.IntN(2) == 0:
		n.addItem(stringMethod)
	case k == method && it.noVariables:
		n.addItem(embedder)
	}
}

// source returns a cell's text: its declarations in any order, or else in the
// order of their ranks and with := for var.
func (n *notebook) source(c *cell) string {
	texts, short := make([]string, len(c.versions)), n.rand.IntN(4) == 0
	for i, v := range c.versions {
		texts[i] = v.text
		if value, ok := strings.CutPrefix(v.text, "var "+v.name+" ="); ok && short {
			texts[i] = v.name + " :=" + value
		}
	}
	if !short {
		n.rand.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	}
	return strings.Join(texts, "\n")
}

// ran records that a cell has compiled, and whether it got to its end.
func (n *notebook) ran(c *cell, finished bool) {
	for _, v := range c.versions {
		n.latest[v.item] = v
		if v.kind == storedVar {
			n.kept[v.item] = n.latest[v.uses[0]]
		}
		if v.kind.isVariable() {
			if n.inputs[v.item] = ""; finished {
				n.inputs[v.item] = n.digest(v, n.actual)
			}
		}
	}
}

// upToDate reports whether the variables that a version leads to hold what Go would
// compute now. They may not: the rule does not compute a variable again when a
// function or another variable changes. Constants and aliases are no such excuse.
func (n *notebook) upToDate(v *version) bool { return n.digest(v, n.actual) == n.digest(v, n.ideal) }

// ideal returns a digest of the latest code that an item's value comes from.
func (n *notebook) ideal(it *item) string { return n.digest(n.latest[it], n.ideal) }

// actual is ideal, but with the code that variables were in fact computed by.
func (n *notebook) actual(it *item) string {
	if it.kind.isVariable() && (n.inputs[it] == "" || it.kind != closureVar && it.kind != storedVar) {
		return n.inputs[it]
	}
	return n.digest(n.latest[it], n.actual)
}

func (n *notebook) digest(v *version, ofUsed func(*item) string) string {
	switch v.kind {
	case constant, alias:
		return v.name
	case storedVar:
		if v = n.kept[v.item]; v.recursive { // It calls the latest version, by name.
			return n.digest(v, ofUsed) + ofUsed(v.item)
		}
	}
	text := v.text
	for _, used := range v.uses {
		text += "\n" + ofUsed(used)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}

// program returns the Go program that has the latest version of every declaration,
// and prints the given expressions.
func (n *notebook) program(expressions []string) string {
	var out strings.Builder
	out.WriteString("package main\n\nimport (\n\"fmt\"\n\"hash/crc32\"\n)\n\nvar _ = crc32.Size\n\n" + n.helpers() + "\n")
	for _, it := range n.items {
		if kept := n.kept[it]; kept != nil {
			name := "keptBy" + it.name
			fmt.Fprintf(&out, "var %s func(int) int = %s\n%s\n", it.name, name, strings.Replace(kept.text, kept.name, name, 1))
		} else {
			out.WriteString(n.latest[it].text + "\n")
		}
	}
	out.WriteString("func main() {\nfmt.Print()\n")
	for _, e := range expressions {
		out.WriteString("fmt.Println(" + e + ")\n")
	}
	return out.String() + "}\n"
}
