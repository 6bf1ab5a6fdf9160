package randedit

import (
	"fmt"
	"slices"
	"strings"
)

// A kind is what a name stands for. It stays the same through all edits.
type kind int

const (
	constant kind = iota
	alias
	arrayType
	structType
	function
	method
	stringMethod
	embedder    // a struct that embeds another, and in some versions hides a method of it
	intVar      // computed once, by any expression
	sequenceVar // an array or a slice, whose length is a constant
	structVar
	boxedVar   // an interface that holds a pointer to a struct
	closureVar // a function literal
	storedVar  // the value of a declared function, which keeps its code
)

func (k kind) isVariable() bool { return k >= intVar }

// An item is one declared name. It refers only to items of lower rank, and to itself,
// so that every call ends and Go has an order in which to initialize.
type item struct {
	kind kind
	name string
	rank int
	// of is a method's receiver, the struct type of a structVar or a boxedVar, or the
	// method that an embedder may hide.
	of *item
	// noVariables is set for code that never leads to a variable. Only such methods are
	// called through interfaces, which hide a variable from Go's order of initialization.
	noVariables bool
}

// A version is one way to declare an item.
type version struct {
	*item
	text string
	uses []*item
	// recursive says that it calls itself, which is not among its uses.
	recursive bool
}

const commonHelpers = `func id(n int) int { return n }
func apply(f func(int) int, n int) int { return f(n) }
func table(fs ...func(int) int) []func(int) int { return fs }
func generically[E any](f func(E) E, e E) E { return f(e) }`

// methodHelpers call the method %[1]s by way of a type parameter.
const methodHelpers = `
func call%[1]s[E interface{ %[1]s(int) int }](e E, n int) int { return e.%[1]s(n) }
type box%[1]s[E interface{ %[1]s(int) int }] struct{ e E }
func (b box%[1]s[E]) Call(n int) int { return b.e.%[1]s(n) }`

// helpers returns the notebook's first cell, which is never edited.
func (n *notebook) helpers() string {
	text := commonHelpers
	for _, it := range n.items {
		if it.kind == method && it.noVariables {
			text += fmt.Sprintf(methodHelpers, it.name)
		}
	}
	return text
}

// A writer writes one version of an item.
type writer struct {
	*notebook
	version
}

// write returns a random version of an item.
func (n *notebook) write(it *item) *version {
	w := &writer{n, version{item: it}}
	w.text = w.declaration()
	return &w.version
}

// choose returns one of the formats, filled in. %[1]s is the first argument, and so on.
func (w *writer) choose(formats []string, args ...any) string {
	return fmt.Sprintf(formats[w.rand.IntN(len(formats))], args...)
}

// pick returns an item that the version may use and that passes the test, or nil.
func (w *writer) pick(test func(*item) bool) *item {
	candidates := slices.DeleteFunc(slices.Clone(w.items[:w.rank]), func(it *item) bool {
		return !test(it) || w.noVariables && !it.noVariables
	})
	if len(candidates) == 0 {
		return nil
	}
	it := candidates[w.rand.IntN(len(candidates))]
	w.uses = append(w.uses, it)
	return it
}

// size returns a small constant expression.
func (w *writer) size() string {
	if w.rand.IntN(4) > 0 {
		if it := w.pick(func(it *item) bool { return it.kind == constant }); it != nil {
			return it.name
		}
	}
	return fmt.Sprint(1 + w.rand.IntN(4))
}

func (w *writer) declaration() string {
	if w.of != nil {
		w.uses = append(w.uses, w.of)
	}
	switch w.kind {
	case constant:
		return w.choose([]string{
			"const %s = %s", "const %s int = %s + 1", "const (\n_ = iota + %[2]s\n%[1]s\n)", "const %s = len([%s]bool{})",
		}, w.name, w.size())
	case alias:
		return w.choose([]string{"type %s = int8", "type %s = uint8", "type %s = int"}, w.name)
	case arrayType:
		return w.choose([]string{"type %s [%s]int", "type %s = [%s]int"}, w.name, w.size())
	case structType:
		if w.rand.IntN(2) == 0 {
			return w.choose([]string{"type %s struct{ n int }", "type %s struct{ n, m int }"}, w.name)
		}
		return fmt.Sprintf("type %s struct{ n int; pad [%s]int }", w.name, w.size())
	case function:
		if w.rand.IntN(5) == 0 {
			return fmt.Sprintf("func %s[E ~int](e E) int {\nn := int(e)\n%s\n}", w.name, w.body(w.name, "n"))
		}
		return fmt.Sprintf("func %s(n int) int {\n%s\n}", w.name, w.body(w.name, "n"))
	case method:
		return w.choose([]string{"func (t %s) %s(n int) int {\n%s\n}", "func (t *%s) %s(n int) int {\n%s\n}"},
			w.of.name, w.name, w.body("t."+w.name, "n + t.n"))
	case stringMethod:
		return fmt.Sprintf("func (t %s) String() string { return fmt.Sprint(t.n, %s) }", w.of.name, w.sum("1"))
	case embedder:
		text := fmt.Sprintf("type %s struct{ %s }", w.name, w.of.of.name)
		if w.rand.IntN(2) == 0 {
			text += fmt.Sprintf("\nfunc (%s) %s(n int) int { return %s }", w.name, w.of.name, w.sum("n"))
		}
		return text
	}
	return "var " + w.name + " " + w.initializer()
}

func (w *writer) initializer() string {
	switch w.kind {
	case sequenceVar:
		return w.choose([]string{"[%s]int", "= [%s]int{}", "= make([]int, %s)", "= new([%s]bool)"}, w.size())
	case structVar:
		return w.choose([]string{"= %s{n: %s}", "= &%s{n: %s}"}, w.of.name, w.sum("2"))
	case boxedVar:
		return fmt.Sprintf("= any(&%s{n: %d})", w.of.name, w.rand.IntN(9))
	case closureVar:
		return fmt.Sprintf("= func(n int) int { return %s }", w.sum("n"))
	case storedVar:
		return "func(int) int = " + w.pick(func(it *item) bool { return it.kind == function }).name
	}
	if w.rand.IntN(4) == 0 {
		if it := w.pick(func(it *item) bool { return it.kind == alias }); it != nil {
			return fmt.Sprintf("= %s(id(%s))", it.name, w.sum("200"))
		}
	}
	return "= " + w.sum("3")
}

// body returns a function's statements, of the shapes that are compiled differently:
// inlined, called, recursive, and by way of a closure.
func (w *writer) body(self, arg string) string {
	text := w.choose([]string{
		"return %[1]s",
		"return %[1]s",
		"for range 2 { n++ }\nreturn %[1]s",
		"if 0 < n && n < 4 { return " + self + "(n-1) + 1 }\nreturn %[1]s",
		"return func() int { return %[1]s }()",
	}, w.sum(arg))
	w.recursive = strings.Contains(text, self+"(n-1)")
	return text
}

// sum returns an int expression that uses up to two items, which get arg if they take one.
func (w *writer) sum(arg string) string {
	terms := []string{arg, fmt.Sprint(w.rand.IntN(50))}
	for range w.rand.IntN(3) {
		if it := w.pick(func(it *item) bool { return it.kind != stringMethod }); it != nil {
			terms = append(terms, w.use(it, arg))
		}
	}
	return strings.Join(terms, " + ")
}

// use returns an int expression whose value depends on how an item is declared.
func (w *writer) use(it *item, arg string) string {
	switch it.kind {
	case constant:
		return w.choose([]string{"%s", "len([%s]int{})"}, it.name)
	case alias:
		return fmt.Sprintf("int(%s(id(1000)))", it.name)
	case arrayType:
		return fmt.Sprintf("len(%s{})", it.name)
	case structType, stringMethod:
		return w.printed(it, arg)
	case function:
		return w.choose([]string{
			"%s(%s)", "%s(%s)", "apply(%s, %s)", "table(id, %s)[1](%s)", "generically[int](%s, %s)",
			"func() (r int) { var g func(int) int = %s; defer func() { r = g(%s) }(); return }()",
		}, it.name, arg)
	case method:
		return w.callMethod(it, arg)
	case embedder:
		return w.choose(append([]string{"(&%[1]s{}).%[2]s(%[3]s)"}, indirectCalls...), it.name, it.of.name, arg)
	case sequenceVar:
		return "len(" + it.name + ")"
	case structVar:
		if m := w.pick(func(m *item) bool { return m.kind == method && m.of == it.of }); m != nil {
			return w.choose([]string{"%s.%s(%s)", "apply(%s.%s, %s)"}, it.name, m.name, arg)
		}
		return it.name + ".n"
	case boxedVar:
		if m := w.pick(func(m *item) bool { return m.kind == method && m.of == it.of && m.noVariables }); m != nil {
			return fmt.Sprintf("%s.(interface{ %s(int) int }).%[2]s(%s)", it.name, m.name, arg)
		}
		return fmt.Sprintf("func() int { if p, ok := %s.(*%s); ok { return p.n }; return -1 }()", it.name, it.of.name)
	case closureVar, storedVar:
		return w.choose([]string{"%s(%s)", "apply(%s, %s)"}, it.name, arg)
	}
	return "int(" + it.name + ")"
}

// printed uses the way in which fmt prints a struct, by its String method if it has one.
func (w *writer) printed(it *item, arg string) string {
	if it.kind == stringMethod {
		it = it.of
	}
	w.uses = append(w.uses, it)
	// A String method comes right after its type, in rank.
	if it.rank+1 < len(w.items) && w.items[it.rank+1].kind == stringMethod {
		if it.rank+1 >= w.rank {
			return it.name + "{n: 1}.n"
		}
		w.uses = append(w.uses, w.items[it.rank+1])
	}
	return fmt.Sprintf("int(crc32.ChecksumIEEE([]byte(fmt.Sprint(%s{n: %s}))) %% 1000)", it.name, arg)
}

// indirectCalls call the method %[2]s of the type %[1]s through an interface or a type parameter.
var indirectCalls = []string{
	"interface{ %[2]s(int) int }(&%[1]s{}).%[2]s(%[3]s)",
	"apply(interface{ %[2]s(int) int }(&struct{ %[1]s }{}).%[2]s, %[3]s)",
	"call%[2]s(&%[1]s{}, %[3]s)",
	"box%[2]s[*%[1]s]{&%[1]s{}}.Call(%[3]s)",
	"interface{ Call(int) int }(box%[2]s[*%[1]s]{&%[1]s{}}).Call(%[3]s)",
}

func (w *writer) callMethod(m *item, arg string) string {
	forms := []string{
		"(&%[1]s{n: 1}).%[2]s(%[3]s)",
		"apply((&%[1]s{n: 2}).%[2]s, %[3]s)",
		"(*%[1]s).%[2]s(&%[1]s{n: 3}, %[3]s)",
		"(&struct{ %[1]s }{}).%[2]s(%[3]s)",
	}
	if m.noVariables {
		forms = append(forms, indirectCalls...)
	}
	return w.choose(forms, m.of.name, m.name, arg)
}
