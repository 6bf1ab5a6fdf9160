package dyn

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// MarshalJSON encodes the value as package json would if it knew its type. So a
// box comes out right wherever that package meets it. Pass its errors through
// [JSONError].
func (b Box) MarshalJSON() ([]byte, error) {
	e := encoder{members: memberCache{}, open: map[reference]bool{}}
	e.plain = json.NewEncoder(&e.out)
	e.plain.SetEscapeHTML(false) // The caller does that, if it wants to.
	err := e.value(ViewOf(b), false)
	return e.out.Bytes(), err
}

// IsZero serves the JSON option omitzero.
func (b Box) IsZero() bool { return Has[func() bool](b, "IsZero") && one[bool](b, "IsZero") }

// JSONError removes the mention of Box from an error of encoding.
func JSONError(err error) error {
	if e, ok := errors.AsType[*json.MarshalerError](err); ok && e.Type == reflect.TypeFor[Box]() {
		return e.Err
	}
	return err
}

// An encoder walks a cell's types, and leaves the rest to package json.
type encoder struct {
	out     bytes.Buffer
	plain   *json.Encoder
	members memberCache
	open    map[reference]bool // what is being encoded, to catch cycles
}

type reference struct {
	of      typeID
	address uintptr
	length  int
}

func (e *encoder) native(x any) error {
	if err := e.plain.Encode(x); err != nil {
		return JSONError(err)
	}
	e.out.Truncate(e.out.Len() - len("\n"))
	return nil
}

func (e *encoder) value(v View, quoted bool) error {
	kind := v.Kind()
	switch {
	case (kind == reflect.Pointer || kind == reflect.Interface) && v.Value.IsNil():
		return e.native(nil)
	case kind == reflect.Interface:
		return e.value(v.Elem(), false)
	}
	if done, err := e.byMethod(v); done {
		return err
	}
	switch {
	case quoted && kind != reflect.Pointer:
		text, err := json.Marshal(v.Value.Interface())
		if err != nil {
			return err
		}
		return e.native(string(text))
	case v.Type == nil && !quoted && v.Value.CanAddr():
		return e.native(v.Value.Addr().Interface())
	case v.Type == nil && !quoted, isScalar(kind):
		return e.native(v.Value.Interface())
	case kind == reflect.Struct:
		return e.object(v)
	case kind == reflect.Array:
		return e.array(v)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map && hasJSONKeys(v):
		return e.reference(v, quoted)
	}
	return &json.UnsupportedTypeError{Type: v.reflectType()}
}

// byMethod encodes v by its MarshalJSON or MarshalText method, if it has one.
func (e *encoder) byMethod(v View) (done bool, err error) {
	if m, ok := receiver[json.Marshaler](v); ok {
		marshal := m.MarshalJSON
		if b, boxed := m.(Box); boxed {
			marshal = func() ([]byte, error) { return two[[]byte, error](b, "MarshalJSON") }
		}
		return true, e.methodError(v, e.plain.Encode(jsonFunc(marshal)))
	}
	if m, ok := receiver[encoding.TextMarshaler](v); ok {
		return true, e.methodError(v, e.plain.Encode(struct{ encoding.TextMarshaler }{m}))
	}
	return false, nil
}

type jsonFunc func() ([]byte, error)

func (f jsonFunc) MarshalJSON() ([]byte, error) { return f() }

// methodError finishes the encoding of a stand-in for v.
func (e *encoder) methodError(v View, err error) error {
	if failure, ok := errors.AsType[*json.MarshalerError](err); ok {
		failure.Type = v.reflectType()
	} else if err == nil {
		e.out.Truncate(e.out.Len() - len("\n"))
	}
	return err
}

func (e *encoder) reference(v View, quoted bool) error {
	if v.Value.IsNil() {
		return e.native(nil)
	}
	ref := reference{of: v.id(), address: v.Value.Pointer()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Value.Len()
	}
	if e.open[ref] {
		return &json.UnsupportedValueError{Value: v.Value, Str: "encountered a cycle via " + v.TypeName()}
	}
	e.open[ref] = true
	defer delete(e.open, ref)
	switch {
	case v.Kind() == reflect.Pointer:
		return e.value(v.Elem(), quoted)
	case v.Kind() == reflect.Map:
		return e.entries(v)
	case v.Value.Type().Elem().Kind() == reflect.Uint8 && !marshalsItself(v.zeroElem()):
		return e.native(v.Value.Bytes())
	}
	return e.array(v)
}

func marshalsItself(v View) bool {
	_, asJSON := receiver[json.Marshaler](v)
	_, asText := receiver[encoding.TextMarshaler](v)
	return asJSON || asText
}

// separate writes a comma, unless an array or an object has just been opened.
func (e *encoder) separate() {
	if last := e.out.Bytes()[e.out.Len()-1]; last != '[' && last != '{' {
		e.out.WriteByte(',')
	}
}

func (e *encoder) array(v View) error {
	e.out.WriteByte('[')
	for i := range v.Value.Len() {
		e.separate()
		if err := e.value(v.Index(i), false); err != nil {
			return err
		}
	}
	return e.out.WriteByte(']')
}

func (e *encoder) pair(name string, v View, quoted bool) error {
	e.separate()
	_ = e.native(name) // A string cannot fail.
	e.out.WriteByte(':')
	return e.value(v, quoted)
}

func (e *encoder) object(v View) error {
	e.out.WriteByte('{')
	for _, m := range e.members.of(v) {
		if field, ok := follow(v, m.path); ok && !omitted(field, m.options) {
			if err := e.pair(m.name, field, m.quoted); err != nil {
				return err
			}
		}
	}
	return e.out.WriteByte('}')
}

// follow returns the field at path, unless an embedded pointer is nil.
func follow(v View, path []int) (View, bool) {
	for _, i := range path {
		if v.Kind() == reflect.Pointer {
			if v.Value.IsNil() {
				return v, false
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, true
}

func omitted(v View, options []string) bool {
	return slices.Contains(options, "omitempty") && isEmpty(v.Value) || slices.Contains(options, "omitzero") && isZero(v)
}

func isEmpty(v reflect.Value) bool {
	switch k := v.Kind(); k {
	case reflect.Array, reflect.Map, reflect.Slice:
		return v.Len() == 0
	default:
		return (isScalar(k) || k == reflect.Pointer || k == reflect.Interface) && v.IsZero()
	}
}

func isZero(v View) bool {
	if v.Kind() == reflect.Pointer && v.Value.IsNil() {
		return true
	}
	variable := View{v.Type, reflect.New(v.Value.Type()).Elem()}
	variable.Value.Set(v.Value)
	if z, ok := receiver[interface{ IsZero() bool }](variable); ok {
		return z.IsZero()
	}
	return v.Value.IsZero()
}

func hasJSONKeys(m View) bool {
	key := m.Key(reflect.Zero(m.Value.Type().Key()))
	return isPlainKey(key.Value) || Implements[encoding.TextMarshaler](key.Interface())
}

func isPlainKey(v reflect.Value) bool { return v.Kind() == reflect.String || v.CanInt() || v.CanUint() }

func (e *encoder) entries(m View) error {
	type named struct {
		name string
		elem View
	}
	var entries []named
	for key, elem := range m.Entries() {
		name, err := keyName(key)
		if err != nil {
			return fmt.Errorf("json: encoding error for type %q: %q", m.TypeName(), err.Error())
		}
		entries = append(entries, named{name, elem})
	}
	slices.SortFunc(entries, func(a, b named) int { return strings.Compare(a.name, b.name) })
	e.out.WriteByte('{')
	for _, entry := range entries {
		if err := e.pair(entry.name, entry.elem, false); err != nil {
			return err
		}
	}
	return e.out.WriteByte('}')
}

func keyName(key View) (string, error) {
	m, asText := receiver[encoding.TextMarshaler](key)
	switch v := key.Value; {
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Pointer && v.IsNil():
		return "", nil
	case asText:
		text, err := m.MarshalText()
		return string(text), err
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), nil
	default:
		return strconv.FormatUint(v.Uint(), 10), nil
	}
}
