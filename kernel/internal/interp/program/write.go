package program

// This file writes a selection as a file. Variables are the package's. One whose
// initializer must come after a statement is assigned to in an init function, with the statements.

import (
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// An item is one declaration of the file, or one statement of an init function.
type item struct {
	code
	keyword     string // "" for a function and a statement
	isStatement bool
	order       int // within its cell: a line, or the same large number for all that runs in order
	// definition is set for a variable that keeps its initializer. It has the names to write.
	definition *definition
}

// program returns the file, with the comparison that it needs.
func (s *selection) program() (Program, error) {
	items := slices.Concat(s.declarationItems(), s.stepItems())
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Or(a.cell-b.cell, a.order-b.order) })
	items = joinSpecifications(items)
	header := s.header(items)
	if s.err != nil {
		return Program{}, s.err
	}
	var p Program
	var err error
	if p.Located, err = s.vet(header + write(items, true)); err != nil {
		return Program{}, err
	}
	plain, err := s.vet(header + write(items, false))
	if err != nil {
		return Program{}, err
	}
	text, err := format.Source([]byte(plain))
	if p.Text, p.Guessed = string(text), s.doubt != nil; err == nil {
		p.Comparison, err = s.comparison()
	}
	return p, err
}

func (s *selection) declarationItems() (items []item) {
	seen := map[*declaration]bool{}
	for _, name := range slices.Sorted(maps.Keys(s.needed)) {
		d := s.needed[name]
		if seen[d] {
			continue
		}
		seen[d] = true
		it := item{code: d.code, order: d.line}
		if !d.isFunc() {
			it.keyword = d.keyword.String()
		}
		for i, name := range slices.Backward(d.names) {
			if d.keyword == token.CONST && s.inForce(name) != d {
				it.text = it.text[:d.offsets[i]] + "_" + it.text[d.offsets[i]+len(name):]
			}
		}
		items = append(items, it)
	}
	return items
}

// stepItems returns the kept steps. Go runs all initializers before any init function, so
// one stays an initializer only if it has nothing to do with the statements before it.
func (s *selection) stepItems() (items []item) {
	used := maps.Clone(s.main.all.names)
	for _, st := range s.kept {
		maps.Copy(used, st.all.names)
	}
	declared := map[string]variable{}
	touched, changed := set{}, set{} // by the statements so far
	for _, st := range s.kept {
		names, changes := s.aliasesOf(st.all.names), union(st.mayWrite, st.defines())
		it := item{code: st.code, isStatement: !st.isInit, order: math.MaxInt32}
		if st.definition != nil {
			def := s.withUnusedBlank(st, used)
			early := names.common(changed) == "" && changes.common(touched) == "" && !s.usesUndeclared(st, declared)
			if def.values == "" || early {
				if !slices.ContainsFunc(def.variables, func(v variable) bool { return declared[v.name].name != "" }) {
					noteDeclared(declared, def)
					items = append(items, item{code: st.code, keyword: "var", order: st.line, definition: def})
					continue
				}
			}
			items = append(items, s.declare(st, def, declared)...)
			it.text, it.group = assignment(def), nil
			for _, v := range def.variables {
				it.imports = slices.Concat(it.imports, v.typeCode.imports)
			}
		}
		maps.Copy(touched, names)
		maps.Copy(changed, changes)
		items = append(items, it)
	}
	return items
}

// withUnusedBlank returns a step's definition with _ for each name that nothing uses and
// that may mean something else.
func (s *selection) withUnusedBlank(st *step, used set) *definition {
	def := *st.definition
	def.variables = slices.Clone(def.variables)
	for i, v := range def.variables {
		if !s.usedAfter(st, v.name) && (used[v.name] || s.variables[v.name] != st || s.inForce(v.name) != nil || isPredeclared(v.name)) {
			def.variables[i] = blank()
		}
	}
	return &def
}

// usedAfter reports whether the value that a step gives to a variable may be used.
func (s *selection) usedAfter(st *step, name string) bool {
	if lists.Any(maps.Values(s.storedNames), func(names set) bool { return names[name] }) {
		return true
	}
	for _, later := range s.kept[slices.Index(s.kept, st)+1:] {
		if later.all.names[name] || later.defines()[name] {
			return later.all.names[name]
		}
	}
	return s.main.all.names[name]
}

// usesUndeclared reports whether a step names a variable that no earlier one declares. Go
// would put off its initializer for that.
func (s *selection) usesUndeclared(st *step, declared map[string]variable) bool {
	return lists.Any(maps.Keys(union(st.all.names, s.storedNames[st])), func(name string) bool {
		return s.variables[name] != nil && s.needed[name] == nil && declared[name].name == ""
	})
}

func noteDeclared(declared map[string]variable, def *definition) {
	for _, v := range def.variables {
		if v.name != "_" {
			declared[v.name] = v
		}
	}
}

// declare returns declarations without values for those of a step's variables that have none yet.
func (s *selection) declare(st *step, def *definition, declared map[string]variable) (items []item) {
	for _, v := range def.variables {
		switch earlier, ok := declared[v.name]; {
		case v.name == "_":
		case !ok:
			piece := v.typeCode
			piece.cell, piece.cellName, piece.line, piece.text = st.cell, st.cellName, st.line, v.name+" "+v.typ
			items = append(items, item{code: piece, keyword: "var"})
		case earlier.typ != v.typ:
			s.fail(fmt.Errorf("%s: the program needs this %s, and an earlier one of another type; rename one of them", st.place(), v.name))
		}
	}
	noteDeclared(declared, def)
	return items
}

func (d *definition) names() string {
	return lists.Join(d.variables, ", ", func(v variable) string { return v.name })
}

// assignment returns a definition as a statement that assigns to variables of the package.
func assignment(d *definition) string {
	switch {
	case d.values == "":
		return d.names() + " = *new(" + d.typ + ")"
	case d.typ != "" && len(d.variables) == 1:
		return d.names() + " = (" + d.typ + ")(" + d.values + ")"
	}
	return d.names() + " = " + d.values
}

// joinSpecifications gives each variable that keeps its initializer its text, in one
// specification with those that it shared one with.
func joinSpecifications(items []item) (joined []item) {
	for _, it := range items {
		def := it.definition
		if def == nil {
			joined = append(joined, it)
			continue
		}
		if n := len(joined) - 1; n >= 0 && def.spec != nil && joined[n].definition != nil && joined[n].definition.spec == def.spec {
			first := joined[n].definition
			def.variables = slices.Concat(first.variables, def.variables)
			if def.values != "" {
				def.values = first.values + ", " + def.values
			}
			it.imports, joined = slices.Concat(joined[n].imports, it.imports), joined[:n]
		}
		if it.text = def.names() + " " + def.typ; def.values != "" {
			it.text += " = " + def.values
		}
		joined = append(joined, it)
	}
	return joined
}

// header returns the package clause and the imports. It fails the selection if a name has
// two meanings among the items.
func (s *selection) header(items []item) string {
	var specs []string
	paths := map[string]string{} // by name
	for _, it := range items {
		for _, i := range it.imports {
			name := cmp.Or(i.name, s.packageName(i.path))
			if other, taken := paths[name]; taken && other != i.path && name != "." {
				s.fail(fmt.Errorf("%s: %s means %q here and %q in another cell; import one of them under another name", it.place(), name, i.path, other))
			}
			paths[name], specs = i.path, append(specs, i.name+" "+strconv.Quote(i.path))
		}
		for _, name := range slices.Sorted(maps.Keys(cloneWith(it.own, it.stored).builtins)) {
			if s.needed[name] != nil || slices.ContainsFunc(s.kept, func(st *step) bool { return st.defines()[name] && s.usedAfter(st, name) }) {
				s.fail(fmt.Errorf("%s: %s is Go's here, and the notebook's elsewhere; rename the notebook's", it.place(), name))
			}
		}
	}
	switch specs = slices.Compact(slices.Sorted(slices.Values(specs))); len(specs) {
	case 0:
		return "package main\n"
	case 1:
		return "package main\n\nimport " + specs[0] + "\n"
	}
	return "package main\n\nimport (\n" + strings.Join(specs, "\n") + "\n)\n"
}

func (s *selection) packageName(path string) string {
	pkg, _ := s.library.Import(path) // A cell has imported it.
	return pkg.Name()
}

// write returns the text of the items, with line directives if located is set.
func write(items []item, located bool) string {
	together := func(i, j int) bool {
		return i >= 0 && j < len(items) &&
			(items[i].group != nil && items[i].group == items[j].group || items[i].isStatement && items[j].isStatement && items[i].cell == items[j].cell)
	}
	var b strings.Builder
	for i, it := range items {
		opening, closing, keyword := it.keyword+" (\n", ")\n", ""
		if it.isStatement {
			opening, closing = "func init() {\n", "}\n"
		} else if !together(i-1, i) && !together(i, i+1) {
			opening, closing, keyword = "", "", it.keyword+" "
		}
		if !together(i-1, i) {
			b.WriteString("\n" + opening)
		}
		b.WriteString(it.doc)
		if located {
			fmt.Fprintf(&b, "//line %s:%d:1\n", strings.ReplaceAll(it.cellName, "\n", " "), it.line)
		}
		b.WriteString(strings.TrimPrefix(keyword, " ") + it.text + it.comment + "\n")
		if !together(i, i+1) {
			b.WriteString(closing)
		}
	}
	return b.String()
}
