package shim

import (
	"bytes"
	"encoding/xml"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

func xmlAdapters() adapterTable {
	return adapterTable{
		"encoding/xml.Marshal":           func(x any) ([]byte, error) { return marshalXML(x, "", "") },
		"encoding/xml.MarshalIndent":     marshalXML,
		"(*encoding/xml.Encoder).Encode": encodeXML,
		"(*encoding/xml.Encoder).EncodeElement": func(e *xml.Encoder, x any, start xml.StartElement) error {
			return withXMLMirror("Marshal", x, func(x any) error { return e.EncodeElement(x, start) })
		},
		"encoding/xml.Unmarshal": func(data []byte, x any) error {
			return withXMLMirror("Unmarshal", x, func(x any) error { return xml.Unmarshal(data, x) })
		},
		"(*encoding/xml.Decoder).Decode": func(d *xml.Decoder, x any) error { return withXMLMirror("Unmarshal", x, d.Decode) },
		"(*encoding/xml.Decoder).DecodeElement": func(d *xml.Decoder, x any, start *xml.StartElement) error {
			return withXMLMirror("Unmarshal", x, func(x any) error { return d.DecodeElement(x, start) })
		},
	}
}

// withXMLMirror calls use with the mirror of x. The verb, Marshal or Unmarshal,
// starts the names of the methods that package xml would call.
func withXMLMirror(verb string, x any, use func(any) error) error {
	mirror := dyn.Mirror{Callee: "encoding/xml", Notices: func(method string) bool {
		return method == verb+"XML" || method == verb+"XMLAttr" || method == verb+"Text"
	}}
	err := use(mirror.Any(x))
	mirror.Finish()
	return err
}

func marshalXML(x any, prefix, indent string) ([]byte, error) {
	var text bytes.Buffer
	e := xml.NewEncoder(&text)
	e.Indent(prefix, indent)
	if err := encodeXML(e, x); err != nil {
		return nil, err
	}
	if err := e.Close(); err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}

// encodeXML is Encoder.Encode. That names the outermost element after its type,
// unless it has an XMLName, and a mirror type has no name.
func encodeXML(e *xml.Encoder, x any) error {
	if !dyn.HoldsBox(x) {
		return e.Encode(x)
	}
	v := dyn.ViewOf(x)
	for (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.Value.IsNil() {
		v = v.Elem()
	}
	isList := (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Value.Type().Elem().Kind() != reflect.Uint8
	return withXMLMirror("Marshal", x, func(mirrored any) error {
		switch name := v.ReflectType().Name(); {
		case isList && (v.Type != nil || v.Value.Type().Name() == ""):
			for i := range v.Value.Len() {
				if err := encodeXML(e, v.Index(i).Interface()); err != nil {
					return err
				}
			}
			return nil
		case v.Type == nil || name == "" || hasXMLName(mirrored):
			return e.Encode(mirrored)
		default:
			name, _, _ = strings.Cut(name, "[") // the type arguments
			return e.EncodeElement(mirrored, xml.StartElement{Name: xml.Name{Local: name}})
		}
	})
}

// hasXMLName reports whether the field XMLName of x names its element, by its tag
// or by its value.
func hasXMLName(x any) bool {
	v := reflect.ValueOf(x)
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return false
	}
	field, ok := v.Type().FieldByName("XMLName")
	if !ok {
		return false
	}
	if tagged, _, _ := strings.Cut(field.Tag.Get("xml"), ","); tagged != "" {
		return tagged != "-"
	}
	value, err := v.FieldByIndexErr(field.Index)
	if err != nil {
		return false
	}
	name, _ := reflect.TypeAssert[xml.Name](value)
	return name.Local != ""
}
