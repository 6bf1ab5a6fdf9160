package shim

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"runtime"
	"strings"
	"weak"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynjson"
)

func (s *Set) jsonAdapters() adapterTable {
	return adapterTable{
		"encoding/json.Marshal": func(x any) ([]byte, error) {
			data, err := json.Marshal(x)
			return data, dynjson.EncodingError(err)
		},
		"encoding/json.MarshalIndent": func(x any, prefix, indent string) ([]byte, error) {
			data, err := json.MarshalIndent(x, prefix, indent)
			return data, dynjson.EncodingError(err)
		},
		"(*encoding/json.Encoder).Encode": func(e *json.Encoder, x any) error { return dynjson.EncodingError(e.Encode(x)) },

		"encoding/json.Unmarshal":         unmarshal,
		"(*encoding/json.Decoder).Decode": s.decode,
		"(*encoding/json.Decoder).UseNumber": func(d *json.Decoder) {
			d.UseNumber()
			s.configure(d, func(o *dynjson.Options) { o.UseNumber = true })
		},
		"(*encoding/json.Decoder).DisallowUnknownFields": func(d *json.Decoder) {
			d.DisallowUnknownFields()
			s.configure(d, func(o *dynjson.Options) { o.DisallowUnknownFields = true })
		},
	}
}

func unmarshal(data []byte, target any) error {
	if !dyn.HoldsBox(target) {
		return json.Unmarshal(data, target)
	}
	return dynjson.Unmarshal(data, target, dynjson.Options{})
}

func (s *Set) decode(d *json.Decoder, target any) error {
	if !dyn.HoldsBox(target) {
		return d.Decode(target)
	}
	var data json.RawMessage
	if err := d.Decode(&data); err != nil {
		return err
	}
	return dynjson.Unmarshal(data, target, s.optionsOf(d))
}

func (s *Set) optionsOf(d *json.Decoder) dynjson.Options {
	found, _ := s.decoders.Load(weak.Make(d))
	options, _ := found.(dynjson.Options)
	return options
}

// configure records a setting, which the decoder itself does not give out.
func (s *Set) configure(d *json.Decoder, change func(*dynjson.Options)) {
	options := s.optionsOf(d)
	change(&options)
	s.decoders.Store(weak.Make(d), options)
	runtime.AddCleanup(d, s.decoders.Delete, any(weak.Make(d)))
}

func binaryAdapters() adapterTable {
	type order = binary.ByteOrder
	return adapterTable{
		"encoding/binary.Size": func(x any) int { return binary.Size(unboxInPlace(x)) },
		"encoding/binary.Read": func(r io.Reader, o order, x any) error {
			return withCellTypeName(binary.Read(r, o, unboxInPlace(x)), x)
		},
		"encoding/binary.Write": func(w io.Writer, o order, x any) error {
			return withCellTypeName(binary.Write(w, o, unboxInPlace(x)), x)
		},
		"encoding/binary.Append": func(p []byte, o order, x any) ([]byte, error) {
			p, err := binary.Append(p, o, unboxInPlace(x))
			return p, withCellTypeName(err, x)
		},
		"encoding/binary.Encode": func(p []byte, o order, x any) (int, error) {
			n, err := binary.Encode(p, o, unboxInPlace(x))
			return n, withCellTypeName(err, x)
		},
		"encoding/binary.Decode": func(p []byte, o order, x any) (int, error) {
			n, err := binary.Decode(p, o, unboxInPlace(x))
			return n, withCellTypeName(err, x)
		},
	}
}

// unboxInPlace is like Unboxer.Copy, but a pointer or a slice still refers to the same memory.
func unboxInPlace(x any) any {
	b, boxed := x.(dyn.Box)
	if !boxed {
		return x
	}
	switch v := dyn.ViewOf(b).Value; v.Kind() {
	case reflect.Pointer:
		return reflect.NewAt(dyn.Unboxer{}.TypeOf(b.Type.Elem, v.Type().Elem()), v.UnsafePointer()).Interface()
	case reflect.Slice:
		return reflect.SliceAt(dyn.Unboxer{}.TypeOf(b.Type.Elem, v.Type().Elem()), v.UnsafePointer(), v.Len()).Interface()
	}
	return dyn.Unboxer{}.Copy(x)
}

// withCellTypeName corrects an error that ends with the type of unboxInPlace(x),
// so that it names the type that the cell declared.
func withCellTypeName(err error, x any) error {
	if err == nil || !isBox(x) {
		return err
	}
	if text, found := strings.CutSuffix(err.Error(), " "+dyn.TypeName(unboxInPlace(x))); found {
		return errors.New(text + " " + dyn.TypeName(x))
	}
	return err
}
