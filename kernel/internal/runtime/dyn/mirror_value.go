package dyn

import (
	"bytes"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// A Mirror converts the arguments of one call to a library that walks values with
// package reflect. Each box becomes a value of its mirror type, over the same
// memory, so the library can also write to it. A container with boxes in it, such
// as a map[string]any, has to be copied.
//
// Where the library would see something other than the cell's value, a Mirror
// panics with an [Error].
type Mirror struct {
	// Callee names the function in errors.
	Callee string
	// Notices reports whether the callee would use a method of that name. If it is
	// nil, any exported method counts.
	Notices func(method string) bool
	// HandsBack says that the library may return the values, which [Unmirror] must
	// then be able to restore.
	HandsBack bool

	checked   map[*Type]bool
	visited   map[Reference]*visit
	unchanged []func() bool // one for each copy
}

// A visit is the conversion of one reference.
type visit struct {
	result       reflect.Value
	done, cyclic bool
}

// Argument returns what to pass in place of v.
func (m *Mirror) Argument(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		if m.convert(v.Elem(), false).IsValid() {
			m.refuse("a cell's type within a "+v.Type().String(), "put a built-in or library type there")
		}
		return v
	}
	if converted := m.convert(v, false); converted.IsValid() {
		return converted
	}
	return v
}

// Any is Argument for a parameter of type any.
func (m *Mirror) Any(x any) any { return m.Argument(Argument(x)).Interface() }

// Finish must follow the call. It panics if the callee wrote to a copy.
func (m *Mirror) Finish() {
	for _, unchanged := range m.unchanged {
		if !unchanged() {
			m.refuse("a value to change that holds a cell's type in an interface", "give that field or element a concrete type")
		}
	}
}

func (m *Mirror) refuse(what, workaround string) {
	panic(Error(fmt.Sprintf("not supported: giving %s %s; %s", m.Callee, what, workaround)))
}

// convert returns a value of v's type with no box in it, or the zero Value if v
// has none. Outside an any, a library knows its types and does not walk them, so
// only the empty interfaces short of a pointer are converted.
func (m *Mirror) convert(v reflect.Value, inAny bool) (converted reflect.Value) {
	if isFlat(v.Type()) && !inAny || !mayHoldInterface(v.Type()) {
		return converted
	}
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() && (inAny || v.NumMethod() == 0) {
			converted = m.convertInterface(v)
		}
	case reflect.Struct, reflect.Array:
		converted = m.convertParts(v, inAny)
	default:
		if !v.IsNil() && (inAny || v.Kind() != reflect.Pointer) {
			converted = m.convertOnce(v, inAny)
		}
	}
	return converted
}

func (m *Mirror) convertInterface(v reflect.Value) reflect.Value {
	b, boxed := v.Interface().(Box)
	content := v.Elem()
	if boxed {
		if v.Type().NumMethod() > 0 {
			m.refuse(b.Type.Name+" as "+v.Type().String(), "leave that field out")
		}
		if !retype.Supported() {
			m.refuse(b.Type.Name+", with the Go release that built sharkbook", "build sharkbook with Go 1.26")
		}
		m.check(b.Type)
		mirror := b.Type.mirror()
		if m.HandsBack && !b.Type.reversible() {
			m.refuse(b.Type.Name+", which would come back as another type", "put it in a struct")
		}
		content = Reinterpret(reflect.ValueOf(b.Value), mirror)
	}
	if converted := m.convert(content, true); converted.IsValid() {
		if m.HandsBack && content.Kind() != reflect.Struct {
			m.refuse("a "+TypeName(v.Interface())+" that holds a cell's type in an interface", "give that field or element a concrete type")
		}
		content = converted
	} else if !boxed {
		return reflect.Value{}
	}
	result := reflect.New(v.Type()).Elem()
	result.Set(content)
	return result
}

// convertOnce converts a pointer, a slice or a map, which may be met again.
func (m *Mirror) convertOnce(v reflect.Value, inAny bool) reflect.Value {
	key := ReferenceOf(v)
	if earlier := m.visited[key]; earlier != nil {
		earlier.cyclic = earlier.cyclic || !earlier.done
		return earlier.result
	}
	if m.visited == nil {
		m.visited = map[Reference]*visit{}
	}
	this := &visit{}
	m.visited[key] = this
	switch v.Kind() {
	case reflect.Pointer:
		if elem := m.convert(v.Elem(), inAny); elem.IsValid() {
			this.result = elem.Addr().Convert(v.Type())
			m.watch(elem)
		}
	case reflect.Slice:
		this.result = m.convertParts(v, inAny)
	default:
		this.result = m.convertMap(v, inAny)
	}
	if this.done = true; this.cyclic && this.result.IsValid() {
		m.refuse("a value that contains itself and holds a cell's type in an interface", "give that field or element a concrete type")
	}
	if this.result.IsValid() {
		this.result = Variable(this.result)
	}
	return this.result
}

// convertParts converts the exported fields of a struct, or the elements of an
// array or a slice.
func (m *Mirror) convertParts(v reflect.Value, inAny bool) (result reflect.Value) {
	count, part := reflect.Value.Len, reflect.Value.Index
	if v.Kind() == reflect.Struct {
		count, part = reflect.Value.NumField, reflect.Value.Field
	}
	for i := range count(v) {
		if !part(v, i).CanInterface() {
			continue
		}
		converted := m.convert(part(v, i), inAny)
		if !converted.IsValid() {
			continue
		}
		if !result.IsValid() && v.Kind() == reflect.Slice {
			result = reflect.AppendSlice(reflect.Zero(v.Type()), v)
		} else if !result.IsValid() {
			result = Variable(v)
		}
		part(result, i).Set(converted)
	}
	if result.Kind() == reflect.Slice {
		for i := range result.Len() {
			m.watch(result.Index(i))
		}
	}
	return result
}

func (m *Mirror) convertMap(v reflect.Value, inAny bool) reflect.Value {
	var keys, elems []reflect.Value
	changed := false
	orOriginal := func(v reflect.Value) reflect.Value {
		if converted := m.convert(v, inAny); converted.IsValid() {
			changed = true
			return converted
		}
		return v
	}
	for key, elem := range v.Seq2() {
		keys, elems = append(keys, orOriginal(key)), append(elems, orOriginal(elem))
	}
	if !changed {
		return reflect.Value{}
	}
	result := reflect.MakeMapWithSize(v.Type(), len(keys))
	for i, key := range keys {
		result.SetMapIndex(key, elems[i])
	}
	m.unchanged = append(m.unchanged, func() bool {
		same := result.Len() == len(keys)
		for i := 0; same && i < len(keys); i++ {
			now := result.MapIndex(keys[i])
			same = now.IsValid() && bytes.Equal(memoryOf(Variable(now)), memoryOf(Variable(elems[i])))
		}
		return same
	})
	return result
}

// watch has Finish notice a write to a variable of a copy.
func (m *Mirror) watch(variable reflect.Value) {
	before := Variable(variable)
	m.unchanged = append(m.unchanged, func() bool { return bytes.Equal(memoryOf(variable), memoryOf(before)) })
}

func memoryOf(variable reflect.Value) []byte {
	return unsafe.Slice((*byte)(variable.Addr().UnsafePointer()), variable.Type().Size())
}

// mayHoldInterface reports false if a value of type t surely leads to no interface.
func mayHoldInterface(t reflect.Type) bool {
	const deepest = 8 // The type may contain itself.
	for range deepest {
		switch t.Kind() {
		case reflect.Interface, reflect.Struct, reflect.Map:
			return true
		case reflect.Pointer, reflect.Slice, reflect.Array:
			t = t.Elem()
		default:
			return false
		}
	}
	return true
}

// check panics if the callee could tell the mirror of t from t.
func (m *Mirror) check(t *Type) {
	if t == nil || t.Native || m.checked[t] {
		return
	}
	if m.checked == nil {
		m.checked = map[*Type]bool{}
	}
	m.checked[t] = true
	if t.Rep.Kind() == reflect.Func && !t.Named {
		m.refuse("a "+t.Name, "let the function take and return any in place of a cell's type")
	}
	for _, name := range slices.Concat(t.methodNames(), t.Pointer.methodNames()) {
		if token.IsExported(name) && (m.Notices == nil || m.Notices(name)) {
			m.refuse(t.Name+", whose method "+name+" would be lost", "copy the data to a type without that method")
		}
	}
	m.check(t.Key)
	m.check(t.Elem)
	for _, f := range t.Fields {
		if f.embeddedStruct() != nil && !f.promotesFields() {
			m.refuse(t.Name+", which embeds "+f.Type.Name, "give that field a name")
		}
		if (f.Exported || f.Embedded) && f.Type.Rep.Kind() != reflect.Func {
			m.check(f.Type)
		}
	}
}

func (t *Type) methodNames() []string {
	if t == nil || t.methods.Load() == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(*t.methods.Load()))
}
