// Package dynjson is package encoding/json for values that may hold boxes (see
// package dyn). It walks a cell's types, and leaves the syntax and every value of
// a compiled type to encoding/json.
//
// The walk follows the rules of Go 1.26, whichever release built the program. Go
// 1.27 has a new encoding/json, which words some errors in other ways.
package dynjson

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Options are the settings of a json.Decoder.
type Options struct{ UseNumber, DisallowUnknownFields bool }

// Unmarshal is json.Unmarshal for a target that may hold boxes.
func Unmarshal(data []byte, target any, options Options) error {
	if !json.Valid(data) {
		return json.Unmarshal(data, new(any)) // for its account of the syntax
	}
	v := dyn.ViewOf(target)
	if v.Kind() != reflect.Pointer || v.Value.IsNil() {
		return &json.InvalidUnmarshalError{Type: dyn.TypeOf(target)}
	}
	d := decoder{Options: options, members: memberCache{}}
	unindented := bytes.TrimLeft(data, jsonSpace)
	whole := piece{bytes.TrimRight(unindented, jsonSpace), int64(len(data) - len(unindented))}
	return cmp.Or(d.value(whole, v), d.mismatch)
}

const jsonSpace = " \t\r\n"

// A piece is one JSON value, and its offset in the input.
type piece struct {
	text   []byte
	offset int64
}

func (p piece) isNull() bool { return p.text[0] == 'n' }

// A label is the name of an object's member, and the offset that errors give it.
type label struct {
	name   string
	offset int64
}

// parts yields the elements of an array, or the members of an object.
func (p piece) parts() iter.Seq2[label, piece] {
	return func(yield func(label, piece) bool) {
		tokens := json.NewDecoder(bytes.NewReader(p.text))
		_, _ = tokens.Token() // The text is valid, so nothing here fails.
		for tokens.More() {
			var key label
			if p.text[0] == '{' {
				start := tokens.InputOffset()
				key.offset = p.offset + start + int64(bytes.IndexByte(p.text[start:], '"')) + 1
				name, _ := tokens.Token()
				key.name, _ = name.(string)
			}
			var text json.RawMessage
			_ = tokens.Decode(&text)
			if !yield(key, piece{text, p.offset + tokens.InputOffset() - int64(len(text))}) {
				return
			}
		}
	}
}

// A decoder walks a cell's types, and leaves the rest to package json. Its
// methods return the errors that end decoding.
type decoder struct {
	Options
	members  memberCache
	mismatch error // the first error that lets decoding go on

	// Where the decoder is, for errors.
	structName string
	fields     []string
}

func (d *decoder) note(err error) { d.mismatch = cmp.Or(d.mismatch, err) }

// locate adds the decoder's place to an error of type.
func (d *decoder) locate(err error) error {
	if e, ok := err.(*json.UnmarshalTypeError); ok && len(d.fields) > 0 { //nolint:errorlint // Package json does not look into wrapped errors.
		e.Struct = d.structName
		e.Field = strings.TrimSuffix(strings.Join(d.fields, ".")+"."+e.Field, ".")
	}
	return err
}

func (d *decoder) value(p piece, place dyn.View) error {
	v, method := settle(place, p.isNull())
	if u, ok := method.(jsonMethod); ok {
		return d.locate(u.UnmarshalJSON(p.text))
	}
	switch kind, opening := v.Kind(), p.text[0]; {
	case method != nil:
		return d.delegate(p, method, place.ReflectType())
	case v.Type == nil && (kind == reflect.Interface || !v.HoldsBox()):
		return d.delegate(p, v.Value.Addr().Interface(), nil)
	case opening == '[' && (kind == reflect.Slice || kind == reflect.Array):
		return d.array(p, v)
	case opening == '{' && kind == reflect.Struct:
		return d.object(p, v)
	case opening == '{' && kind == reflect.Map && hasDecodableKeys(v):
		return d.entries(p, v)
	case isScalar(kind), kind == reflect.Slice, kind != reflect.Struct && p.isNull(),
		kind == reflect.Interface && v.Type != nil && len(v.Type.Requires) == 0:
		return d.delegate(p, v.Value.Addr().Interface(), v.ReflectType())
	}
	return d.delegate(p, new(chan int), v.ReflectType()) // Nothing but null suits a channel.
}

// These stand in for a value that decodes itself, and have only that method.
type (
	jsonMethod struct{ json.Unmarshaler }
	textMethod struct{ encoding.TextUnmarshaler }
)

// settle follows pointers, making them as needed, to the variable to decode
// into, or to a value that decodes itself.
func settle(v dyn.View, null bool) (variable dyn.View, method any) {
	for seen := map[uintptr]bool{}; ; v = v.Elem() {
		switch v.Kind() {
		case reflect.Interface:
			content := v.Elem()
			if content.Kind() != reflect.Pointer || content.Value.IsNil() || seen[content.Value.Pointer()] ||
				null && content.Value.Elem().Kind() != reflect.Pointer {
				return v, nil
			}
			seen[content.Value.Pointer()] = true
			continue
		case reflect.Pointer:
			if null && v.Value.CanSet() {
				return v, nil
			}
			if v.Value.IsNil() {
				v.Value.Set(reflect.New(v.Value.Type().Elem()))
			}
		}
		if u, ok := receiver[json.Unmarshaler](v); ok {
			return v, jsonMethod{u}
		}
		if u, ok := receiver[encoding.TextUnmarshaler](v); ok && !null {
			return v, &textMethod{u}
		}
		if v.Kind() != reflect.Pointer {
			return v, nil
		}
	}
}

// delegate has package json decode p into target. If that stands in for a value
// of another type, errors name that type.
func (d *decoder) delegate(p piece, target any, actual reflect.Type) error {
	plain := json.NewDecoder(bytes.NewReader(p.text))
	if d.UseNumber {
		plain.UseNumber()
	}
	if d.DisallowUnknownFields {
		plain.DisallowUnknownFields()
	}
	err := plain.Decode(target)
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		innermost := e.Struct
		e.Type, e.Offset = cmp.Or(actual, e.Type), e.Offset+p.offset
		d.note(d.locate(err))
		e.Struct = cmp.Or(innermost, e.Struct)
	} else if errors.As(err, new(base64.CorruptInputError)) || strings.HasPrefix(err.Error(), "json: unknown field") {
		d.note(err)
	} else {
		return err
	}
	return nil
}

func (d *decoder) array(p piece, v dyn.View) error {
	list, n := v.Value, 0
	for _, element := range p.parts() {
		if list.Kind() == reflect.Slice && n == list.Len() {
			list.Grow(1)
			list.SetLen(n + 1)
		}
		if n == list.Len() {
			break
		}
		if err := d.value(element, v.Index(n)); err != nil {
			return err
		}
		n++
	}
	switch {
	case list.Kind() == reflect.Array:
		list.Slice(n, list.Len()).Clear()
	case n == 0:
		list.Set(reflect.MakeSlice(list.Type(), 0, 0))
	default:
		list.SetLen(n)
	}
	return nil
}

func (d *decoder) object(p piece, v dyn.View) error {
	members := d.members.of(v)
	for key, part := range p.parts() {
		i := slices.IndexFunc(members, func(m member) bool { return m.name == key.name })
		if i < 0 {
			i = slices.IndexFunc(members, func(m member) bool { return strings.EqualFold(m.name, key.name) })
		}
		if i < 0 && d.DisallowUnknownFields {
			d.note(fmt.Errorf("json: unknown field %q", key.name))
		}
		if i < 0 {
			continue
		}
		if err := d.member(part, v, members[i]); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) member(p piece, v dyn.View, m member) error {
	defer func(name string, fields []string) { d.structName, d.fields = name, fields }(d.structName, d.fields)
	d.structName = v.ReflectType().Name()
	last := len(m.path) - 1
	for _, i := range m.path[:last] {
		declared := v.Declared(i)
		d.fields = append(d.fields, declared.Name)
		if v = v.Field(i); v.Kind() != reflect.Pointer {
			continue
		}
		if v.Value.IsNil() && !declared.Exported {
			d.note(fmt.Errorf("json: cannot set embedded pointer to unexported struct: %s", zeroElem(v).TypeName()))
			return nil
		}
		if v.Value.IsNil() {
			v.Value.Set(zeroElem(v).Value.Addr())
		}
		v = v.Elem()
	}
	d.fields = append(d.fields, m.name)
	if m.quoted && !p.isNull() {
		return d.quoted(p, v.Field(m.path[last]))
	}
	return d.value(p, v.Field(m.path[last]))
}

// quoted decodes a member that has the option "string".
func (d *decoder) quoted(p piece, place dyn.View) error {
	var text string
	if json.Unmarshal(p.text, &text) == nil && json.Valid([]byte(text)) {
		if _, method := settle(place, text == "null"); method != nil {
			return d.value(piece{[]byte(text), p.offset}, place)
		}
	}
	const opening = `{"V":`
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: place.Value.Type(), Tag: `json:",string"`}}))
	holder.Elem().Field(0).Set(place.Value)
	err := json.Unmarshal(slices.Concat([]byte(opening), p.text, []byte("}")), holder.Interface())
	place.Value.Set(holder.Elem().Field(0))
	if err == nil {
		return nil
	}
	if place.Kind() == reflect.Pointer && !strings.HasSuffix(err.Error(), place.Value.Type().String()) {
		place = zeroElem(place)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		e.Type, e.Field, e.Offset = place.ReflectType(), "", e.Offset+p.offset-int64(len(opening))
		d.note(d.locate(e))
	} else if text, namesType := strings.CutSuffix(err.Error(), place.Value.Type().String()); namesType {
		d.note(errors.New(text + place.TypeName()))
	} else {
		d.note(err)
	}
	return nil
}

func hasDecodableKeys(m dyn.View) bool {
	_, fromText := receiver[encoding.TextUnmarshaler](zeroKey(m))
	return fromText || isPlainKey(zeroKey(m).Value)
}

func (d *decoder) entries(p piece, m dyn.View) error {
	if m.Value.IsNil() {
		m.Value.Set(reflect.MakeMap(m.Value.Type()))
	}
	for name, part := range p.parts() {
		key, elem := zeroKey(m), zeroElem(m)
		if err := d.value(part, elem); err != nil {
			return err
		}
		if _, fromText := receiver[encoding.TextUnmarshaler](key); fromText {
			text, _ := json.Marshal(name.name)
			if err := d.value(piece{text, name.offset}, key); err != nil {
				return err
			}
		} else if !setKey(key.Value, name.name) {
			d.note(d.locate(&json.UnmarshalTypeError{Value: "number " + name.name, Type: key.ReflectType(), Offset: name.offset}))
			continue
		}
		m.Value.SetMapIndex(key.Value, elem.Value)
	}
	return nil
}

// setKey sets a string or an integer, and reports whether name suits it.
func setKey(key reflect.Value, name string) bool {
	switch {
	case key.CanInt():
		n, err := strconv.ParseInt(name, 10, key.Type().Bits())
		key.SetInt(n)
		return err == nil
	case key.CanUint():
		n, err := strconv.ParseUint(name, 10, key.Type().Bits())
		key.SetUint(n)
		return err == nil
	}
	key.SetString(name)
	return true
}
