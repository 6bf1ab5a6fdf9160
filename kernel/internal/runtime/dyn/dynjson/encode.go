package dynjson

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

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// MarshalBox is a [dyn.Type]'s MarshalJSON.
func MarshalBox(b dyn.Box) ([]byte, error) {
	e := encoder{members: memberCache{}, open: map[reference]bool{}}
	e.plain = json.NewEncoder(&e.out)
	e.plain.SetEscapeHTML(false) // The caller does that, if it wants to.
	if err := e.value(dyn.ViewOf(b), false); err != nil {
		return nil, boxError{err}
	}
	return e.out.Bytes(), nil
}

// A boxError marks an error as one from the MarshalJSON method of a box.
type boxError struct{ error }

// EncodingError returns the error that package json would have given had it not
// met a box: it wraps the errors of a box's MarshalJSON, as those of any other.
func EncodingError(err error) error {
	if e, ok := errors.AsType[*json.MarshalerError](err); ok {
		if own, ok := e.Err.(boxError); ok { //nolint:errorlint // One that is wrapped deeper belongs to another call.
			return own.error
		}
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

// A reference tells apart the cell's types that share a representation.
type reference struct {
	dyn.Reference
	of *dyn.Type
}

func (e *encoder) native(x any) error {
	if err := e.plain.Encode(x); err != nil {
		return EncodingError(err)
	}
	e.out.Truncate(e.out.Len() - len("\n"))
	return nil
}

func (e *encoder) value(v dyn.View, quoted bool) error {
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
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map && hasEncodableKeys(v):
		return e.reference(v, quoted)
	}
	return &json.UnsupportedTypeError{Type: v.ReflectType()}
}

// byMethod encodes v by its MarshalJSON or MarshalText method, if it has one.
func (e *encoder) byMethod(v dyn.View) (done bool, err error) {
	if m, ok := receiver[json.Marshaler](v); ok {
		return true, e.methodError(v, e.plain.Encode(ownMarshaler{m}))
	}
	if m, ok := receiver[encoding.TextMarshaler](v); ok {
		return true, e.methodError(v, e.plain.Encode(struct{ encoding.TextMarshaler }{m}))
	}
	return false, nil
}

// An ownMarshaler calls the MarshalJSON that a value declares, and not its box's.
type ownMarshaler struct{ value json.Marshaler }

func (m ownMarshaler) MarshalJSON() ([]byte, error) {
	results := dyn.Call(m.value, "MarshalJSON", nil)
	err, _ := reflect.TypeAssert[error](results[1])
	return results[0].Bytes(), err
}

// methodError finishes the encoding of a stand-in for v.
func (e *encoder) methodError(v dyn.View, err error) error {
	if failure, ok := errors.AsType[*json.MarshalerError](err); ok {
		failure.Type = v.ReflectType()
	} else if err == nil {
		e.out.Truncate(e.out.Len() - len("\n"))
	}
	return err
}

func (e *encoder) reference(v dyn.View, quoted bool) error {
	if v.Value.IsNil() {
		return e.native(nil)
	}
	ref := reference{dyn.ReferenceOf(v.Value), v.Type}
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
	case v.Value.Type().Elem().Kind() == reflect.Uint8 && !marshalsItself(zeroElem(v)):
		return e.native(v.Value.Bytes())
	}
	return e.array(v)
}

func marshalsItself(v dyn.View) bool {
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

func (e *encoder) array(v dyn.View) error {
	e.out.WriteByte('[')
	for i := range v.Value.Len() {
		e.separate()
		if err := e.value(v.Index(i), false); err != nil {
			return err
		}
	}
	return e.out.WriteByte(']')
}

func (e *encoder) pair(name string, v dyn.View, quoted bool) error {
	e.separate()
	_ = e.native(name) // A string cannot fail.
	e.out.WriteByte(':')
	return e.value(v, quoted)
}

func (e *encoder) object(v dyn.View) error {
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
func follow(v dyn.View, path []int) (dyn.View, bool) {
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

func omitted(v dyn.View, options []string) bool {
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

func isZero(v dyn.View) bool {
	if v.Kind() == reflect.Pointer && v.Value.IsNil() {
		return true
	}
	if z, ok := receiver[interface{ IsZero() bool }](dyn.View{Type: v.Type, Value: dyn.Variable(v.Value)}); ok {
		return z.IsZero()
	}
	return v.Value.IsZero()
}

func hasEncodableKeys(m dyn.View) bool {
	key := m.Key(reflect.Zero(m.Value.Type().Key()))
	return isPlainKey(key.Value) || dyn.Implements[encoding.TextMarshaler](key.Interface())
}

func isPlainKey(v reflect.Value) bool { return v.Kind() == reflect.String || v.CanInt() || v.CanUint() }

func (e *encoder) entries(m dyn.View) error {
	type named struct {
		name string
		elem dyn.View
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

func keyName(key dyn.View) (string, error) {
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
