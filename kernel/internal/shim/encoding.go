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

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn/dynjson"
)

func (s *Set) jsonAdapters() table {
	return table{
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

func binaryAdapters() table {
	type order = binary.ByteOrder
	return table{
		"encoding/binary.Size":  func(x any) int { return binary.Size(alias(x)) },
		"encoding/binary.Read":  func(r io.Reader, o order, x any) error { return renamed(binary.Read(r, o, alias(x)), x) },
		"encoding/binary.Write": func(w io.Writer, o order, x any) error { return renamed(binary.Write(w, o, alias(x)), x) },
		"encoding/binary.Append": func(p []byte, o order, x any) ([]byte, error) {
			p, err := binary.Append(p, o, alias(x))
			return p, renamed(err, x)
		},
		"encoding/binary.Encode": func(p []byte, o order, x any) (int, error) {
			n, err := binary.Encode(p, o, alias(x))
			return n, renamed(err, x)
		},
		"encoding/binary.Decode": func(p []byte, o order, x any) (int, error) {
			n, err := binary.Decode(p, o, alias(x))
			return n, renamed(err, x)
		},
	}
}

// alias is like Unboxer.Copy, but a pointer or a slice still refers to the same memory.
func alias(x any) any {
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

// renamed puts the name of x's type in an error that ends with its alias's.
func renamed(err error, x any) error {
	if err == nil || !isBox(x) {
		return err
	}
	if text, found := strings.CutSuffix(err.Error(), " "+dyn.TypeName(alias(x))); found {
		return errors.New(text + " " + dyn.TypeName(x))
	}
	return err
}
