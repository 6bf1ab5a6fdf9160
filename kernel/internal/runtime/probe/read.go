package probe

// This file reads the parts of a copy, whichever way it is held.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
)

func (n *node) isList() bool {
	return n.kind == listKind || n.kind == flatKind && (n.rep.Kind() == reflect.Slice || n.rep.Kind() == reflect.Array)
}

func (n *node) isStruct() bool {
	return n.kind == structKind || n.kind == flatKind && n.rep.Kind() == reflect.Struct
}

// isText reports whether a flat node starts with printable bytes. As in a grid, an array may have zeros too.
func (n *node) isText() bool {
	return n.isList() && n.rep.Elem().Kind() == reflect.Uint8 && n.length > 0 &&
		!strings.ContainsFunc(n.chunks[0], func(b rune) bool { return b > '~' || b < ' ' && (b > 0 || n.rep.Kind() != reflect.Array) })
}

// asBytes returns a string as a list. Any other node, or nil, stays as it is.
func (n *node) asBytes() *node {
	if n == nil || n.kind != stringKind {
		return n
	}
	return copier{}.copy(dyn.ViewOf([]byte(n.text)), nil, 0)
}

// count returns the number of elements, entries or fields.
func (n *node) count() int {
	if n.isStruct() {
		return n.rep.NumField()
	}
	return n.length
}

// part returns an element, the value of an entry, or a field.
func (n *node) part(i int) *node {
	if n.kind != flatKind {
		return n.parts[i]
	}
	p, offset := &node{kind: flatKind, inText: n.isText()}, 0
	if n.isStruct() {
		field := n.rep.Field(i)
		if p.rep, offset = field.Type, int(field.Offset); n.typ != nil && n.typ.Fields != nil {
			p.typ = n.typ.Fields[i].Type
		}
	} else if p.rep, offset = n.rep.Elem(), i*int(n.rep.Elem().Size()); n.typ != nil {
		p.typ = n.typ.Elem
	}
	if p.typ != nil && p.typ.Native {
		p.typ = nil
	}
	if p.bytes = int(p.rep.Size()); p.rep.Kind() == reflect.Array {
		p.length = p.rep.Len()
	}
	memory := make([]byte, p.bytes)
	n.readInto(memory, offset)
	for start, step := 0, chunkSize(p.bytes); start < p.bytes; start += step {
		p.chunks = append(p.chunks, string(memory[start:min(start+step, p.bytes)]))
	}
	return p
}

func (n *node) readInto(memory []byte, offset int) {
	for step := chunkSize(n.bytes); len(memory) > 0; {
		copied := copy(memory, n.chunks[offset/step][offset%step:])
		memory, offset = memory[copied:], offset+copied
	}
}

// view returns a flat node as a value.
func (n *node) view() dyn.View {
	v := reflect.New(n.rep).Elem()
	at := v.Addr().UnsafePointer()
	if n.rep.Kind() == reflect.Slice {
		v = reflect.MakeSlice(n.rep, n.length, n.length)
		at = v.UnsafePointer()
	}
	n.readInto(unsafe.Slice((*byte)(at), n.bytes), 0)
	return n.typ.View(v)
}

func (n *node) fieldName(i int) string {
	if n.typ != nil && n.typ.Fields != nil {
		return n.typ.Fields[i].Name
	}
	return n.rep.Field(i).Name
}

// integer returns the value of a whole number.
func (n *node) integer() (i int, ok bool) {
	if n == nil || n.kind != flatKind || n.rep.Kind() > reflect.Uintptr || n.rep.Kind() == reflect.Bool {
		return 0, false
	}
	return int(n.view().Value.Convert(reflect.TypeFor[int]()).Int()), true
}

// brief returns the value in about so many letters, with or without the names of fields.
func (n *node) brief(width int, names bool) string {
	open, end := "[", "]"
	switch n.kind {
	case flatKind:
		if n.inText && n.chunks[0][0] != 0 {
			return strconv.QuoteRune(rune(n.chunks[0][0]))
		} else if !n.isList() {
			return dynfmt.Brief{Width: width, Names: names}.Sprint(n.view())
		}
	case stringKind:
		return dynfmt.Brief{Width: width}.Sprint(dyn.ViewOf(n.text))
	case textKind:
		return n.text
	case frameKind:
		return n.rep.String()
	case structKind:
		open, end = "{", "}"
	case mapKind:
		open = "map["
	case listKind:
	}
	var items []string
	for i := range n.count() {
		if width <= 0 {
			items = append(items, "…")
			break
		}
		item := n.part(i).brief(width, names)
		if n.kind == mapKind {
			item = n.keys[i].brief(width, false) + ":" + item
		} else if n.kind == structKind && names {
			item = n.fieldName(i) + ":" + item
		}
		items, width = append(items, item), width-text.Width(item)-1
	}
	return open + strings.Join(items, " ") + end
}

// cells returns a grid, a row or a cell as charts.Grid takes it, at that depth from 0.
func (n *node) cells(depth int) any {
	switch {
	case n.kind == flatKind:
		return n.view().Value.Interface()
	case n.kind == stringKind:
		return n.text
	case n.kind == textKind && n.text == "nil":
		return nil
	case n.kind != listKind || depth == 2:
		return n.brief(textWidth, false)
	}
	parts := make([]any, n.length)
	for i, p := range n.parts {
		parts[i] = p.cells(depth + 1)
	}
	return parts
}

// differing returns the first and the last of the parts in which two lists or structs of one
// type and length differ, or false if they are not such.
func differing(a, b *node) (first, last int, ok bool) {
	if a == nil || a.kind != b.kind || a.rep != b.rep || a.length != b.length || !a.isList() && !a.isStruct() {
		return 0, 0, false
	}
	first, last = 0, a.count()-1
	if a.kind == flatKind && a.isList() && a.bytes > 0 { // Most of a large array is in shared chunks.
		from, to, step, size := 0, len(a.chunks)-1, chunkSize(a.bytes), a.bytes/a.length
		for from < to && a.chunks[from] == b.chunks[from] {
			from++
		}
		for from < to && a.chunks[to] == b.chunks[to] {
			to--
		}
		first, last = from*step/size, min(((to+1)*step-1)/size, last)
	}
	for first <= last && equal(a.part(first), b.part(first)) {
		first++
	}
	for first < last && equal(a.part(last), b.part(last)) {
		last--
	}
	return first, last, first <= last
}

// changedEntries returns, in order, the indexes of a map's entries that are not in an older copy,
// or nil if either is no map.
func changedEntries(before, n *node) (changed []int) {
	if before == nil || before.kind != mapKind || n.kind != mapKind {
		return nil
	}
	for key, i := range n.index {
		if old, had := before.index[key]; !had || !equal(before.parts[old], n.parts[i]) {
			changed = append(changed, i)
		}
	}
	slices.Sort(changed)
	return changed
}

// keyAt returns the key of a map's entry.
func (n *node) keyAt(entry int) any {
	for key, i := range n.index {
		if i == entry {
			return key
		}
	}
	return nil
}

// narrow returns the smallest part of a name that holds all of a change, as in "dist[1][2]".
func narrow(name string, before, after *node) (place string, from, to *node) {
	for {
		first, last, ok := differing(before, after)
		if !ok || first != last || after.isStruct() && after.kind == flatKind && after.bytes <= smallStruct {
			return name, before, after
		}
		if after.isStruct() {
			name += "." + after.fieldName(first)
		} else {
			name += "[" + strconv.Itoa(first) + "]"
		}
		before, after = before.part(first), after.part(first)
	}
}
